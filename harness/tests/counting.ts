import { afterAll } from 'vitest';
import { build } from '../build/build.js';
import { COUNTING_COPIERS } from '../build/counting/index.js';
import { prepareHost } from '../build/host.js';
import type { BuildOptions, Language } from '../build/language.js';
import { counterOf } from '../exec/counter.js';
import { Runner } from '../exec/runner.js';
import type { CountedRun, Counter } from '../model/work.js';

const { host } = await prepareHost('auto');
const runners: Runner[] = [];
afterAll(() => runners.forEach((runner) => void runner.close()));

export const ENOUGH = { steps: 1e10, seconds: 60 };

export interface CountingCopy {
  readonly runner: Runner;
  readonly count: Counter;
  /** Throws unless the run gives counts. */
  run(input: string, most?: typeof ENOUGH): Promise<CountedRun>;
}

export async function countingCopy(language: Language, source: string, options?: BuildOptions): Promise<CountingCopy> {
  const order = { host, language, allowance: { seconds: 60, megabytes: 256 } };
  const copy = await COUNTING_COPIERS[language.id]?.(source, (text, more) =>
    build(text, { ...order, options: { ...options, ...more } }),
  );
  if (!copy) throw new Error('There is no counting copy.');
  const runner = new Runner(host, copy.program);
  runners.push(runner);
  const count = counterOf(runner);
  const run: CountingCopy['run'] = async (input, most = ENOUGH) => {
    const counted = await count(input, most);
    if (typeof counted === 'string') throw new Error(`The run was not counted: ${counted}.`);
    return counted;
  };
  return { runner, count, run };
}

/** The text of the line that has over half of the steps. */
export const busiestIn = (source: string, { work }: CountedRun): string | undefined =>
  source
    .split('\n')
    .find((_, at) => (work.lines.get(at + 1) ?? 0) > work.steps / 2)
    ?.trim();
