import { solver } from 'banrye';
import type { Races } from '../../generators/rabbit-race.js';
import { MinHeap } from '../_lib/min-heap.js';
import { reflect } from '../_lib/reflect.js';

interface Runner {
  readonly pid: number;
  distance: number;
  row: number;
  column: number;
  jumps: number;
  /** Its score, less the total that all share. */
  lead: number;
}

// Equal sums and rows mean equal columns, so the column never decides.
const byPlace = (a: Runner, b: Runner): number => a.row + a.column - b.row - b.column || a.row - b.row || a.pid - b.pid;

const byTurn = (a: Runner, b: Runner): number => a.jumps - b.jumps || byPlace(a, b);

const farthest = (cell: number, distance: number, length: number): number =>
  Math.max(reflect(cell, true, distance, length), reflect(cell, false, distance, length));

export default solver<Races>({
  solve({ rows, columns, rabbits, commands }, story) {
    const runners = rabbits.map(
      ({ pid, distance }): Runner => ({ pid, distance, row: 1, column: 1, jumps: 0, lead: 0 }),
    );
    let byPid: Map<number, Runner> | undefined;
    const queue = new MinHeap(runners, byTurn);
    let shared = 0;

    for (const command of commands) {
      if (command.kind === 'multiply') {
        if (command.factor === 1) continue;
        byPid ??= new Map(runners.map((runner) => [runner.pid, runner]));
        const runner = byPid.get(command.pid);
        if (runner) runner.distance *= command.factor;
        continue;
      }
      const picked = new Array<Runner>(command.turns);
      for (let turn = 0; turn < command.turns; turn++) {
        const runner = queue.least();
        const row = farthest(runner.row, runner.distance, rows);
        const column = farthest(runner.column, runner.distance, columns);
        const advantage = row - runner.row - (column - runner.column) || row - runner.row;
        if (advantage > 0) runner.row = row;
        else runner.column = column;
        runner.jumps++;
        shared += runner.row + runner.column;
        runner.lead -= runner.row + runner.column;
        queue.replaceLeast(runner);
        picked[turn] = runner;
      }
      picked.reduce((best, runner) => (byPlace(runner, best) > 0 ? runner : best)).lead += command.bonus;
    }
    const highest = shared + runners.reduce((most, { lead }) => Math.max(most, lead), runners[0].lead);
    if (highest >= 2 ** 31) story.tag('a score passed 2^31');
    return highest;
  },
});
