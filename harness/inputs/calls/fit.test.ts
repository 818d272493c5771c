import { expect, it } from 'vitest';
import { fit } from './fit.js';

const PAIRS = [1, 2, 3, 4, 5, 7, 11, 40, 900].flatMap((n) => [1, 2, 6, 50].map((m) => [n, m]));
const fitted = (numberOf) =>
  fit(
    PAIRS.map(([n, m]) => ({ known: { n: BigInt(n), m: BigInt(m) }, value: BigInt(numberOf(n, m)) })),
    ['m', 'n'],
  );

it.each([
  ['7', () => 7],
  ['2*n-1', (n) => 2 * n - 1],
  ['1000-m', (_, m) => 1000 - m],
  ['n*m', (n, m) => n * m],
  ['2^m', (_, m) => 2 ** m],
  ['min(100000,(n*(n-1)/2))', (n) => Math.min(100_000, (n * (n - 1)) / 2)],
  ['max(1,n-3)', (n) => Math.max(1, n - 3)],
  ['1000000/n', (n) => Math.floor(1e6 / n)],
  [undefined, (n, m) => (n * 7919 + m * 104_729) % 101],
])('finds %s', (expression, numberOf) => expect(fitted(numberOf)).toBe(expression));
