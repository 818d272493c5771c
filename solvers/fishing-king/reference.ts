import { solver } from 'banrye';
import type { Sea } from '../../generators/fishing-king.js';
import { cellOf, periodOf, phaseOf } from '../_lib/reflect.js';

const SIDE = 100;

interface Swimmer {
  readonly size: number;
  readonly vertical: boolean;
  /** The length of the row or column that it never leaves, and which one that is. */
  readonly length: number;
  readonly line: number;
  /** Less than a whole round trip. */
  readonly speed: number;
  phase: number;
  /** Counted from 0, column by column. */
  cell: number;
}

/** For each cell, the place in the list of the shark that was last there. It is never cleared, so an entry may be stale. */
const grid = new Int16Array(SIDE * SIDE);

const cellAt = (row: number, column: number): number => (column - 1) * SIDE + row - 1;

/** Moves the first `count` sharks. Those that survive end up first in the list, and their number is returned. */
function swimAll(swimmers: Swimmer[], count: number): number {
  let survivors = 0;
  for (let at = 0; at < count; at++) {
    const swimmer = swimmers[at];
    const { length, line } = swimmer;
    swimmer.phase += swimmer.speed;
    if (swimmer.phase >= periodOf(length)) swimmer.phase -= periodOf(length);
    const along = cellOf(swimmer.phase, length);
    swimmer.cell = swimmer.vertical ? cellAt(along, line) : cellAt(line, along);
    const rival = grid[swimmer.cell];
    if (rival >= survivors || swimmers[rival].cell !== swimmer.cell) {
      grid[swimmer.cell] = survivors;
      swimmers[survivors++] = swimmer;
    } else if (swimmers[rival].size < swimmer.size) swimmers[rival] = swimmer;
  }
  return survivors;
}

export default solver<Sea>({
  solve({ rows, columns, sharks }) {
    const swimmers = sharks.map(({ row, column, speed, direction, size }): Swimmer => {
      const vertical = direction <= 2;
      const length = vertical ? rows : columns;
      const phase = phaseOf(vertical ? row : column, direction === 2 || direction === 3, length);
      const line = vertical ? column : row;
      return { size, vertical, length, line, speed: speed % periodOf(length), phase, cell: cellAt(row, column) };
    });
    let count = swimmers.length;
    let sum = 0;
    for (let column = 1; column <= columns && count > 0; column++) {
      let caught = -1;
      let nearest = cellAt(1, column + 1);
      for (let at = 0; at < count; at++) {
        const { cell } = swimmers[at];
        if (cell < cellAt(1, column) || cell >= nearest) continue;
        caught = at;
        nearest = cell;
      }
      if (caught >= 0) {
        sum += swimmers[caught].size;
        swimmers[caught] = swimmers[--count];
      }
      count = swimAll(swimmers, count);
    }
    return sum;
  },
});
