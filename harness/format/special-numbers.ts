// The numbers beside which arithmetic goes wrong, or takes longest.

import { checkPrimeSync } from 'node:crypto';
import { between, logUniform, pick, type Stream } from './random.js';

/** Multiplying by these in turn gives the numbers with the most divisors for their size. */
const RICH_FACTORS = [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2, 37, 41, 43];
/** The sizes through which a hash table of libstdc++ grows. */
const BUCKET_COUNTS = [13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933];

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

/** Item `index` of a list whose values all fall into one bucket of a hash table. */
export function colliding(index: number, length: number, max: number): number {
  const buckets = BUCKET_COUNTS.findLast((count) => count <= length && count * count <= max) ?? 2;
  return (1 + (index % buckets)) * buckets;
}
