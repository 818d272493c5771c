import { expect, it } from 'vitest';
import { between, logUniform, streamOf } from '../format/random.js';
import { DrivenClock } from '../tests/fakes.js';
import { Affordability } from './affordability.js';
import { withLearnedLimits } from './rationing.js';

/** Ten seconds of small cases "n x", for a brute force that takes `costOf(n)` seconds. */
async function search(costOf) {
  const clock = new DrivenClock();
  const random = streamOf('1');
  const seen = { timedOutSeconds: 0, spared: 0, answered: [] };
  const solver = {
    async solveSome([{ value }], { seconds: wished }) {
      const seconds = Math.min(wished, 2);
      const cost = costOf(value.n, seen.answered.length);
      clock.jump(Math.min(cost, seconds));
      if (cost <= seconds) return [{ kind: 'answer', seconds: cost }];
      seen.timedOutSeconds += seconds;
      return [{ kind: 'timed-out' }];
    },
  };
  const rationed = withLearnedLimits(solver, new Affordability('timed', clock));
  while (clock.now() < 10) {
    const cases = Array.from({ length: 16 }, () => {
      const value = {
        n: random() < 0.7 ? between(random, 1, 8) : 1 + logUniform(random, 200_000),
        x: logUniform(random, 1e9),
      };
      return { text: `${value.n} ${value.x}\n`, value };
    });
    const solutions = await rationed.solve(cases, Infinity, { effort: 'small' });
    seen.answered.push(...cases.filter((_, at) => solutions[at].kind === 'answer').map(({ value }) => value));
    seen.spared += solutions.filter(({ kind }) => kind === 'spared').length;
    clock.jump(0.02);
  }
  return { ...seen, highest: (field) => Math.max(...seen.answered.map((value) => value[field])) };
}

it('finds the edge of an exponential brute force, and leaves its values free', async () => {
  const { timedOutSeconds, answered, highest } = await search((n) => 1e-4 + 2 ** n * 1e-6);
  expect(timedOutSeconds).toBeLessThan(1);
  expect(answered.length).toBeGreaterThan(3000);
  expect(highest('n')).toBeGreaterThanOrEqual(12);
  expect(highest('x')).toBeGreaterThan(9e8);
});

it('gives everything to an oracle that is quick, though it once stalls', async () => {
  let stalled = false;
  const stallsOnce = (_, answered) => {
    if (answered < 100 || stalled) return 1e-4;
    stalled = true;
    return 4;
  };
  const { answered } = await search(stallsOnce);
  expect(answered.slice(-1000).filter(({ n }) => n > 10_000).length).toBeGreaterThan(30);
});

it('waits for an oracle that is slow on every case', async () => {
  expect((await search(() => 0.3)).answered.length).toBeGreaterThan(30);
});

it('goes on with one that is slower than its first limit, and gives up on one that never answers', async () => {
  expect((await search(() => 1.2)).answered.length).toBeGreaterThan(7);
  expect((await search(() => Infinity)).timedOutSeconds).toBe(4.5);
});

it('does not take a busy machine’s hiccups for costly cases', async () => {
  let runs = 0;
  const { spared } = await search(() => (++runs % 7 === 0 ? 0.008 : 1e-4));
  expect(spared).toBe(0);
});
