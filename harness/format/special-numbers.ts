// The numbers beside which arithmetic goes wrong, or takes longest.

import { checkPrimeSync } from 'node:crypto';
import { between, logUniform, type Stream } from './random.js';

/** Multiplying by these in turn gives the numbers with the most divisors for their size. */
const RICH_FACTORS = [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2, 37, 41, 43];
/** The sizes through which a hash table of libstdc++ grows. */
const BUCKET_COUNTS = [13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933];

/** Testing is slow, and most bounds come again. */
const MOST_REMEMBERED = 1000;
const primes = new Map<bigint, bigint>();

export function primeAtMost(max: bigint): bigint {
  let number = primes.get(max) ?? max;
  if (primes.has(max)) return number;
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

/** Half of them are near the top, where a floating square root first goes wrong. */
export function besideSquare(random: Stream, max: bigint): bigint {
  const most = Math.floor(Math.sqrt(Math.max(0, Number(max))));
  const root = BigInt(random() < 0.5 ? logUniform(random, most) : most - logUniform(random, most));
  return root * root + BigInt(between(random, -1, 1));
}

/** Item `index` of a list whose values all fall into one bucket of a hash table. */
export function colliding(index: number, length: number, max: number): number {
  const buckets = BUCKET_COUNTS.findLast((count) => count <= length && count * count <= max) ?? 2;
  return (1 + (index % buckets)) * buckets;
}
