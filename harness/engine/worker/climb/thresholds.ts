// A root, a logarithm or a quotient in floating point is wrong just where the answer changes. In an input of a few
// numbers, bisection finds such a place, whatever the formula is.

import { pick, type Stream } from '../../../format/random.js';
import type { Time } from './meter.js';

const LONGEST_INPUT = 160;
/** A whole number that a float cannot hold. */
const WIDE_NUMBER = /(?<!\S)[1-9]\d{7,}(?!\S)/g;

/** The same input with one number lowered to either side of a value at which the program's output changes. */
export async function atThreshold(text: string, time: Time, random: Stream): Promise<string | undefined> {
  const found = text.length <= LONGEST_INPUT ? pick(random, [...text.matchAll(WIDE_NUMBER)]) : undefined;
  if (!found) return undefined;
  const textWith = (value: bigint): string =>
    text.slice(0, found.index) + value + text.slice(found.index + found[0].length);
  const outputAt = async (value: bigint): Promise<string | undefined> => {
    const run = await time(textWith(value));
    return typeof run === 'string' ? undefined : run.output;
  };
  let high = BigInt(found[0]);
  // A random lower end gives another threshold each time.
  let low = high - BigInt(Math.ceil(Number(high) * 0.9 * (0.001 + random() ** 3)));
  const [below, above] = [await outputAt(low), await outputAt(high)];
  if (below === undefined || above === undefined || below === above) return undefined;
  while (high - low > 1n) {
    const middle = (low + high) / 2n;
    const output = await outputAt(middle);
    if (output === undefined) return undefined;
    if (output === below) low = middle;
    else high = middle;
  }
  return textWith(pick(random, [low, high]));
}
