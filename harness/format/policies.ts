// The rules that the numbers of one field may follow. Each works at any size.

import type { Killer } from './killers.js';
import * as killers from './killers.js';
import { between, logUniform, pick, type Stream } from './random.js';
import { funnelHeight } from './relaxation.js';
import {
  besideHigherPower,
  besideMultiple,
  besidePower,
  besideSquare,
  primeAtMost,
  richInDivisors,
} from './special-numbers.js';
import { clamp } from './tape.js';

/** What a rule may look at, besides the bounds. One object is kept up to date as a case is drawn. */
export interface Surrounding {
  readonly random: Stream;
  /** How far a tiny value strays from the simplest one. */
  readonly spread: number;
  /** The place in the innermost list, and that list's length. */
  index: number;
  length: number;
  /** The place of that list in the one around it. */
  row: number;
  /** The case's first values, which are mostly its dimensions, and its latest ones. */
  readonly opening: number[];
  readonly recent: number[];
  count: number;
  last: number;
  /** The latest number whole, where that is a 64-bit one. */
  lastWide?: bigint;
  /** Of the magnitudes so far. */
  sum: number;
}

/** `salt` is a number in [0, 1) that the field keeps for the whole case. */
type Follow = (min: number, max: number, at: Surrounding, salt: number) => number;

export interface PolicyRule {
  /** Follows a field's name in the description of a shape. */
  readonly words: string;
  readonly follow: Follow;
  /** The same for numbers past 2^53. */
  readonly wide?: (max: bigint, at: Surrounding) => bigint;
  /** Whether its first value is repeated, since it is costly to work out. */
  readonly holds?: boolean;
  /** Whether a 64-bit number stays below 10^15. Its part above that otherwise follows the rule too. */
  readonly isNarrow?: boolean;
}

const TURNS = [0, 1, 2, 3, 4].map((turn) => 97 ** turn);
/** The `turn`th of the independent fractions that one salt holds. */
export const fractionOf = (salt: number, turn: number): number => (salt * TURNS[turn]) % 1;
/** The same salt, but for that one fraction. */
export const withFraction = (salt: number, turn: number, fraction: number): number =>
  salt + (Math.floor(97 * fraction) - Math.floor(97 * fractionOf(salt, turn))) / (97 * TURNS[turn]);
export const SALT_TURNS: number = TURNS.length;
export const bySalt = <T>(salt: number, turn: number, items: readonly T[]): T =>
  items[Math.floor(fractionOf(salt, turn) * items.length)];

const across = (min: number, max: number, fraction: number): number => min + Math.floor((max - min) * fraction);
const originOf = (min: number, max: number): number => clamp(0, min, max);
const earlier = ({ random, recent }: Surrounding): number => pick(random, recent) ?? 1;
const fromEnd = ({ index, length }: Surrounding): number => Math.min(index, length - 1 - index);
/** Anywhere in the range, with each number of digits as likely as the high end. */
const anywhere = (min: number, max: number, salt: number, turn: number): number =>
  fractionOf(salt, turn + 1) < 0.5
    ? across(min, max, fractionOf(salt, turn))
    : originOf(min, max) + Math.floor((max - originOf(min, max) + 1) ** fractionOf(salt, turn)) - 1;

const special = (words: string, wide: NonNullable<PolicyRule['wide']>, holds = false): PolicyRule => ({
  words,
  wide,
  holds,
  follow(min, max, at) {
    const value = Number(wide(BigInt(Math.max(max, -min)), at));
    return -value >= min && (value > max || at.random() < 0.5) ? -value : value;
  },
});

const killing = (words: string, killer: Killer): PolicyRule => ({
  words,
  isNarrow: true,
  follow: (min, max, { index, length }) => killer(index, length, min, max),
});

const RULES = {
  tiny: {
    words: 'tiny',
    isNarrow: true,
    follow: (min, max, { random, spread }) =>
      between(random, Math.max(min, originOf(min, max) - spread), Math.min(max, originOf(min, max) + spread)),
  },
  // About what a few tiny values add up to, as a target or a capacity must be in order to matter.
  modest: {
    words: 'small',
    isNarrow: true,
    follow: (min, max, { random, spread }) =>
      between(random, Math.max(min, originOf(min, max) - 5 * spread), Math.min(max, originOf(min, max) + 5 * spread)),
  },
  log: {
    words: 'of every magnitude',
    follow(min, max, { random }) {
      const origin = originOf(min, max);
      return origin === max || (origin > min && random() < 0.5)
        ? origin - logUniform(random, origin - min)
        : origin + logUniform(random, max - origin);
    },
  },
  uniform: { words: 'random', follow: (min, max, { random }) => between(random, min, max) },
  zero: { words: 'as near to zero as it may be', follow: originOf },
  min: { words: 'at its minimum', follow: (min) => min },
  max: { words: 'at its maximum', follow: (_, max) => max, wide: (max) => max },
  middle: { words: 'in the middle of its range', follow: (min, max) => across(min, max, 0.5) },
  nearMax: {
    words: 'near its maximum',
    follow: (_, max, { random, spread }) => max - between(random, 0, spread),
    wide: (max, { random }) => max - BigInt(logUniform(random, 100)),
  },
  edges: {
    words: 'at its bounds',
    follow: (min, max, { random }) => pick(random, [min, min + 1, originOf(min, max), max - 1, max]),
  },
  power: special('beside powers of two', (max, { random }) => besidePower(random, 2, max)),
  powerOfTen: special('beside powers of ten', (max, { random }) => besidePower(random, 10, max)),
  square: special('beside squares', (max, { random }) => besideSquare(random, max)),
  higherPower: special('beside cubes and other powers', (max, { random }) => besideHigherPower(random, max)),
  multiple: special('beside a multiple or a part of the value before', (max, { random, last, lastWide }) =>
    besideMultiple(random, lastWide ?? BigInt(last), max),
  ),
  prime: special('a large prime', primeAtMost, true),
  composite: special('rich in divisors', richInDivisors, true),
  echo: {
    words: 'near an earlier value',
    isNarrow: true,
    follow: (_, __, { random, opening, index, spread }) =>
      ((opening[(index + spread) % opening.length] ?? 1) + between(random, -1, 1)) * pick(random, [1, 1, 2, 2, 4]) +
      between(random, -1, 1),
  },
  related: {
    words: 'made of earlier values',
    isNarrow: true,
    follow(_, __, at) {
      const [a, b, roll] = [earlier(at), earlier(at), at.random()];
      const value =
        roll < 0.3
          ? a + b
          : roll < 0.5
            ? Math.abs(a - b)
            : roll < 0.65
              ? a * b
              : roll < 0.75
                ? at.sum
                : between(at.random, 0, Math.max(Math.abs(a * b), at.sum));
      return value + pick(at.random, [0, 0, 0, -1, 1]);
    },
  },
  next: {
    words: 'one more than the value before',
    isNarrow: true,
    follow: (min, max, { last }) => (last < max ? last + 1 : min),
  },
  constant: { words: 'constant', follow: (min, max, _, salt) => anywhere(min, max, salt, 1) },
  few: {
    words: 'of a few values',
    follow: (min, max, { random }, salt) =>
      anywhere(min, max, fractionOf(salt, between(random, 0, salt < 0.5 ? 1 : 2)), 1),
  },
  rising: { words: 'rising', follow: (min, max, { index }) => min + (index % (max - min + 1)) },
  falling: { words: 'falling', follow: (min, max, { index }) => max - (index % (max - min + 1)) },
  // In a table of numbers, this is one path through every cell.
  winding: {
    words: 'falling, to and fro from row to row',
    follow: (min, max, { index, length, row }) =>
      max - ((row * length + (row % 2 ? length - 1 - index : index)) % (max - min + 1)),
  },
  slope: {
    words: 'rising along rows and columns',
    follow: (min, max, { index, row }) => min + ((row + index) % (max - min + 1)),
  },
  risingWide: {
    words: 'rising across its range',
    follow: (min, max, { index, length }) => across(min, max, index / Math.max(1, length - 1)),
  },
  fallingWide: {
    words: 'falling across its range',
    follow: (min, max, { index, length }) => across(min, max, 1 - index / Math.max(1, length - 1)),
  },
  // As a permutation, this is one long cycle.
  shifted: {
    words: 'rising from its second value',
    follow: (min, max, { index }) => min + ((index + 1) % (max - min + 1)),
  },
  alternating: {
    words: 'low and high in turn',
    follow: (min, max, { index }, salt) => (index % 2 === Number(salt < 0.5) ? min : max),
  },
  mountain: {
    words: 'rising, then falling',
    follow: (min, max, at) => across(min, max, (2 * fromEnd(at)) / at.length),
  },
  valley: {
    words: 'falling, then rising',
    follow: (min, max, at) => across(min, max, 1 - (2 * fromEnd(at)) / at.length),
  },
  oddOne: {
    words: 'constant but for one',
    follow: (min, max, { index, length }, salt) =>
      (index === Math.floor((length - 1) * bySalt(salt, 1, [0, 0.5, 1, 1]))) === salt < 0.5 ? min : max,
  },
  // What goes round a cycle of n, or to and fro between n places, is then back where it began.
  wholeRounds: {
    words: 'a multiple of the first number less one',
    follow: (_, max, { opening }) => (opening[0] > 2 && opening[0] < max / 2 ? max - (max % (opening[0] - 1)) : max),
  },
  // The climb moves these two salts by small steps.
  share: { words: 'at a part of its range', follow: (min, max, _, salt) => across(min, max, salt) },
  root: {
    words: 'at a root of its range',
    follow: (min, max, _, salt) => originOf(min, max) + Math.round((max - originOf(min, max) + 1) ** salt) - 1,
  },
  // Sizes come first. What they bound is then a start at one end, and a goal at the other.
  ends: {
    words: 'at the ends of its range',
    follow: (min, max, { opening, last }) =>
      last !== min && opening.some((size) => Math.abs(size - max) <= 1) ? min : max,
  },
  heights: {
    words: 'as heights along which each way is shorter than the last',
    follow: (min, max, { index, length }) => across(min, max, funnelHeight(index, length)),
  },
  colliding: killing('multiples of one prime', killers.againstUnorderedMap),
  hashMap: killing("with one hash in Java's HashMap", killers.againstHashMap),
  hashPairs: {
    words: 'in pairs with one sum 31x + y',
    isNarrow: true,
    follow: (min, max, { index, last }) => (last === min + index ? max - 31 * index : min + index),
  },
  dict: killing("colliding in Python's dict", killers.againstDict),
  set: killing("colliding in Python's set", killers.againstSet),
  lowerMiddle: killing('in the worst order for a middle pivot', killers.againstLowerMiddle),
  upperMiddle: killing('in the worst order for a middle pivot', killers.againstUpperMiddle),
  medianOfThree: killing('in the worst order for a median of three', killers.againstMedianOfThree),
} satisfies Record<string, PolicyRule>;

export type Policy = keyof typeof RULES;
/** All in one shape, which keeps reading them quick. */
export const POLICIES = Object.fromEntries(
  Object.entries<PolicyRule>(RULES).map(([name, { words, follow, wide, holds, isNarrow }]): [string, PolicyRule] => [
    name,
    { words, follow, wide, holds, isNarrow },
  ]),
) as Record<Policy, PolicyRule>;

/** Sequences over two options, as 0 and 1. They serve for words, and for kinds of query. */
export const PATTERNS = {
  'one letter': () => 0,
  alternating: ({ index }) => index % 2,
  periodic: ({ index }, salt) => Number(index % (3 + Math.floor(fractionOf(salt, 3) * 5)) === 2),
  'one letter but for the last': ({ index, length }) => Number(index === length - 1),
  'one letter but for one': ({ index, length }, salt) =>
    Number(index === Math.floor(length * bySalt(salt, 3, [0, 0.5]))),
  'in two halves': ({ index, length }) => Number(2 * index >= length),
  'a palindrome': (at, salt) => Number(Math.sin(1e4 * (salt + fromEnd(at))) > 0),
  'a Fibonacci word': ({ index }) =>
    2 + Math.floor((index + 1) * 1.618033988749895) - Math.floor((index + 2) * 1.618033988749895),
  'a Thue-Morse word': ({ index }) => {
    let parity = 0;
    for (let rest = index; rest > 0; rest &= rest - 1) parity ^= 1;
    return parity;
  },
  'random over two letters': ({ random }) => Number(random() < 0.5),
} satisfies Record<string, (at: Surrounding, salt: number) => number>;

export type Pattern = keyof typeof PATTERNS;
