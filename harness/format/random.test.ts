import { expect, it } from 'vitest';
import { caseKey, shortKey, streamOf } from './random.js';

it('gives the cases of a run short keys that differ, and streams that start evenly', () => {
  const keys = Array.from({ length: 40_000 }, (_, index) => shortKey(caseKey(String(index % 2), 'sum', index >> 1)));
  expect(new Set(keys).size).toBe(keys.length);
  const tenths = Array<number>(10).fill(0);
  for (const key of keys) tenths[Math.floor(10 * streamOf(key)())]++;
  expect(tenths.filter((count) => Math.abs(count - 4000) > 250)).toEqual([]);
});
