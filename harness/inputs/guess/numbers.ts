// The widest bounds that a guess gives a field of numbers. Samples state none, so these stay near what they show.

import { extremesOf } from '../facts/ranges.js';

/** Samples are kept short for people to read, so lengths go this much further than they show. */
const LENGTH_REACH = 3n;
const COUNT_BOUNDS = [10n, 20n, 50n];
/** Among values above this, -1 stands for "none". */
const LARGEST_CODE = 4n;

/** The first power of ten that is no less, from 10 on. */
const roundedUp = (value: bigint): string => `1e${String(value - 1n).replace('-', '').length}`;

export function wholeBounds(tokens: readonly string[], role: 'count' | 'lone' | 'item'): string {
  const [least, most] = extremesOf(tokens.map(BigInt));
  // Right programs differ past the true bound of a count, which is often 20 or 50.
  const size = role === 'count' && least >= 0n && COUNT_BOUNDS.find((bound) => bound >= LENGTH_REACH * most);
  if (size) return `${least === 0n ? 0 : 1}..${size}`;
  const reach = roundedUp(
    extremesOf([most, -least])[1] *
      (role === 'count' || (role === 'lone' && most < 10n && most > 3n) ? LENGTH_REACH : 1n),
  );
  if (least >= 0n) return `${least === 0n ? 0 : 1}..${reach}`;
  return least === -1n && role === 'item' && (most > LARGEST_CODE || tokens.length > 2 * Number(LARGEST_CODE))
    ? `-1..${reach}`
    : `-${reach}..${reach}`;
}

export function decimalDomain(tokens: readonly string[]): string {
  const places = tokens.reduce((most, token) => Math.max(most, token.split('.')[1]?.length ?? 0), 0);
  const values = tokens.map(Number);
  const widest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const reach = widest <= 1 ? 1 : Number(roundedUp(BigInt(Math.ceil(widest))));
  const min = values.some((value) => value < 0) ? -reach : values.includes(0) ? 0 : 10 ** -places;
  return `${min.toFixed(places)}..${reach.toFixed(places)}`;
}

/** For a length that the input does not state. */
export const lengthBounds = (lengths: readonly number[]): string =>
  `${lengths.includes(0) ? 0 : 1}..${roundedUp(LENGTH_REACH * extremesOf(lengths.map(BigInt))[1])}`;
