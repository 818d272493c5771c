import { Budget } from '../../base/clock.js';
import { present } from '../../base/collections.js';
import type { Host } from '../../exec/program.js';
import { Runner } from '../../exec/runner.js';
import { placesFrom } from '../../format/schedule.js';
import { FaultLog } from '../../model/fault.js';
import { SHRINK_SEED } from '../../shrink/shrink.js';
import { GeneratorProgram } from './generator-program.js';
import { Generators } from './generators.js';
import type { NamedProgram } from './plan.js';

const EXAMPLES = { count: 12, seconds: 1 };

/** The first inputs of some generators, outside any worker. The search reports a generator's faults, and this does not. */
export async function generatedExamples(
  host: Host,
  programs: readonly NamedProgram[],
  words: readonly string[],
): Promise<string[]> {
  const budget = new Budget(EXAMPLES.seconds);
  const runners = programs.map(({ program }) => new Runner(host, program));
  const opened = programs.map(({ name }, at) => new GeneratorProgram(name, runners[at], new FaultLog(), false));
  try {
    const generators = new Generators(opened, () => budget.isSpent, words);
    return present(await generators.generate(SHRINK_SEED, placesFrom(0, EXAMPLES.count)));
  } finally {
    for (const runner of runners) runner.close();
  }
}
