import { expect, it } from 'vitest';
import { compileNotation } from '../../format/notation/compile.js';
import { streamOf } from '../../format/random.js';
import { scalerOf } from '../../format/scaling.js';
import { legalShape } from './sizes.js';

const scaler = scalerOf(compileNotation('n:1..5e4; a[n]:0..1e9'));

async function shapeWhere(isLegal) {
  const numbersOf = ({ text }) => text.trim().split(/\s+/).map(Number);
  const legalAmong = async (cases) => cases.map((input) => (input && isLegal(numbersOf(input)) ? input : undefined));
  const { input, isFull } = await legalShape(scaler, legalAmong, streamOf('1'), 'large', () => false);
  return { n: numbersOf(input)[0], isFull };
}

it('finds a shape that is legal at the bounds', async () => {
  const isSorted = ([n, ...a]) => n > 1 && a.every((value, at) => at === 0 || a[at - 1] <= value);
  expect(await shapeWhere(isSorted)).toEqual({ n: 50_000, isFull: true });
});

it('comes near a bound on the size that only the validator knows', async () => {
  const { n, isFull } = await shapeWhere(([n]) => n <= 10_000);
  expect(isFull).toBe(false);
  expect(n).toBeGreaterThan(6000);
});
