import type { Case } from '../model/case.js';
import { isSentinel } from './cursor.js';
import { FreeValues } from './free-values.js';
import type { Count, Format } from './io.js';
import { pick, type Stream } from './random.js';
import { Queues, Sketch } from './sketch.js';
import type { ChoiceRule, Ending, NumberRule, Spelling, Unit, Wish } from './source.js';
import { codesOf, lengthOf, letterOf, optionCodes, requireWholeBounds, Source, TiedCount } from './source.js';
import { clamp, HIGH_UNIT, type Kind } from './tape.js';
import { TextBuilder } from './text-builder.js';
import { wideBoundsOf } from './wide.js';

/** The values so far leave no legal way on. Not an `Error`: it is routine, and a stack trace is costly. */
export class DeadEnd {
  constructor(readonly reason: string) {}
}

/** What a format returns if it lays its input out itself, and asks only for the values. */
export class OwnText {
  constructor(readonly text: string) {}
}

const LONGEST_SEARCH = 200_000;
/** A case may make a few long searches. One that needs many has a rule that it cannot keep, and must give up soon. */
const SEARCHES = { short: 2000, longSteps: 2 * LONGEST_SEARCH };
/** How much of a line is compared with a sentinel, in bytes. */
const COMPARED_BYTES = 200;

/** Stepping through a set of up to so many values is quicker than remembering jumps. */
const FEW_TAKEN = 16;
const SPACE = 32;
const LINE_FEED = 10;

/** V8 may hold a small whole number as a double. One such value slows every object that a format builds of its kind. */
const unboxed = (value: number): number => ((value | 0) === value ? value | 0 : value);

const isLegal = (
  value: number,
  taken: ReadonlySet<number> | undefined,
  avoided: ReadonlySet<number> | undefined,
  where: NumberRule['where'],
): boolean => !taken?.has(value) && !avoided?.has(value) && (where?.(value) ?? true);

type Options = readonly (string | number)[];

const optionOf = (code: number, codes: readonly number[], options: Options): string | number =>
  codes === options ? unboxed(code) : options[codes.indexOf(code)];

/** The printer. Subclasses wish for values; this moves each wish to the nearest legal value. */
export abstract class Writer extends Source {
  protected text = new TextBuilder();
  private last: 'line' | 'token' | 'letter' = 'line';
  private free: Map<ReadonlySet<number>, FreeValues> | undefined;
  private isInText = false;
  private longSteps = 0;
  /** The sketch that is being made, and the values of the one that has been mended. */
  protected sketch: Sketch | undefined;
  protected mendedValues: Queues | undefined;
  /** Chooses among the ways to make a value legal. At 0 it is the plainest. */
  protected readonly random: Stream = () => 0;

  /** Whether values may pass the bounds that the statement gives them, and whether one has. */
  protected mayGoBeyond = false;
  private beyond: string | undefined;

  /** A value from `min` to `max`. */
  protected abstract wish(name: string, kind: Kind, min: number, max: number): number;
  /** One of `options`. The codes of words are in no order, so no two of them are near each other. */
  protected abstract choose(name: string, options: readonly number[], areWords?: boolean): number;
  protected abstract admitList(length: number): void;
  protected wrote(_name: string, _value: number, _min: number, _max: number): void {}

  write<T>(format: Format<T>): Case<T> | DeadEnd {
    try {
      const value = format(this);
      if (this.last !== 'line') this.endLine();
      const text = value instanceof OwnText ? value.text : this.text.finish();
      return this.beyond ? { text, value, beyond: this.beyond } : { text, value };
    } catch (error) {
      if (error instanceof DeadEnd) return error;
      throw error;
    }
  }

  private legalValue(name: string, kind: Kind, min: number, max: number, rule?: NumberRule): number {
    const value = unboxed(rule ? this.valueUnder(rule, name, kind, min, max) : this.wished(name, kind, min, max));
    this.sketch?.add(name, value);
    const stated = this.mayGoBeyond ? undefined : rule?.stated;
    this.wrote(name, value, stated ? Math.max(min, stated[0]) : min, stated ? Math.min(max, stated[1]) : max);
    return value;
  }

  private wished(name: string, kind: Kind, min: number, max: number): number {
    requireWholeBounds(name, min, max);
    if (min > max) throw new DeadEnd(`${name} must be at least ${min} and at most ${max}`);
    const mended = this.mendedValues?.next(name);
    return mended === undefined ? this.wish(name, kind, min, max) : clamp(mended, min, max);
  }

  private valueUnder(rule: NumberRule, name: string, kind: Kind, lowest: number, highest: number): number {
    const { stated, distinct, where, avoid } = rule;
    const min = stated && !this.mayGoBeyond ? Math.max(lowest, stated[0]) : lowest;
    const max = stated && !this.mayGoBeyond ? Math.min(highest, stated[1]) : highest;
    const wished = this.wished(name, kind, min, max);
    const value = isLegal(wished, distinct, avoid, where) ? wished : this.nearestLegal(name, wished, min, max, rule);
    distinct?.add(value);
    if (stated && (value < stated[0] || value > stated[1]))
      this.beyond ??= `it has ${name} = ${value}, where the statement allows ${stated.join(' to ')}`;
    return value;
  }

  private nearestLegal(name: string, refused: number, min: number, max: number, rule: NumberRule): number {
    const { distinct, where, avoid, reach = LONGEST_SEARCH } = rule;
    const fallback = rule.fallback?.(refused);
    if (fallback !== undefined && fallback >= min && fallback <= max && isLegal(fallback, distinct, avoid, where))
      return fallback;
    // The search steps over one of the sets, so only the other is left to look in.
    const skipped = avoid ?? distinct;
    const taken = avoid && distinct;
    for (let below = refused, above = refused, tries = 0; tries < reach; tries++) {
      if (tries > SEARCHES.short && this.longSteps++ > SEARCHES.longSteps) break;
      if (below >= min) below = this.firstFree(skipped, below - 1, -1);
      if (above <= max) above = this.firstFree(skipped, above + 1, 1);
      if (below < min && above > max) break;
      const belowIsLegal = below >= min && isLegal(below, taken, undefined, where);
      const aboveIsLegal = above <= max && isLegal(above, taken, undefined, where);
      if (aboveIsLegal && (!belowIsLegal || above - refused < refused - below)) return above;
      if (belowIsLegal) return below;
    }
    throw new DeadEnd(`no value from ${min} to ${max} is left for ${name}`);
  }

  /** The first value from `start` on that `taken` lacks. */
  private firstFree(taken: ReadonlySet<number> | undefined, start: number, step: 1 | -1): number {
    if (!taken) return start;
    if (taken.size > FEW_TAKEN) return this.freeValues(taken).from(start, step);
    let value = start;
    while (taken.has(value)) value += step;
    return value;
  }

  private freeValues(taken: ReadonlySet<number>): FreeValues {
    this.free ??= new Map();
    let free = this.free.get(taken);
    if (!free) {
      free = new FreeValues(taken);
      this.free.set(taken, free);
    }
    return free;
  }

  protected whole(name: string, kind: Kind, min: number, max: number, rule?: NumberRule): number {
    const value = this.legalValue(name, kind, min, max, rule);
    if (rule?.width) this.literal(String(value).padStart(rule.width, '0'));
    else {
      this.beginToken();
      this.text.addWhole(value);
    }
    return value;
  }

  count(name: string, min: number, max: number, rule?: NumberRule): Count {
    return new TiedCount(this.whole(name, 'count', min, max, rule), -1);
  }

  unstatedLength(name: string, min: number, max: number, _unit?: Unit, rule?: NumberRule): Count {
    return new TiedCount(this.legalValue(name, 'count', min, max, rule), -1);
  }

  bigint(name: string, min: bigint, max: bigint): bigint {
    const bounds = wideBoundsOf(name, min, max);
    const high = this.legalValue(bounds.highName, 'high', bounds.highMin, bounds.highMax);
    const low = this.legalValue(name, 'int', bounds.lowMin(high), bounds.lowMax(high));
    this.literal(high || low);
    if (high === 0) return BigInt(low);
    this.text.addPadded(Math.abs(low));
    return BigInt(high) * HIGH_UNIT + BigInt(low);
  }

  decimal(name: string, min: number, max: number, places: number, rule?: NumberRule): number {
    const unit = 10 ** places;
    const printed = (this.legalValue(name, 'int', Math.round(min * unit), Math.round(max * unit), rule) / unit).toFixed(
      places,
    );
    this.literal(printed);
    return Number(printed);
  }

  /** A code that a rule refuses is replaced by one that it allows. `options` are what the codes stand for, if not letters. */
  private legalCode(name: string, codes: readonly number[], options?: Options, rule?: ChoiceRule): number {
    const mended = this.mendedValues?.next(name);
    const areWords = options !== undefined && options !== codes;
    const wished = mended !== undefined && codes.includes(mended) ? mended : this.choose(name, codes, areWords);
    const code = rule ? this.allowedCode(name, wished, codes, options, rule) : wished;
    this.sketch?.add(name, code);
    return code;
  }

  private allowedCode(
    name: string,
    wished: number,
    codes: readonly number[],
    options: Options | undefined,
    rule: ChoiceRule,
  ): number {
    const allows = (code: number): boolean => rule.where(options ? optionOf(code, codes, options) : letterOf(code));
    if (allows(wished)) return wished;
    const legal = codes.filter(allows);
    if (legal.length === 0) throw new DeadEnd(`no value is left for ${name}`);
    return pick(this.random, legal);
  }

  oneOf<T extends string | number>(name: string, options: readonly T[], rule?: ChoiceRule): T {
    if (options.length === 0) throw new DeadEnd(`${name} has no option`);
    const codes = optionCodes(options);
    const option = optionOf(this.legalCode(name, codes, options, rule), codes, options) as T;
    this.literal(option);
    return option;
  }

  letter(name: string, alphabet: string, rule?: ChoiceRule): string {
    if (alphabet === '') throw new DeadEnd(`${name} has no letter to choose from`);
    const code = this.legalCode(name, codesOf(alphabet, this.isInText), undefined, rule);
    const letter = letterOf(code);
    if (this.last === 'token') this.text.addAscii(SPACE);
    if (code < 128) this.text.addAscii(code);
    else this.text.add(letter);
    this.last = 'letter';
    return letter;
  }

  textLine(_name: string, ask: () => string): string {
    this.isInText = true;
    const line = this.token(ask);
    this.isInText = false;
    if (this.last === 'line') this.last = 'token';
    return line;
  }

  /** Returns a function that takes back what has been printed since. */
  private markText(): () => void {
    const { text, last } = this;
    const { length } = text;
    return () => {
      text.length = length;
      this.last = last;
    };
  }

  /** Returns a function that takes back all that has been written since, even from within a dead end. */
  protected mark(): () => void {
    const { sketch, mendedValues } = this;
    const [unprint, length] = [this.markText(), sketch?.length ?? 0];
    return () => {
      unprint();
      sketch?.cut(length);
      this.sketch = sketch;
      this.mendedValues = mendedValues;
      this.isInText = false;
    };
  }

  override mended<T>(ask: (isSketch: boolean) => T, mend: (sketch: T, wish: Wish, random: Stream) => void): T {
    const { mendedValues } = this;
    const [takeBack, sketch, queues] = [this.mark(), new Sketch(), new Queues()];
    this.sketch = sketch;
    const sketched = ask(true);
    takeBack();
    // The sets that the sketch filled are emptied again, so their jumps no longer hold.
    this.free = undefined;
    mend(sketched, (field, value) => queues.add(field, value), this.random);
    sketch.fill(queues);
    this.mendedValues = queues;
    const result = ask(false);
    this.mendedValues = mendedValues;
    return result;
  }

  spelled(_name: string, spelling: Spelling): string {
    const unprint = this.markText();
    const token = spelling.ask(this);
    unprint();
    if (token !== '' || this.last === 'line') this.literal(token);
    return token;
  }

  unlike(ending: Ending, ask: () => void): void {
    const start = this.text.length;
    ask();
    this.require(
      !isSentinel(this.text.lineAt(start, COMPARED_BYTES), ending),
      'an item looks like the end of its list',
    );
  }

  private beginToken(): void {
    if (this.last !== 'line') this.text.addAscii(SPACE);
    this.last = 'token';
  }

  literal(token: string | number): void {
    this.beginToken();
    if (typeof token === 'number' && Number.isSafeInteger(token)) this.text.addWhole(token);
    else this.text.add(String(token));
  }

  protected endToken(): void {
    if (this.last === 'letter') this.last = 'token';
  }

  endLine(): void {
    this.text.addAscii(LINE_FEED);
    this.last = 'line';
  }

  repeat<T>(count: Count | number, item: (index: number) => T): T[] {
    const length = lengthOf(count);
    this.admitList(length);
    const items: T[] = [];
    for (let index = 0; index < length; index++) items.push(item(index));
    return items;
  }

  require(condition: boolean, message: string): void {
    if (!condition) throw new DeadEnd(message);
  }
}
