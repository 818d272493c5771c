// The time limit of a package that states none, derived on this machine as its specification says.
import path from 'node:path';
import pLimit from 'p-limit';
import { cached } from '../build/cache.js';
import type { Host, Program } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import type { PackageContents, PackageSolution, TimingRule } from './packages/contents.js';
import { mustFail } from './packages/contents.js';

/** What the judges get until the limit is known. */
export const PROVISIONAL_SECONDS = 5;
/** A solution that takes longer on a test is broken, and sets no limit. */
const LONGEST_SECONDS = 20;

export const limitFrom = (slowest: number, { factor, step }: TimingRule): number =>
  step * Math.max(1, Math.ceil((factor * slowest) / step - 1e-9));

export interface Timing {
  readonly host: Host;
  readonly jobs: number;
  /** Undefined for one that cannot be built here. */
  build(solution: PackageSolution): Promise<Program | undefined>;
  /** The tests, or large cases in their place. */
  readonly inputs: readonly (() => string)[];
  /** It changes when the inputs do. */
  readonly key: string;
  /** Seconds for one run, or undefined if it did not end well. */
  time(runner: Runner, input: string, cpuSeconds: number): Promise<number | undefined>;
  notice(message: string): void;
}

export async function deriveTimeLimit(
  { solutions }: PackageContents,
  rule: TimingRule,
  timing: Timing,
): Promise<number> {
  const { host, inputs, key } = timing;
  const limit = pLimit(timing.jobs);
  const timed = solutions.filter((each) => each.language && !each.permitted.includes('TLE') && !mustFail(each));
  const slowestOf = async (solution: PackageSolution): Promise<number> => {
    const program = await timing.build(solution);
    if (!program) return 0;
    const { made } = await cached(host, 'parts', ['time', path.basename(program.folder), key], async () => {
      timing.notice(`Timing ${solution.name}, since the package states no time limit.`);
      const runner = new Runner(host, program);
      let slowest = 0;
      try {
        for (const input of inputs) {
          const seconds = await timing.time(runner, input(), LONGEST_SECONDS);
          if (seconds === undefined) break;
          slowest = Math.max(slowest, seconds);
        }
      } finally {
        runner.close();
      }
      return { made: slowest, cacheable: true };
    });
    return made;
  };
  return limitFrom(Math.max(0, ...(await Promise.all(timed.map((each) => limit(() => slowestOf(each)))))), rule);
}
