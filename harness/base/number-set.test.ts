import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NumberSet } from './number-set.js';

it('holds what a Set does', () => {
  const number = fc.oneof(
    fc.nat(40),
    fc.nat(40).map((high) => high * 2 ** 32),
    fc.maxSafeNat(),
  );
  const isLikeSet = (values: number[]): void => {
    const [ours, plain] = [new NumberSet(), new Set<number>()];
    for (const value of values) {
      expect([ours.has(value), ours.add(value)]).toEqual([plain.has(value), !plain.has(value)]);
      plain.add(value);
    }
    expect(values.filter((value) => !ours.has(value))).toEqual([]);
  };
  fc.assert(fc.property(fc.array(number, { maxLength: 150, size: 'max' }), isLikeSet), { seed: 1, numRuns: 30 });
});
