// The numbers beside which arithmetic goes wrong, or takes longest.

import { checkPrimeSync } from 'node:crypto';
import { between, logUniform, pick, type Stream } from './random.js';

/** Multiplying by these in turn gives the numbers with the most divisors for their size. */
const RICH_FACTORS = [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2, 37, 41, 43];

/** Testing is slow, and most bounds come again. */
const MOST_REMEMBERED = 1000;
const primes = new Map<bigint, bigint>();

export function primeAtMost(max: bigint): bigint {
  const known = primes.get(max);
  if (known !== undefined) return known;
  let number = max;
  while (number > 2n && !checkPrimeSync(number)) number--;
  if (primes.size >= MOST_REMEMBERED) primes.clear();
  primes.set(max, number);
  return number;
}

export function richInDivisors(max: bigint): bigint {
  let number = 1n;
  for (const factor of RICH_FACTORS) if (number * BigInt(factor) <= max) number *= BigInt(factor);
  return number;
}

/** A power of `base` up to `max`, or a neighbour of one. */
export function besidePower(random: Stream, base: number, max: bigint): bigint {
  const most = Math.max(1, Math.floor(Math.log(Math.max(2, Number(max))) / Math.log(base) + 1e-9));
  return BigInt(base) ** BigInt(between(random, 1, most)) + BigInt(between(random, -1, 1));
}

/** Past the squares of these, a float's root goes wrong, then an int's square, then a double's root. */
const CRITICAL_ROOTS = [2 ** 12, 46_341, 2 ** 26];

/** Many lie near the top, or just past a critical root, where a brute force can still answer. */
export function besideSquare(random: Stream, max: bigint): bigint {
  const most = Math.floor(Math.sqrt(Math.max(0, Number(max))));
  const critical = CRITICAL_ROOTS.findLast((root) => root < most) ?? 0;
  const roots = [logUniform(random, most), most - logUniform(random, most), critical + between(random, 1, 64)];
  const root = BigInt(Math.min(most, pick(random, roots)));
  return root * root + BigInt(pick(random, [-1, -1, 0, 1]));
}

/** Where a root or a logarithm in floating point is one off: beside a cube or a higher power, or a sum 1 + 2 + … + k. */
export function besideHigherPower(random: Stream, max: bigint): bigint {
  const exponent = pick(random, [2, 3, 3, 4, 5, between(random, 6, 40)]);
  const most = Math.floor(Math.max(0, Number(max) * (exponent === 2 ? 2 : 1)) ** (1 / exponent));
  const root = BigInt(pick(random, [logUniform(random, most), most - logUniform(random, most)]));
  return (exponent === 2 ? (root * (root + 1n)) / 2n : root ** BigInt(exponent)) + BigInt(between(random, -1, 1));
}

/** Where a quotient or a comparison in floating point goes wrong: beside `other`, a multiple of it or a part of it. */
export function besideMultiple(random: Stream, other: bigint, max: bigint): bigint {
  const base = other < 0n ? -other : other || 1n;
  const most = Math.min(2 ** 52, Number(max / base));
  const part = base / BigInt(1 + logUniform(random, 1000));
  const times = pick(random, [1, most, most - logUniform(random, Math.max(0, most))]);
  return (most < 2 && random() < 0.5 ? part : base * BigInt(Math.max(1, times))) + BigInt(between(random, -1, 1));
}
