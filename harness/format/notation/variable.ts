import type { Count } from '../io.js';
import type { ChoiceRule, Source, Wish } from '../source.js';
import type { Exact, Span } from './arithmetic.js';
import type { Journal, Undo } from './journal.js';
import type { Loop } from './loop.js';
import type { Scope } from './scope.js';
import type { Expression, Order } from './syntax.js';

/** A number, a letter or a word. */
export type Value = Exact | string;

export const shown = (value: Value): string => (typeof value === 'string' ? JSON.stringify(value) : String(value));

export const isWithin = (value: Value, [min, max]: readonly [Exact, Exact]): boolean =>
  (value as Exact) >= min && (value as Exact) <= max;

export interface Restriction {
  /** With the variable at the value that is being tried. */
  holds(): boolean;
  /** Whether it only cuts off one end of the bounds. */
  readonly isMonotone?: boolean;
  /** Ends the error: "x is 2, but …". */
  readonly text: string;
  /** Whether it refuses one value only, as u!=v does. */
  readonly refusesOne?: boolean;
  /** Whether it depends on the values taken so far, and so cannot judge an item of a finished list. */
  readonly remembers?: boolean;
  /** For a monotone one: a value at or beside the place where it cuts. */
  pivot?(): Exact;
  /** Values worth trying in place of one that it refuses, where the legal ones may be far away. */
  suggest?(refused: Value): Iterable<Value>;
  /** Whether it is no use to look beside a refused value, once the suggestions have failed. */
  readonly isExhaustive?: boolean;
}

/** The value of a field while one input is read or written. For a list, it is each item in turn. */
export class Variable {
  value: Value = 0;
  /** Whether the value is only being tried, and is not yet among the items. */
  isPending = false;
  /** Whether a restriction holds nowhere within its present bounds, so that searching for a value is in vain. */
  hasNoValue = false;
  /** Its values in this run of `list`. They are kept only if something asks for them. */
  items: Value[] = [];
  private keepsItems = false;
  /** Whether it decides a length, and then the count that it was asked for as. */
  isCount = false;
  count: Count | undefined;
  /** A condition on a list is one on each of its items, and a list is no bound or length. */
  isList = false;
  /** The innermost list, grid or repeat in which it takes its values. */
  list: Loop | undefined;
  /** The digits after its point. */
  places = 0;
  /** The values of a field of letters or options. */
  options: Value[] | undefined;
  /** The values that rules allow besides those that the field states. */
  readonly extras: Value[] = [];
  /** The bounds that the field stated for its latest value, and how many values were legal between them. */
  bounds: readonly [Exact, Exact] = [0, 0];
  room = Infinity;
  /** Whether its items differ, and their order, where that is kept as they are asked for. */
  isDistinct = false;
  order: Order | undefined;
  /** Values that a writer should skip, as a set, which is quicker than a restriction alone. */
  avoid: (() => ReadonlySet<number> | undefined) | undefined;
  /** The length of a word or a list, and the expression that states it. */
  size: Variable | undefined;
  statedSize: Expression | undefined;
  letters: Variable | undefined;
  /** Says what to wish for to get a value. */
  spell: (value: Value, wish: Wish) => void = (value, wish) =>
    wish(this.name, Math.round(Number(value) * 10 ** this.places));
  readonly restrictions: Restriction[] = [];
  /** Told of each value that it takes. Each says how to forget that value. */
  readonly listeners: (() => Undo)[] = [];
  private readonly journal: Journal;
  private readonly dropItem: Undo = () => this.items.pop();

  /** Of two variables, the one with the greater `at` takes its value later. Only a number has a `span`. */
  constructor(
    readonly name: string,
    public span: Span,
    readonly at: number,
    readonly scope: Scope,
    readonly kind: 'number' | 'letter' | 'word' = 'number',
  ) {
    this.journal = scope.journal;
    this.list = scope.nearestLoop;
  }

  get isWide(): boolean {
    return Math.max(-this.span[0], this.span[1]) > Number.MAX_SAFE_INTEGER;
  }

  /** Whether any value within its bounds is legal, and is no length. */
  get isFree(): boolean {
    return this.restrictions.length === 0 && this.extras.length === 0 && !this.order && !this.isCount;
  }

  /** Whether anything needs to see its values one by one. */
  get isWatched(): boolean {
    return this.keepsItems || this.listeners.length > 0;
  }

  keepItems(): void {
    if (!this.keepsItems)
      this.list?.resets.push(() => {
        this.items = [];
      });
    this.keepsItems = true;
  }

  /** The first restriction that the value breaks. */
  refusalOf(value: Value): Restriction | undefined {
    this.value = value;
    this.isPending = true;
    for (const restriction of this.restrictions) if (!restriction.holds()) return restriction;
    return undefined;
  }

  /** Whether an item of a finished list may have this value, as far as that can be told. */
  admits(value: Value): boolean {
    this.value = value;
    return this.restrictions.every(({ remembers, holds }) => remembers || holds());
  }

  /** Whether the field itself states this value. */
  states(value: Value): boolean {
    if (this.options) return this.options.includes(value) && !this.extras.includes(value);
    return this.kind !== 'number' || isWithin(value, this.bounds);
  }

  /** The first value that a restriction suggests in place of `refused`, and that all of them allow. */
  suggested(refused: Value, fits: (value: Value) => boolean): Value | undefined {
    for (const value of this.refusalOf(refused)?.suggest?.(refused) ?? [])
      if ((typeof value === 'string') === (typeof refused === 'string') && fits(value) && !this.refusalOf(value))
        return value;
    return undefined;
  }

  choiceRule(): ChoiceRule | undefined {
    if (this.restrictions.length === 0) return undefined;
    const rule = {
      because: '',
      where: (option: Value): boolean => {
        rule.because = this.refusalOf(option)?.text ?? '';
        return rule.because === '';
      },
    };
    return rule;
  }

  /** Takes a value, unless a restriction refuses it. */
  settle(io: Source, value: Value): void {
    const refusal = this.restrictions.length > 0 && this.refusalOf(value);
    if (refusal) io.require(false, `${this.name} is ${shown(value).slice(0, 40)}, but ${refusal.text}`);
    this.take(value);
  }

  take(value: Value): void {
    const { journal, listeners } = this;
    this.value = value;
    this.isPending = false;
    if (this.keepsItems) {
      this.items.push(value);
      journal.record(this.dropItem);
    }
    for (let at = 0; at < listeners.length; at++) journal.record(listeners[at]());
  }
}
