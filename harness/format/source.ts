import { UserError } from '../base/errors.js';
import { wideRange } from '../model/coverage.js';
import { graphEdges } from './graph.js';
import type { Count, Edge, GraphOptions, IntRule, Io } from './io.js';
import { type Entry, HIGH_UNIT, type Kind, LENGTH_OF } from './tape.js';

/** A count, with the place of its entry on the tape. */
export class TiedCount implements Count {
  constructor(
    readonly value: number,
    readonly entry: number,
  ) {}

  plus(amount: number): Count {
    return new TiedCount(this.value + amount, this.entry);
  }
}

export const lengthOf = (count: Count | number): number => (typeof count === 'number' ? count : count.value);

/** A format may compute its alphabets from the input, so that there is no end of them. */
const MOST_ALPHABETS = 64;
const alphabets = new Map<string, readonly number[]>();

let latest: { alphabet: string; codes: readonly number[] } = { alphabet: '', codes: [] };

export function codesOf(alphabet: string): readonly number[] {
  if (alphabet === latest.alphabet) return latest.codes;
  let codes = alphabets.get(alphabet);
  if (!codes) {
    if (/\s/.test(alphabet)) throw new UserError(`the alphabet ${JSON.stringify(alphabet)} holds white space`);
    codes = [...alphabet].map((letter) => letter.codePointAt(0) ?? 0);
    if (alphabets.size >= MOST_ALPHABETS) alphabets.clear();
    alphabets.set(alphabet, codes);
  }
  latest = { alphabet, codes };
  return codes;
}

/** A 53-bit hash, so that a word has the same code on every tape with no table of the words seen so far. */
function wordCode(word: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < word.length; at++) {
    low = Math.imul(low ^ word.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A longer list is likely to be offered again, as the names of an input are to each query. */
const SHORT_LIST = 8;
const longLists = new WeakMap<object, { words: readonly unknown[]; codes: readonly number[] }>();

/** Options as the numbers that stand for them on a tape. */
export function optionCodes(options: readonly (string | number)[]): readonly number[] {
  if (typeof options[0] !== 'string') return options as readonly number[];
  if (options.length <= SHORT_LIST) return options.map((word) => wordCode(String(word)));
  // The format may have changed the list since.
  const { words = [], codes: earlier = [] } = longLists.get(options) ?? {};
  if (words.length === options.length && options.every((word, at) => word === words[at])) return earlier;
  const codes = options.map((word, at) => (word === words[at] ? earlier[at] : wordCode(String(word))));
  longLists.set(options, { words: [...options], codes });
  return codes;
}

/** The bounds of the part of a 64-bit integer below 10^15, once the part above is known. Both have its sign. */
export function lowBounds(high: number, min: bigint, max: bigint): [number, number] {
  const base = BigInt(high) * HIGH_UNIT;
  const reach = Number(HIGH_UNIT) - 1;
  return [Math.max(high > 0 ? 0 : -reach, Number(min - base)), Math.min(high < 0 ? 0 : reach, Number(max - base))];
}

export function lowEntry(field: string, value: bigint, least: bigint, most: bigint): Entry {
  const [min, max] = lowBounds(Number(value / HIGH_UNIT), least, most);
  return { field, kind: 'int', value: Number(value % HIGH_UNIT), min, max, whole: wideRange(value, least, most) };
}

export function requireWholeBounds(name: string, min: number, max: number): void {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
    throw new UserError(`the bounds of ${name}, ${min} and ${max}, must be whole and below 2^53; see io.bigint`);
  }
}

/** What a length that the input does not state counts: a token's letters, or groups of the tokens or lines that are left. */
export type Unit = 'letters' | { readonly tokens: number } | { readonly lines: number };

/** The calls that are made of other calls, and so are the same for reading, drawing and replaying. */
export abstract class Source implements Io {
  abstract bigint(name: string, min: bigint, max: bigint): bigint;
  abstract decimal(name: string, min: number, max: number, places: number): number;
  abstract oneOf<T extends string | number>(name: string, options: readonly T[]): T;
  abstract letter(name: string, alphabet: string): string;
  abstract literal(token: string | number): void;
  abstract endLine(): void;
  abstract count(name: string, min: number, max: number, rule?: IntRule): Count;
  abstract repeat<T>(count: Count | number, item: (index: number) => T): T[];
  abstract require(condition: boolean, message: string): void;
  protected abstract whole(name: string, kind: Kind, min: number, max: number, rule?: IntRule): number;
  abstract unstatedLength(name: string, min: number, max: number, unit: Unit): Count;
  protected abstract endToken(): void;

  /** A condition on drawn cases only, for rules too costly to check value by value. */
  protected prefer(_condition: (value: number) => boolean): ((value: number) => boolean) | undefined {
    return undefined;
  }

  int(name: string, min: number, max: number, rule?: IntRule): number {
    return this.whole(name, 'int', min, max, rule);
  }

  /** The letters that `ask` asks for are one token. */
  token(ask: () => string): string {
    this.endToken();
    const token = ask();
    this.endToken();
    return token;
  }

  word(name: string, length: Count | number | readonly [number, number], alphabet: string): string {
    this.endToken();
    const stated = typeof length === 'number' || 'value' in length;
    return this.letters(
      name,
      stated ? length : this.unstatedLength(LENGTH_OF + name, length[0], length[1], 'letters'),
      alphabet,
    );
  }

  protected letters(name: string, count: Count | number, alphabet: string): string {
    return this.token(() => this.repeat(count, () => this.letter(name, alphabet)).join(''));
  }

  ints(
    name: string,
    count: Count | number,
    min: number,
    max: number,
    { sorted = false, distinct = false } = {},
  ): number[] {
    if (!sorted) {
      const rule = distinct ? { distinct: new Set<number>() } : undefined;
      return this.repeat(count, () => this.int(name, min, max, rule));
    }
    const step = distinct ? 1 : 0;
    let lowest = min;
    return this.repeat(count, (index) => {
      const left = lengthOf(count) - 1 - index;
      const value = this.ascending(name, lowest, max - step * left, left);
      lowest = value + step;
      return value;
    });
  }

  /** The next value of a sorted array in which `left` more follow. */
  ascending(name: string, min: number, max: number, _left: number): number {
    return this.int(name, min, max);
  }

  permutation(name: string, count: Count): number[] {
    return this.ints(name, count, 1, count.value, { distinct: true });
  }

  grid(name: string, rows: Count | number, columns: Count | number, alphabet: string): string[] {
    return this.repeat(rows, () => {
      const row = this.word(name, columns, alphabet);
      this.endLine();
      return row;
    });
  }

  tree(vertices: Count, options?: Pick<GraphOptions, 'weight'>): Edge[] {
    return this.graph(vertices, vertices.plus(-1), { ...options, connected: true });
  }

  graph(vertices: Count, edges: Count, options: GraphOptions = {}): Edge[] {
    return graphEdges(this, vertices.value, edges, options, (condition) => this.prefer(condition));
  }
}
