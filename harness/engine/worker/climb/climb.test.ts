import { expect, it } from 'vitest';
import { streamOf } from '../../../format/random.js';
import { definedInputs } from '../../../inputs/defined.js';
import { Climb } from './climb.js';

const numbersOf = (text) => text.trim().split(/\s+/).map(Number);

/** Climbs on a pretend program, which gives its steps at each line. Returns its most steps on a case that was handed out. */
async function climbed(format, stepsOf, { isCounted = true, tries = 600, enough = 2e9, legalAmong } = {}) {
  const inputs = { ...definedInputs('problem', { format }), legalAmong };
  const totalOf = (text) => stepsOf(numbersOf(text)).reduce((sum, steps) => sum + steps, 0);
  const found = { steps: 0, cases: [], tries: 0 };
  // Each run takes two milliseconds, and a try that runs nothing takes a moment too.
  let ticks = 0;
  const [climb, random] = [new Climb({ now: () => 0.002 * found.tries + 1e-5 * ticks++ }), streamOf('1')];
  const time = async (text) => ++found.tries && { seconds: 1e-9 * (totalOf(text) + 20 * text.length), output: '' };
  const count = async (text) => {
    const lines = new Map(stepsOf(numbersOf(text)).map((steps, at) => [at + 1, steps]));
    return { ...(await time(text)), isCut: false, work: { steps: totalOf(text), lines } };
  };
  while (found.tries < tries && found.steps < enough) {
    const climber = { time, count: isCounted ? count : undefined, limit: 1, slowestSeconds: 1e-9 * found.steps };
    const worthy = await climb.step(inputs, climber, random, () => found.tries >= tries);
    if (worthy) found.cases.push(worthy.text);
    if (worthy) found.steps = Math.max(found.steps, totalOf(worthy.text));
  }
  return found;
}

const LIST = 'n:1..1e5; a[n]:1e8..9e8';
const fallingRun = ([, ...a]) => a.length - a.findLastIndex((value, at) => !(a[at - 1] > value));

it.each([true, false])(
  'climbs to the one shape that is slow, and draws it at the bounds (counted: %s)',
  async (isCounted) => {
    const { steps } = await climbed(LIST, (numbers) => [numbers.length, fallingRun(numbers) ** 2], { isCounted });
    expect(steps).toBeGreaterThan(1e10);
  },
);

it('sees a quadratic line that is still cheap in miniature, beside a linear one that is not', async () => {
  const stepsOf = (numbers) => [(numbers[1] === 9e8 ? 3000 : 1000) * numbers.length, fallingRun(numbers) ** 2 / 4];
  expect((await climbed(LIST, stepsOf)).steps).toBeGreaterThan(2e9);
});

it('draws nothing at the bounds while every shape promises a quick run there', async () => {
  expect((await climbed(LIST, (numbers) => [50 * numbers.length], { tries: 200 })).cases).toEqual([]);
});

it('tunes a parameter that is slowest between its bounds', async () => {
  const stepsOf = ([n, k]) => [n, n * n * Math.exp(-(((k / n - 0.3) / 0.08) ** 2))];
  expect((await climbed('n:1..1e5 k:1..n', stepsOf, { tries: 3000, enough: 7e9 })).steps).toBeGreaterThan(7e9);
});

it('edits the values of a short input toward work that no shape causes', async () => {
  const stepsOf = ([, ...a]) => [100 * 8 ** a.filter((value, at) => value === (at * at * 7 + 3) % 5).length];
  expect((await climbed('n:1..10; a[n]:0..4', stepsOf, { tries: 6000 })).steps).toBeGreaterThan(2e9);
});

it('hands out only legal cases, and a smaller one where the validator has a bound of its own', async () => {
  const legalAmong = async (cases) =>
    cases.map((each) => (Number.parseInt(each.text, 10) <= 60_000 ? each : undefined));
  const { cases } = await climbed(LIST, (numbers) => [numbers.length ** 2], { legalAmong });
  expect(cases.map((text) => Number.parseInt(text, 10))).toEqual([50_000]);
});
