import { solver } from 'banrye';
import type { Sea } from '../../generators/fishing-king.js';
import { cellOf, periodOf, phaseOf } from '../_lib/reflect.js';

interface Swimmer {
  readonly size: number;
  readonly vertical: boolean;
  /** The length of the row or column that it never leaves, and which one that is. */
  readonly length: number;
  readonly line: number;
  readonly speed: number;
  phase: number;
  cell: number;
  alive: boolean;
}

export default solver<Sea>({
  solve({ rows, columns, sharks }) {
    let swimmers = sharks.map(({ row, column, speed, direction, size }): Swimmer => {
      const vertical = direction <= 2;
      const length = vertical ? rows : columns;
      const phase = phaseOf(vertical ? row : column, direction === 2 || direction === 3, length);
      return { size, vertical, length, line: vertical ? column : row, speed, phase, cell: 0, alive: true };
    });
    const cellAt = ({ vertical, length, line, phase }: Swimmer): number =>
      vertical ? (line - 1) * rows + cellOf(phase, length) - 1 : (cellOf(phase, length) - 1) * rows + line - 1;

    // Column by column. It is empty between turns, so a turn costs the sharks and not the cells.
    const grid = new Array<Swimmer | undefined>(rows * columns);
    let sum = 0;
    for (let column = 0; column < columns && swimmers.length > 0; column++) {
      for (const swimmer of swimmers) {
        const cell = cellAt(swimmer);
        swimmer.cell = cell;
        const rival = grid[cell];
        if (rival) (rival.size > swimmer.size ? swimmer : rival).alive = false;
        if (swimmer.alive) grid[cell] = swimmer;
      }
      for (let cell = column * rows; cell < (column + 1) * rows; cell++) {
        const caught = grid[cell];
        if (!caught) continue;
        sum += caught.size;
        caught.alive = false;
        break;
      }
      for (const swimmer of swimmers) {
        grid[swimmer.cell] = undefined;
        swimmer.phase = (swimmer.phase + swimmer.speed) % periodOf(swimmer.length);
      }
      swimmers = swimmers.filter((swimmer) => swimmer.alive);
    }
    return sum;
  },
});
