// Timed runs, which are what users get. A count of cases switches the climb and the steering off.
import { expect, it } from 'vitest';
import { listIn, simulate, sum } from './simulation.js';

it('climbs to a slow shape that the lanes do not draw', async () => {
  const candidate = (call) => {
    const list = listIn(call);
    // Quadratic in how far the list falls at its end, while the first number is at its least.
    const fall = list.length - list.findLastIndex((number, at) => !(list[at - 1] > number));
    return { stdout: '0\n', seconds: 1e-7 * list.length + (call.input.startsWith('1 ') ? 6e-9 * fall ** 2 : 0) };
  };
  const search = (asked) =>
    simulate({ format: 'k:1..1e9 n:1..30000; a[n]:1..1e9', ...asked }, { candidate, oracle: () => 0 });
  const timed = await search({ seconds: 10 });
  expect([timed.verdict, timed.spent.climb > 0]).toEqual(['TLE', true]);
  expect((await search({ cases: 300 })).spent.climb).toBe(0);
});

it('steers toward a rare answer', async () => {
  const isRare = (call) =>
    listIn(call)
      .slice(0, 2)
      .every((number) => number >= 40 && number < 50);
  const rareAmong = async (asked) => {
    const answers = [];
    const oracle = (call) => answers[answers.push(isRare(call) ? 'YES' : 'NO') - 1];
    const result = await simulate(
      { format: 'n:4..8; a[n]:0..99', ...asked },
      { oracle, candidate: (call) => (isRare(call) ? 'YES' : 'NO') },
    );
    return { ...result, share: answers.filter((answer) => answer === 'YES').length / answers.length };
  };
  const [timed, counted] = [await rareAmong({ seconds: 4 }), await rareAmong({ cases: 3000 })];
  expect([timed.spent.varied > 0, counted.spent.varied]).toEqual([true, 0]);
  expect(timed.share).toBeGreaterThan(2 * counted.share);
  expect(counted.warnings.map(({ code }) => code)).toContain('same-answer');
});

it('times a large case in a crowd, where it runs warm', async () => {
  const candidate = (call) => ({ stdout: `${sum(call)}\n`, seconds: listIn(call).length > 900 ? 0.9 : 0 });
  const { tried } = await simulate(
    { format: 'n:1..1000; a[n]:0..9', seconds: 1, mostActive: 0.5 },
    { candidate, oracle: sum },
  );
  expect(tried.slowest.seconds).toBe(0.9);
});

it('names the weightiest gap first where no generated case was compared', async () => {
  const { evidence, warnings } = await simulate(
    { format: 'n:1..9; a[n]:0..9', samples: [{ input: '1\n1\n', output: '1\n' }], seconds: 0 },
    { candidate: (call) => ({ stdout: `${sum(call)}\n`, seconds: 0.4 }), oracle: sum },
  );
  expect([evidence, warnings[0].message]).toEqual([
    'partial',
    'no generated case was compared, since the run ended first',
  ]);
});
