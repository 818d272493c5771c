// Runs a program's counting copy. The copy finds its budget in a file of its working folder: the most steps, and then
// the seconds to sample for, if it is to sample. As it ends, it puts a report into its output: `\1work`, 1 if it was
// cut or else 0, its steps, `line:steps` for each line, and `\2`.

import type { CountedRun, Counter } from '../model/work.js';
import { endsWell } from './program.js';
import type { Runner } from './runner.js';

const BUDGET_FILE = '.banrye-budget';
const [OPENING, CLOSING] = ['\x01work ', '\x02'];
/** A warm runner may refuse a longer output. */
const WARM_OUTPUT_LENGTH = 1 << 20;

function countedRun(stdout: string, seconds: number): CountedRun | undefined {
  const from = stdout.lastIndexOf(OPENING);
  const to = stdout.indexOf(CLOSING, from);
  if (from < 0 || to < 0) return undefined;
  const [cut, steps, ...pairs] = stdout.slice(from + OPENING.length, to).split(' ');
  const lines = new Map(pairs.map((pair) => pair.split(':').map(Number) as [number, number]));
  const output = stdout.slice(0, from) + stdout.slice(to + 1);
  return { work: { steps: Number(steps), lines }, isCut: cut === '1', seconds, output };
}

export const counterOf =
  (runner: Runner): Counter =>
  async (input, most) => {
    const steps = Math.min(Math.ceil(most.steps), Number.MAX_SAFE_INTEGER);
    const call = { input, files: { [BUDGET_FILE]: `${steps} ${most.sampledSeconds ?? ''}` } };
    // Sampling ends the process.
    const [warm] = most.sampledSeconds ? [] : await runner.warmCalls([call], most.seconds);
    if (warm?.kind === 'stuck') return 'slow';
    const warmRun = warm?.kind === 'output' && countedRun(warm.stdout, warm.seconds);
    if (warmRun) return warmRun;
    const ending = await runner.fresh({ ...call, cpuSeconds: most.seconds });
    if (ending.stop === 'time' || ending.stop === 'asleep') return 'slow';
    const run = endsWell(ending) && countedRun(ending.stdout, ending.seconds);
    if (run && warm && run.output.length < WARM_OUTPUT_LENGTH) runner.stepDown();
    return run || 'fault';
  };
