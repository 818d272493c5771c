import { expect, it } from 'vitest';
import { spread } from './scoring.js';

const lengthsOf = (lengths, count) =>
  spread(
    lengths.map((length) => ({ input: '1 '.repeat(length) })),
    count,
  ).map(({ input }) => input.length / 2);

it('keeps all of a few cases, the smallest first', () => {
  expect(lengthsOf([], 3)).toEqual([]);
  expect(lengthsOf([3, 1, 2], 3)).toEqual([1, 2, 3]);
});

it('takes the middle case of each equal share of many', () => {
  expect(lengthsOf([9, 8, 7, 6, 5, 4, 3, 2, 1], 3)).toEqual([2, 5, 8]);
});
