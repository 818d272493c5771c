// Cells that reach one another by steps up, down, left and right.

import { fixed, requirePossible } from '../formula.js';
import type { Members, Sheet } from '../sheet.js';
import type { Value } from '../variable.js';
import type { Rule } from './call.js';
import { cellName } from './grids.js';

const UNREACHED = -1;
/** In a symmetric grid, the mirror image of a new way may need a way of its own. */
const ROUNDS = 3;

/** For each cell, the one before it on a way from `start` that passes the fewest closed cells, of those that `mayOpen`. */
function waysFrom(
  start: number,
  cells: readonly Value[],
  columns: number,
  isOpen: Members,
  mayOpen: (place: number) => boolean,
): Int32Array {
  const before = new Int32Array(cells.length).fill(UNREACHED);
  before[start] = start;
  for (let layer = [start]; layer.length > 0; ) {
    const closed: number[] = [];
    const visit = (from: number, place: number): void => {
      if (before[place] !== UNREACHED) return;
      const isFree = isOpen(cells[place]);
      if (!isFree && !mayOpen(place)) return;
      before[place] = from;
      (isFree ? layer : closed).push(place);
    };
    for (const place of layer) {
      if (place % columns > 0) visit(place, place - 1);
      if (place % columns < columns - 1) visit(place, place + 1);
      if (place >= columns) visit(place, place - columns);
      if (place + columns < cells.length) visit(place, place + columns);
    }
    layer = closed;
  }
  return before;
}

/** Two members that do not reach each other. */
function apartIn(
  cells: readonly Value[],
  columns: number,
  isMember: Members,
  isOpen: Members,
): [number, number] | undefined {
  const start = cells.findIndex(isMember);
  if (start < 0) return undefined;
  const before = waysFrom(start, cells, columns, isOpen, () => false);
  const other = cells.findIndex((value, place) => before[place] === UNREACHED && isMember(value));
  return other < 0 ? undefined : [start, other];
}

/** Opens a way to each member, and fills in those that no way can reach. */
function join(sheet: Sheet, start: number, isMember: Members, open: readonly Value[]): void {
  const { cells, columns } = sheet;
  const isOpen: Members = (value) => open.includes(value);
  const before = waysFrom(start, cells, columns, isOpen, (place) => open.some((value) => sheet.allows(place, value)));
  const isJoined = new Uint8Array(cells.length);
  isJoined[start] = 1;
  for (let end = 0; end < cells.length; end++) {
    if (!isMember(cells[end])) continue;
    if (before[end] === UNREACHED) sheet.change(end, (value) => !isMember(value));
    else
      for (let place = end; !isJoined[place]; place = before[place]) {
        isJoined[place] = 1;
        if (!isOpen(cells[place])) sheet.change(place, isOpen, open);
      }
  }
}

export const connected: Rule = {
  example: 'connected(g,".") or connected(g,"SE",".")',
  operands: [2, Infinity],
  postfix: 'with a value',
  isOnGrids: true,
  compile(call) {
    const grid = call.grid();
    const members = call.values(grid, 1, 2);
    const open = call.values(grid, 1);
    for (const value of open) requirePossible(fixed(value), grid, call.operands[1].at);
    // Numbers are written one to an operand, so there all of them are members.
    const isMember: Members = (value) => (grid.kind === 'letter' ? members : open).includes(value);
    const apart = (): [number, number] | undefined =>
      apartIn(grid.items, grid.list.columns ?? 1, isMember, (value) => open.includes(value));
    grid.list.mend({
      stage: 'shape',
      variables: [grid],
      run(sheet) {
        for (let round = 0, ends = apart(); ends && round < ROUNDS; round++, ends = apart())
          join(sheet, ends[round % 2], isMember, open);
      },
    });
    call.check(grid, () => {
      const ends = apart();
      return ends && `no way leads from ${cellName(grid, ends[0])} to ${cellName(grid, ends[1])}`;
    });
  },
};
