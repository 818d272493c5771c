import { afterAll, describe, expect, it } from 'vitest';
import { build } from '../build/build.js';
import { COUNTING_COPIERS } from '../build/counting/index.js';
import { prepareHost } from '../build/host.js';
import type { BuildOptions, Language } from '../build/language.js';
import { counterOf } from '../exec/counter.js';
import { Runner } from '../exec/runner.js';
import type { CountedRun, Counter, MostWork } from '../model/work.js';

const { host } = await prepareHost('auto');
const runners: Runner[] = [];
afterAll(() => runners.forEach((runner) => void runner.close()));

export const ENOUGH = { steps: 1e10, seconds: 60 };

export interface CountingCopy {
  readonly runner: Runner;
  readonly count: Counter;
  /** Throws unless the run gives counts. */
  run(input: string, most?: MostWork): Promise<CountedRun>;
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

export const PYTHON = `"""Its input is a mode and n."""
from __future__ import annotations
import os, sys, threading
next = 0
def main():
    mode, n = map(int, input().split())
    total = 0
    for i in range(n):
        if mode == 0:
            total += sum(1 for j in range(n))  # quadratic
    print(total, flush=True)
    items = list(range(50000 * (mode == 2)))
    while mode in (1, 2):
        try:
            if -1 in items:  # hidden
                break
            total += 1
        except:
            pass
    if mode == 4: sys.stdout.close(), os.close(1)
    if mode == 5: os.abort()
    return mode
ended = []
thread = threading.Thread(target=lambda: ended.append(main()))
thread.start(), thread.join()
if ended == [3]: sys.exit(0)
`;

/**
 * The program reads a mode and n. In mode 0 it counts to n² on the line marked `quadratic`, and prints that. In the
 * others it prints 0, and then 1 hangs, 2 hangs in a library on the line marked `hidden`, 3 exits, 4 closes its output
 * and 5 crashes.
 */
export function testCounting(language: Language, source: string): void {
  describe(`the counting copy of a ${language.title} program`, async () => {
    const { run, count, runner } = await countingCopy(language, source);

    it('counts each line, and prints what the program prints', async () => {
      const counted = await run('0 100');
      expect(counted).toMatchObject({ isCut: false, output: '10000\n' });
      expect(busiestIn(source, counted)).toContain('quadratic');
      for (const mode of [3, 4]) expect(await run(`${mode} 1`)).toMatchObject({ isCut: false, output: '0\n' });
    });

    it('stops at the budget, and gives no counts for a crash', async () => {
      const { isCut, work } = await run('1 1', { ...ENOUGH, steps: 100_000 });
      expect([isCut, Math.floor(work.steps / 10_000)]).toEqual([true, 10]);
      expect(await count('5 1', ENOUGH)).toBe('fault');
      expect(runner.level).toBe(0);
    });

    it('finds the line whose time is spent in a library', async () => {
      expect(busiestIn(source, await run('2 1', { ...ENOUGH, sampledSeconds: 1 }))).toContain('hidden');
    });

    it('counts the same on every runner', async () => {
      const { work } = await run('0 50');
      for (; runner.isWarm; runner.stepDown()) expect((await run('0 50')).work).toEqual(work);
      expect((await run('0 50')).work).toEqual(work);
    });
  });
}
