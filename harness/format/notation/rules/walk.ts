// Moves that stay on a board.

import { itemsOf } from '../formula.js';
import type { Call, Rule } from './call.js';

/** Up, down, left and right, as steps of the row and the column. */
const STEPS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

/** Whether a cell, counted from 1, may be stood on. */
function boardOf(call: Call): (row: number, column: number) => boolean {
  const moves = call.list();
  const [, , , , board] = call.operands;
  const grid = board.kind === 'name' ? itemsOf(call.field(4)) : undefined;
  if (grid?.list?.kind !== 'grid') {
    if (call.operands.length !== 6) call.fail('walk needs the rows and the columns of the board, or a grid');
    const [rows, columns] = [4, 5].map((operand) => call.number(operand, moves).evaluate);
    return (row, column) => row >= 1 && column >= 1 && row <= rows() && column <= columns();
  }
  if (grid.at > moves.at) call.fail(`${grid.name} must come before ${moves.name} in the input`, 4);
  const walls = call.values(grid, 5);
  grid.keepItems();
  return (row, column) => {
    const columns = grid.list?.columns ?? 0;
    const cell = column >= 1 && column <= columns ? grid.items[(row - 1) * columns + column - 1] : undefined;
    return cell !== undefined && !walls.includes(cell);
  };
}

export const walk: Rule = {
  example: 'walk(s,"UDLR",x,y,r,c) or walk(s,"UDLR",x,y,g,"#")',
  operands: [5, Infinity],
  compile(call) {
    const moves = call.list();
    const [, named] = call.operands;
    const text = named.kind === 'text' ? named.letters : '';
    const names = text.includes(' ') ? text.split(/ +/) : [...text];
    if (new Set(names).size !== STEPS.length) call.fail('walk needs the four moves for up, down, left and right', 1);
    const start = [2, 3].map((operand) => call.number(operand, moves).evaluate);
    const isOnBoard = boardOf(call);
    let place: number[] | undefined;
    const after = (): number[] => {
      const from = place ?? start.map((evaluate) => Number(evaluate()));
      const [down, right] = STEPS[names.indexOf(String(moves.value))] ?? [0, 0];
      return [from[0] + down, from[1] + right];
    };
    moves.list.resets.push(() => {
      place = undefined;
    });
    moves.restrictions.push({
      holds: () => isOnBoard(...(after() as [number, number])),
      text: `${call.text} must hold`,
    });
    moves.listeners.push(() => {
      const before = place;
      place = after();
      return () => {
        place = before;
      };
    });
  },
};
