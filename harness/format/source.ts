import { UserError } from '../base/errors.js';
import { wideRange } from '../model/coverage.js';
import { type EdgeOptions, graphEdges } from './graph.js';
import type { Count, Edge, IntRule, Io } from './io.js';
import type { Stream } from './random.js';
import { type Edit, type Entry, HIGH_UNIT, type Kind, LENGTH_OF } from './tape.js';
import { wideBoundsOf } from './wide.js';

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

/** A format that is refused for this reason is drawn again with lower sizes. */
export const TOO_LONG = 'the input grows too long';

export const lengthOf = (count: Count | number): number => (typeof count === 'number' ? count : count.value);

/** A format may compute its alphabets from the input, so that there is no end of them. */
const MOST_ALPHABETS = 64;
const alphabets = new Map<string, readonly number[]>();

let latest: { alphabet: string; codes: readonly number[]; hasSpace: boolean } = {
  alphabet: '',
  codes: [],
  hasSpace: false,
};

/** Only a line of text may have spaces among its letters. */
export function codesOf(alphabet: string, isText = false): readonly number[] {
  if (alphabet !== latest.alphabet) {
    let codes = alphabets.get(alphabet);
    if (!codes) {
      if (/[^\S ]/.test(alphabet))
        throw new UserError(`the alphabet ${JSON.stringify(alphabet)} holds white space other than a space`);
      codes = [...alphabet].map((letter) => letter.codePointAt(0) ?? 0);
      if (alphabets.size >= MOST_ALPHABETS) alphabets.clear();
      alphabets.set(alphabet, codes);
    }
    latest = { alphabet, codes, hasSpace: alphabet.includes(' ') };
  }
  if (latest.hasSpace && !isText)
    throw new UserError(`the alphabet ${JSON.stringify(alphabet)} holds a space, which only a word or a grid may`);
  return latest.codes;
}

export const letterOf = (code: number): string =>
  code < 0x10000 ? String.fromCharCode(code) : String.fromCodePoint(code);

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

export function lowEntry(field: string, value: bigint, least: bigint, most: bigint): Entry {
  const bounds = wideBoundsOf(field, least, most);
  const high = Number(value / HIGH_UNIT);
  const whole = wideRange(value, least, most);
  return {
    field,
    kind: 'int',
    value: Number(value % HIGH_UNIT),
    min: bounds.lowMin(high),
    max: bounds.lowMax(high),
    whole,
  };
}

export function requireWholeBounds(name: string, min: number, max: number): void {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
    throw new UserError(`the bounds of ${name}, ${min} and ${max}, must be whole and below 2^53; see io.bigint`);
  }
}

/** How a list ends whose length the input does not state. The end of the input always ends it. */
export interface Ending {
  /** The tokens that follow the list, and that none of its items may look like. */
  readonly sentinel: readonly string[];
  /** Whether the sentinel fills a line. */
  readonly isWholeLine?: boolean;
  readonly isBlankLine?: boolean;
  /** Whether an item starts with a line that may hold no token, as text may, and whether that line may be empty. */
  readonly isText?: boolean;
  readonly mayBeEmpty?: boolean;
}

/**
 * What a length that the input does not state counts: a token's letters, the letters left on the line, groups of the
 * tokens left on the line but for some `spare` ones, or items of whole lines.
 */
export type Unit = 'letters' | 'text' | { readonly tokens: number; readonly spare: number } | Ending;

export interface NumberRule extends IntRule {
  /** Values that a writer skips quickly. They are not added to, and only `where` makes them illegal. */
  readonly avoid?: ReadonlySet<number>;
  /** How many values on each side of a refused one a writer tries at most. */
  readonly reach?: number;
  /** Zeros fill the number up to so many digits. */
  readonly width?: number;
}

export interface ChoiceRule {
  where(option: string | number): boolean;
  readonly because?: string;
}

/** Sets the next value of a field. */
export type Wish = (field: string, value: number) => void;

/** A token that is put together from values which the input does not show one by one. */
export interface Spelling {
  ask(io: Source): string;
  /** Why a token is illegal, if it is. */
  faultOf(token: string): string | undefined;
  /** The values for which `ask` gives a legal token back. */
  wishesFor(token: string): Edit;
  /** Whether it is the rest of the line. */
  readonly isText?: boolean;
}

/** The calls that are made of other calls, and so are the same for reading, drawing and replaying. */
export abstract class Source implements Io {
  abstract bigint(name: string, min: bigint, max: bigint): bigint;
  /** The rule is for the digits as one whole number. */
  abstract decimal(name: string, min: number, max: number, places: number, rule?: NumberRule): number;
  abstract oneOf<T extends string | number>(name: string, options: readonly T[], rule?: ChoiceRule): T;
  abstract letter(name: string, alphabet: string, rule?: ChoiceRule): string;
  abstract spelled(name: string, spelling: Spelling): string;
  /** The letters that `ask` asks for are the rest of the line, spaces and all. */
  abstract textLine(name: string, ask: () => string): string;
  /** What `ask` asks for must not look like the sentinel. */
  abstract unlike(ending: Ending, ask: () => void): void;
  abstract literal(token: string | number): void;
  abstract endLine(): void;
  abstract count(name: string, min: number, max: number, rule?: NumberRule): Count;
  abstract repeat<T>(count: Count | number, item: (index: number) => T): T[];
  abstract require(condition: boolean, message: string): void;
  protected abstract whole(name: string, kind: Kind, min: number, max: number, rule?: NumberRule): number;
  abstract unstatedLength(name: string, min: number, max: number, unit: Unit, rule?: NumberRule): Count;
  protected abstract endToken(): void;

  /** A condition on drawn cases only, for rules too costly to check value by value. */
  protected prefer(_condition: (value: number) => boolean): ((value: number) => boolean) | undefined {
    return undefined;
  }

  /**
   * For rules that no single value can keep. A writer asks twice: for a sketch, which is not printed, and then for the
   * same values but for those that `mend` wishes otherwise. `mend` must leave a legal sketch alone, or a legal input
   * would not replay as itself. Its stream is always 0 where nothing is drawn.
   */
  mended<T>(ask: (isSketch: boolean) => T, _mend: (sketch: T, wish: Wish, random: Stream) => void): T {
    return ask(false);
  }

  /** A drawer that meets a dead end in `ask` calls `undo` and asks again, which spares it the whole case. */
  retried(ask: () => void, _undo: () => void): void {
    ask();
  }

  /** The cells that `ask` asks for are a grid, whose shapes are made of the first two `codes`. */
  cells<T>(_name: string, _rows: number, _columns: number, _codes: readonly number[], ask: () => T): T {
    return ask();
  }

  int(name: string, min: number, max: number, rule?: NumberRule): number {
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
    const unit = alphabet.includes(' ') ? 'text' : 'letters';
    return this.letters(
      name,
      stated ? length : this.unstatedLength(LENGTH_OF + name, length[0], length[1], unit),
      alphabet,
    );
  }

  protected letters(name: string, count: Count | number, alphabet: string): string {
    const ask = (): string => this.repeat(count, () => this.letter(name, alphabet)).join('');
    return alphabet.includes(' ') ? this.textLine(name, ask) : this.token(ask);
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
    return this.cells(name, lengthOf(rows), lengthOf(columns), codesOf(alphabet, true), () =>
      this.repeat(rows, () => {
        const row = this.word(name, columns, alphabet);
        this.endLine();
        return row;
      }),
    );
  }

  tree(vertices: Count, options?: Pick<EdgeOptions, 'weight' | 'first' | 'rest'>): Edge[] {
    return this.graph(vertices, vertices.plus(-1), { ...options, connected: true });
  }

  graph(vertices: Count, edges: Count, options: EdgeOptions = {}): Edge[] {
    return graphEdges(this, vertices.value, edges, options, (condition) => this.prefer(condition));
  }
}
