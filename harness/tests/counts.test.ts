// Whatever breaks, every case is accounted for.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { streamOf } from '../format/random.js';
import { listIn, simulate, sum } from './simulation.js';

const FORMAT = 'n:1..40; a[n]:0..99';
const CASES = 140;
const SAMPLES = [{ input: '2\n1 2\n', output: '3\n' }, { input: '1\n7\n' }];
const CRASH = { code: 1, stderr: 'Error' };
const total = (counts) => Object.values(counts).reduce((a, b) => a + b, 0);

const numeric = ({ files }) => ({ code: Number(Number(files.output) !== Number(files.answer)) });
/** It is right, and never prints the oracle's very text, so the checker sees every output. */
const padded = (call) => `0${sum(call)}`;

const breakage = (...ways) =>
  fc.record({ way: fc.constantFrom(...ways), share: fc.constantFrom(0, 0, 0.01, 0.1, 0.6), byInput: fc.boolean() });

/** Breaks on a share of the inputs, or of the runs. */
function broken(act, { way, share, byInput }, name) {
  const random = streamOf(name);
  return (call) => {
    const roll = byInput ? streamOf(name + (call.files?.input ?? call.input))() : random();
    if (roll >= share) return act(call);
    return way === 'changes' ? Math.floor(1e9 * random()) : way;
  };
}

it('passed, failed and unjudged add up, and full evidence stands over no unjudged case', async () => {
  const seen = new Set();
  const breakages = fc.record({
    oracle: breakage(CRASH, { seconds: 99 }, 'changes'),
    checker: breakage(CRASH, { code: 3 }, { signal: 11 }),
    validator: breakage(CRASH, { signal: 11 }),
    isWrong: fc.boolean(),
    seed: fc.nat().map(String),
  });
  const holds = async ({ oracle, checker, validator, isWrong, seed }) => {
    const { verdict, evidence, tried, error, counterexample } = await simulate(
      { format: FORMAT, samples: SAMPLES, cases: CASES, seed },
      {
        candidate: (call) => (isWrong && listIn(call).length === 5 ? -1 : padded(call)),
        oracle: broken(sum, oracle, `oracle ${seed}`),
        checker: broken(numeric, checker, `checker ${seed}`),
        validator: broken(() => '', validator, `validator ${seed}`),
      },
    );
    const { passed, failed, unjudged, discarded } = tried;
    for (const each of [verdict, evidence, ...Object.keys(unjudged)]) seen.add(each);
    expect(error).toBeUndefined();
    expect(failed > 0).toBe(verdict !== 'OK');
    const ended = passed + failed + total(unjudged) + discarded;
    if (verdict !== 'OK') {
      expect(ended).toBeLessThanOrEqual(CASES + SAMPLES.length);
      expect([isWrong, counterexample.actual]).toEqual([true, '-1\n']);
      return;
    }
    expect(ended).toBe(CASES + SAMPLES.length);
    if (evidence === 'full') expect([unjudged, passed > 0]).toEqual([{}, true]);
  };
  await fc.assert(fc.asyncProperty(breakages, holds), { seed: 1, numRuns: 150 });
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'WA',
      'full',
      'partial',
      'unanswered',
      'oracle-unsound',
      'oracle-failed',
      'checker-failed',
      'validator-failed',
    ]),
  );
});

it('compares a sample’s own answer where the oracle cannot afford the sample', async () => {
  const result = await simulate(
    { format: FORMAT, samples: [{ input: '3\n9 9 9\n', output: '27\n' }], cases: 5 },
    { candidate: (call) => Math.min(26, sum(call)), oracle: (call) => (sum(call) > 26 ? { seconds: 99 } : sum(call)) },
  );
  expect(result.counterexample).toMatchObject({ input: '3\n9 9 9\n', expected: '27\n', judgedBy: 'given' });
});

it.each([
  ['a crash', { signal: 11 }, 'WA', {}],
  ['an odd status', { code: 70 }, 'WA', {}],
  [
    'giving up',
    { code: 3, stderr: 'FAIL it is better than the answer' },
    'OK',
    { 'checker-failed': expect.any(Number) },
  ],
])('weighs %s of a checker that takes the right answer', async (_, ending, verdict, unjudged) => {
  const result = await simulate(
    { format: FORMAT, cases: CASES },
    {
      candidate: (call) => (listIn(call).length === 2 ? 'undefined' : sum(call)),
      oracle: sum,
      checker: (call) => (/^\d+\n$/.test(call.files.output) ? numeric(call) : ending),
    },
  );
  expect([result.verdict, result.tried.unjudged]).toEqual([verdict, unjudged]);
});
