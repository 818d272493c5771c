import { expect, it } from 'vitest';
import type { Scaler } from '../format/inputs.js';
import type { Counter } from '../model/work.js';
import { type Growth, growthOf } from './growth.js';

type Cost = (n: number) => number;

const RECIPE = { shape: '' };

/** A step takes a nanosecond. `hidden` is work that the clock sees and the counter does not. */
function growthWith(
  most: number,
  steps: Cost | undefined,
  hidden: Cost = () => 0,
  isList = true,
): Promise<Growth | undefined> {
  const textOf = (n: number): string => (isList ? 'x'.repeat(n) : `${n}`);
  const sizeOf = (text: string): number => (isList ? text.length : Number(text));
  const draw: Scaler['draw'] = (_random, _recipe, size = most) => {
    const drawn = Math.min(size, most);
    return { text: textOf(drawn), value: drawn, recipe: { ...RECIPE, sizes: { drawn, most } } };
  };
  const count: Counter | undefined =
    steps &&
    (async (text, budget) => {
      const done = Math.min(steps(sizeOf(text)), budget.steps);
      const seconds = (done + hidden(sizeOf(text))) / 1e9;
      return { work: { steps: done, lines: new Map() }, isCut: done === budget.steps, seconds, output: '' };
    });
  const time: Parameters<typeof growthOf>[1] = async (text) => {
    const seconds = ((steps?.(sizeOf(text)) ?? 0) + hidden(sizeOf(text))) / 1e9;
    return seconds > 1 ? 'slow' : { seconds, output: '' };
  };
  return growthOf({ draw } as Scaler, time, RECIPE, textOf(most).length, count);
}

it.each<[string, number, Cost, number]>([
  ['about n', 1e6, (n) => 3000 * n, 3],
  ['about n²', 2e5, (n) => n * n + 50 * n, 40],
  ['about n²', 2e5, (n) => n * n + 5e8, 40.5],
  ['about n³', 2000, (n) => n ** 3, 8],
  ['faster than n³', 300, (n) => n ** 5, 2430],
])('says that counted work grows %s, and what that comes to', async (words, most, steps, seconds) => {
  const growth = await growthWith(most, steps);
  expect(growth?.words).toBe(words);
  expect((growth?.secondsAtBounds ?? 0) / seconds).toBeCloseTo(1, 1);
});

it('knows exponential work, also where the input is one number', async () => {
  expect((await growthWith(200, (n) => 2 ** n))?.words).toBe('exponentially');
  expect((await growthWith(90, (n) => 1.618 ** n, undefined, false))?.words).toBe('exponentially');
});

it('does not take an endless loop for growth', async () => {
  expect(await growthWith(1e5, (n) => (n > 300 ? Infinity : n))).toBeUndefined();
});

it('asks the clock where there is no counter, or the work is hidden from it', async () => {
  for (const steps of [undefined, (n: number): number => 10 * n])
    expect((await growthWith(2e5, steps, (n) => n * n))?.words).toBe('about n²');
});

it('does not take the first tick of a coarse clock for growth', async () => {
  expect(await growthWith(2e5, undefined, (n) => (n > 1e5 ? 1e7 : 0))).toBeUndefined();
});
