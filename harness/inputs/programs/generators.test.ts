import { expect, it } from 'vitest';
import { placesFrom } from '../../format/schedule.js';
import { FaultLog } from '../../model/fault.js';
import { GeneratorProgram } from './generator-program.js';
import { Generators } from './generators.js';

/** `print` is given the seed, and the name of the runner. */
function generatorsOf(print, stopped = () => false) {
  const warm = [{ name: 'reuse' }, { name: 'fork' }];
  const runner = {
    program: { warm, folder: '/gen', allowance: { seconds: 9, megabytes: 9 } },
    level: 0,
    freshRuns: 0,
    stepDown(level = runner.level + 1) {
      runner.level = Math.max(runner.level, level);
    },
    async fresh({ arguments: [seed] }) {
      runner.freshRuns++;
      return { stop: 'none', code: 0, signal: 0, seconds: 0, stdout: print(seed, 'fresh'), stderr: '' };
    },
    warmCalls: async (calls) =>
      (warm[runner.level] ? calls : []).map((call) => ({
        kind: 'output',
        stdout: print(call.arguments[0], warm[runner.level].name),
      })),
  };
  const generators = new Generators([new GeneratorProgram('gen', runner, new FaultLog(), false)], stopped);
  return {
    runner,
    generators,
    generate: async (count) => (await generators.generate('', placesFrom(0, count))).map((text) => text?.trim()),
  };
}

it('prints warm, and starts a process only to learn its speed and to compare', async () => {
  const { runner, generate } = generatorsOf((seed) => seed);
  expect(await generate(100)).toEqual(placesFrom(1, 100).map(String));
  expect(runner).toMatchObject({ level: 0, freshRuns: 2 });
});

it('draws a batch again on the next runner when a fresh process prints something else', async () => {
  const { runner, generate } = generatorsOf((seed, name) => (name === 'reuse' ? 'leaked' : seed));
  expect(await generate(5)).toEqual(['1', '2', '3', '4', '5']);
  expect(runner.level).toBe(1);
});

it('does not confirm a text that only the warm runner printed', async () => {
  const { generators, generate } = generatorsOf((seed, name) => (name === 'reuse' && seed === '3' ? 'leaked' : seed));
  expect(await generate(5)).toContain('leaked');
  expect([await generators.confirm('4\n'), await generators.confirm('leaked\n')]).toEqual([true, false]);
  expect(await generate(5)).not.toContain('leaked');
});

it.each([
  ['a process of its own', () => String(Math.random()), 1],
  ['a fresh one, if forks share its randomness', (_, name) => (name === 'fork' ? 'same' : String(Math.random())), 2],
])('gives each case of an unseeded generator %s', async (_, print, level) => {
  const { runner, generate } = generatorsOf(print);
  expect(new Set(await generate(20)).size).toBe(20);
  expect(runner.level).toBe(level);
});

it('begins no case after it is told to stop', async () => {
  const { runner, generate } = generatorsOf(
    (seed) => seed,
    () => runner.freshRuns >= 3,
  );
  runner.level = 2;
  expect(await generate(5)).toEqual(['1', '2', '3', undefined, undefined]);
});
