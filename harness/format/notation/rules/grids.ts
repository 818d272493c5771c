// Rules on the cells of a grid.

import { compileCondition } from '../conditions.js';
import { printExpression } from '../print.js';
import type { Value, Variable } from '../variable.js';
import { shown } from '../variable.js';
import type { Call, Listed, Rule } from './call.js';

type Region = (row: number, column: number, rows: number, columns: number) => boolean;

export function cellName({ name, list }: Variable, place: number): string {
  const columns = list?.columns ?? 1;
  return `${name}[${Math.floor(place / columns) + 1}][${(place % columns) + 1}]`;
}

export const once: Rule = {
  example: 'once(g,"SE") or once(a,9)',
  operands: [2, Infinity],
  postfix: 'with a value',
  compile(call) {
    const variable = call.list();
    const values = call.values(variable, 1);
    call.allow(variable, values);
    for (const value of values) {
      const has = (each: Value): boolean => each === value;
      variable.list.mend({
        stage: 'count',
        variables: [variable],
        run: (sheet) => sheet.keepCount(has, (count) => count === 1, [value]),
      });
      call.check(variable, (items) => {
        const { length } = items.filter(has);
        return length === 1 ? undefined : `${variable.name} has ${shown(value)} ${length} times`;
      });
    }
  },
};

/** The cells of a region have one of some values. A value that the field does not state is legal only there. */
function fillRegion(call: Call, grid: Listed, region: Region): void {
  const values = call.values(grid, 1);
  const added = call.allow(grid, values);
  const allows = (place: number, value: Value): boolean => {
    const { columns = 1 } = grid.list;
    const isInside = region(Math.floor(place / columns), place % columns, grid.items.length / columns, columns);
    return isInside ? values.includes(value) : !added.includes(value);
  };
  grid.list.mend({
    stage: 'region',
    variables: [grid],
    run(sheet) {
      sheet.guards.push(allows);
      for (let place = 0; place < sheet.cells.length; place++)
        if (!allows(place, sheet.cells[place])) sheet.change(place, () => true, values);
    },
  });
  call.check(grid, (items) => {
    const place = items.findIndex((value, at) => !allows(at, value));
    return place < 0 ? undefined : `${cellName(grid, place)} is ${shown(items[place])}`;
  });
}

export const border: Rule = {
  example: 'border(g,"#") or border(a,1)',
  operands: [2, Infinity],
  postfix: 'with a value',
  isOnGrids: true,
  compile: (call) =>
    fillRegion(
      call,
      call.grid(),
      (row, column, rows, columns) => row === 0 || column === 0 || row === rows - 1 || column === columns - 1,
    ),
};

export const diagonal: Rule = {
  example: 'diagonal(a,0)',
  operands: [2, Infinity],
  postfix: 'with a value',
  isOnGrids: true,
  compile: (call) => fillRegion(call, call.grid(), (row, column) => row === column),
};

export const symmetric: Rule = {
  example: 'a[n][n]:0..9 symmetric(a)',
  operands: [1, 1],
  postfix: 'alone',
  isOnGrids: true,
  compile(call) {
    const grid = call.grid();
    const [left, right] = grid.list.sides ?? [];
    if (left && right && printExpression(left) !== printExpression(right)) {
      if (left.kind === 'number' && right.kind === 'number') call.fail('a symmetric grid must be square');
      compileCondition({ kind: 'condition', isSum: false, left, comparator: '==', right, text: call.text }, grid.scope);
    }
    const isSquare = (): boolean => grid.items.length === (grid.list.columns ?? 0) ** 2;
    const mirrorOf = (place: number, side = grid.list.columns ?? 1): number =>
      (place % side) * side + Math.floor(place / side);
    grid.list.mend({
      stage: 'mirror',
      variables: [grid],
      run(sheet) {
        sheet.isSymmetric = isSquare();
        for (let place = 0; place < sheet.cells.length; place++)
          if (sheet.mirrorOf(place) > place) sheet.cells[sheet.mirrorOf(place)] = sheet.cells[place];
      },
    });
    call.check(grid, (items) => {
      if (!isSquare()) return `${grid.name} is not square`;
      const place = items.findIndex((value, at) => value !== items[mirrorOf(at)]);
      return place < 0 ? undefined : `${cellName(grid, place)} and ${cellName(grid, mirrorOf(place))} differ`;
    });
  },
};
