import type { Case } from '../model/case.js';
import type { Count, Format, IntRule } from './io.js';
import { codesOf, lengthOf, lowBounds, optionCodes, requireWholeBounds, Source, TiedCount } from './source.js';
import { HIGH_PART, HIGH_UNIT, type Kind } from './tape.js';
import { TextBuilder } from './text-builder.js';

/** The values so far leave no legal way on. Not an `Error`: it is routine, and a stack trace is costly. */
export class DeadEnd {
  constructor(readonly reason: string) {}
}

/** What a format returns if it lays its input out itself, and asks only for the values. */
export class OwnText {
  constructor(readonly text: string) {}
}

const LONGEST_SEARCH = 200_000;

/** Finds the nearest value that a set lacks. Jumps over taken runs are remembered, so filling a range is linear. */
class FreeValues {
  private readonly jumps = { 1: new Map<number, number>(), [-1]: new Map<number, number>() };

  constructor(readonly taken: Set<number>) {}

  from(start: number, step: 1 | -1): number {
    const jumps = this.jumps[step];
    let free = start;
    while (this.taken.has(free)) free = jumps.get(free) ?? free + step;
    for (let at = start; at !== free; ) {
      const next = jumps.get(at) ?? at + step;
      jumps.set(at, free);
      at = next;
    }
    return free;
  }
}

/** The printer. Subclasses wish for values; this moves each wish to the nearest legal value. */
export abstract class Writer extends Source {
  private readonly text = new TextBuilder();
  private last: 'line' | 'token' | 'letter' = 'line';
  private free: Map<Set<number>, FreeValues> | undefined;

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

  private legalValue(name: string, kind: Kind, lowest: number, highest: number, rule?: IntRule): number {
    const stated = rule?.stated;
    const min = stated && !this.mayGoBeyond ? Math.max(lowest, stated[0]) : lowest;
    const max = stated && !this.mayGoBeyond ? Math.min(highest, stated[1]) : highest;
    requireWholeBounds(name, min, max);
    if (min > max) throw new DeadEnd(`${name} must be at least ${min} and at most ${max}`);
    const wished = this.wish(name, kind, min, max);
    const value = rule ? this.nearestLegal(name, wished, min, max, rule) : wished;
    rule?.distinct?.add(value);
    if (stated && (value < stated[0] || value > stated[1]))
      this.beyond ??= `it has ${name} = ${value}, where the statement allows ${stated.join(' to ')}`;
    this.wrote(name, value, min, max);
    return value;
  }

  private nearestLegal(name: string, wished: number, min: number, max: number, rule: IntRule): number {
    const { distinct, where } = rule;
    const legal = (value: number): boolean => !distinct?.has(value) && (where?.(value) ?? true);
    if (legal(wished)) return wished;
    const fallback = rule.fallback?.();
    if (fallback !== undefined && fallback >= min && fallback <= max && legal(fallback)) return fallback;
    const free = distinct && this.freeValues(distinct);
    for (let below = wished, above = wished, tries = 0; tries < LONGEST_SEARCH; tries++) {
      below = free ? free.from(below - 1, -1) : below - 1;
      above = free ? free.from(above + 1, 1) : above + 1;
      if (below < min && above > max) break;
      const belowIsLegal = below >= min && legal(below);
      if (above <= max && legal(above) && (!belowIsLegal || above - wished < wished - below)) return above;
      if (belowIsLegal) return below;
    }
    throw new DeadEnd(`no value from ${min} to ${max} is left for ${name}`);
  }

  private freeValues(taken: Set<number>): FreeValues {
    this.free ??= new Map();
    const free = this.free.get(taken) ?? new FreeValues(taken);
    this.free.set(taken, free);
    return free;
  }

  protected whole(name: string, kind: Kind, min: number, max: number, rule?: IntRule): number {
    const value = this.legalValue(name, kind, min, max, rule);
    this.literal(value);
    return value;
  }

  count(name: string, min: number, max: number, rule?: IntRule): Count {
    return new TiedCount(this.whole(name, 'count', min, max, rule), -1);
  }

  unstatedLength(name: string, min: number, max: number): Count {
    return new TiedCount(this.legalValue(name, 'count', min, max), -1);
  }

  bigint(name: string, min: bigint, max: bigint): bigint {
    const high = this.legalValue(name + HIGH_PART, 'high', Number(min / HIGH_UNIT), Number(max / HIGH_UNIT));
    const value = BigInt(high) * HIGH_UNIT + BigInt(this.legalValue(name, 'int', ...lowBounds(high, min, max)));
    this.literal(String(value));
    return value;
  }

  decimal(name: string, min: number, max: number, places: number): number {
    const unit = 10 ** places;
    const printed = (this.legalValue(name, 'int', Math.round(min * unit), Math.round(max * unit)) / unit).toFixed(
      places,
    );
    this.literal(printed);
    return Number(printed);
  }

  oneOf<T extends string | number>(name: string, options: readonly T[]): T {
    if (options.length === 0) throw new DeadEnd(`${name} has no option`);
    const codes = optionCodes(options);
    const code = this.choose(name, codes, codes !== options);
    const option = codes === options ? (code as T) : options[codes.indexOf(code)];
    this.literal(option);
    return option;
  }

  letter(name: string, alphabet: string): string {
    if (alphabet === '') throw new DeadEnd(`${name} has no letter to choose from`);
    const code = this.choose(name, codesOf(alphabet));
    const letter = code < 0x10000 ? String.fromCharCode(code) : String.fromCodePoint(code);
    if (this.last === 'token') this.text.add(' ');
    this.text.add(letter);
    this.last = 'letter';
    return letter;
  }

  literal(token: string | number): void {
    if (this.last !== 'line') this.text.add(' ');
    if (Number.isInteger(token)) this.text.addWhole(token as number);
    else this.text.add(String(token));
    this.last = 'token';
  }

  protected endToken(): void {
    if (this.last === 'letter') this.last = 'token';
  }

  endLine(): void {
    this.text.add('\n');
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
