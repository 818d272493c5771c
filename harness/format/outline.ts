// What each field is to its format. Nothing declares that, so it is read off some small cases.
import type { FieldRole } from './field-style.js';
import type { Count, Format, IntRule } from './io.js';
import { between, pick, type Stream, streamOf } from './random.js';
import { type NumberRule, TiedCount, type Unit } from './source.js';
import { clamp, type Kind } from './tape.js';
import { DeadEnd, Writer } from './writer.js';

/** Two items in a row that both range over the vertices, or the places, of the input. */
export interface EndPair {
  readonly second: string;
  /** Whether the second is never below the first. */
  readonly isOrdered: boolean;
  /** 1 where the first stops one short of the last vertex, as under u < v. */
  readonly gap: number;
}

export interface Outline {
  readonly roles: ReadonlyMap<string, FieldRole>;
  /** The counts whose upper bound falls as they are used, as under a bound on their sum. */
  readonly summed: ReadonlySet<string>;
  /** The fields that are letters, or one of some options. */
  readonly options: ReadonlySet<string>;
  /** By the name of the first. */
  readonly pairs: ReadonlyMap<string, EndPair>;
  /** Whether the input has no list, and a number with a wide range. */
  readonly isFewNumbers: boolean;
  /** Whether some field has narrower bounds in the statement. */
  readonly hasStatedBounds: boolean;
}

const STUDIED_CASES = 24;
const MOST_VALUES = 3000;
const WIDE_NUMBER = 1e6;
const SHORT_WORD = 100;

/** One list being written, or the input as a whole. */
interface Level {
  readonly count?: string;
  readonly numbers: Set<string>;
  hasCount: boolean;
}

class Survey extends Writer {
  private readonly levels: Level[] = [{ numbers: new Set(), hasCount: true }];
  private readonly countFields: string[] = [];
  private readonly highest = new Map<string, number>();
  private values = 0;
  private isInWord = false;
  private readonly sizes = new Set<number>();
  private end: { name: string; value: number; max: number } | undefined;

  constructor(
    protected override readonly random: Stream,
    private readonly outline: {
      roles: Map<string, FieldRole>;
      summed: Set<string>;
      options: Set<string>;
      pairs: Map<string, EndPair>;
      hasStatedBounds: boolean;
      isFewNumbers: boolean;
    },
  ) {
    super();
  }

  protected wish(name: string, kind: Kind, min: number, max: number): number {
    const { roles, summed } = this.outline;
    this.admitList(1);
    this.values++;
    if (max > WIDE_NUMBER && this.levels.length === 1) this.outline.isFewNumbers = true;
    if (kind === 'count') {
      if (max < (this.highest.get(name) ?? max)) summed.add(name);
      this.highest.set(name, max);
      if (!roles.has(name)) roles.set(name, 'count');
      // A list of short words is no file of tests: all of its words fit at once.
      const isShortWord = this.isInWord && max <= SHORT_WORD;
      for (const level of isShortWord ? [] : this.levels) level.hasCount = true;
    } else if (this.levels.length === 1) roles.set(name, 'parameter');
    else this.levels.at(-1)?.numbers.add(name);
    const origin = clamp(0, min, max);
    const value = between(this.random, origin, Math.min(max, origin + 4));
    if (kind === 'count' || this.levels.length === 1) this.sizes.add(value);
    else this.notePair(name, value, min, max);
    return value;
  }

  private notePair(name: string, value: number, min: number, max: number): void {
    const { end, sizes, outline } = this;
    // A field of two or three values is more likely the kind of a query.
    const isEnd = max >= 3 && [0, 1, 2].some((short) => sizes.has(max + short));
    this.end = isEnd ? { name, value, max } : undefined;
    if (!isEnd || !end || end.name === name) return;
    const known = outline.pairs.get(end.name);
    if (!known && [...outline.pairs.values()].some(({ second }) => second === end.name)) return;
    const isOrdered = (known?.isOrdered ?? true) && min >= end.value;
    outline.pairs.set(end.name, { second: name, isOrdered, gap: Number(isOrdered && max === end.max + 1) });
    this.end = undefined;
  }

  override endLine(): void {
    this.end = undefined;
    super.endLine();
  }

  protected choose(name: string, options: readonly number[]): number {
    this.outline.options.add(name);
    this.admitList(1);
    this.values++;
    return pick(this.random, options);
  }

  protected admitList(length: number): void {
    if (this.values + length > MOST_VALUES) throw new DeadEnd('it is too large to study');
  }

  override int(name: string, min: number, max: number, rule?: IntRule): number {
    if (rule?.stated) this.outline.hasStatedBounds = true;
    return super.int(name, min, max, rule);
  }

  override unstatedLength(name: string, min: number, max: number, unit?: Unit, rule?: NumberRule): Count {
    this.isInWord = unit === 'letters';
    const length = super.unstatedLength(name, min, max, unit, rule);
    this.isInWord = false;
    return length;
  }

  override count(name: string, min: number, max: number, rule?: IntRule): Count {
    return new TiedCount(super.count(name, min, max, rule).value, this.countFields.push(name) - 1);
  }

  override repeat<T>(count: Count | number, item: (index: number) => T): T[] {
    const level: Level = {
      count: count instanceof TiedCount ? this.countFields[count.entry] : undefined,
      numbers: new Set(),
      hasCount: false,
    };
    this.levels.push(level);
    const items = super.repeat(count, item);
    this.levels.pop();
    if (level.hasCount && level.count) this.outline.roles.set(level.count, 'tests');
    if (level.hasCount) for (const name of level.numbers) this.outline.roles.set(name, 'parameter');
    return items;
  }
}

const outlines = new WeakMap<Format<unknown>, Outline>();

export function outlineOf(format: Format<unknown>): Outline {
  const known = outlines.get(format);
  if (known) return known;
  const outline = {
    roles: new Map<string, FieldRole>(),
    summed: new Set<string>(),
    options: new Set<string>(),
    pairs: new Map<string, EndPair>(),
    hasStatedBounds: false,
    isFewNumbers: false,
  };
  const random = streamOf('outline');
  for (let studied = 0; studied < STUDIED_CASES; studied++) new Survey(random, outline).write(format);
  outline.isFewNumbers &&= [...outline.roles.values()].every((role) => role === 'parameter');
  outlines.set(format, outline);
  return outline;
}
