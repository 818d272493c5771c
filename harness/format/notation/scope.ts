// The names of a notation.

import { Journal } from './journal.js';
import type { Loop } from './loop.js';
import { NotationFault } from './syntax.js';
import type { Variable } from './variable.js';

/** Holds what a solver gets under one name, while an input is read or written. */
export interface Slot {
  readonly name: string;
  value: unknown;
}

/** What stands between one pair of brackets. */
export class Scope {
  private readonly own = new Map<string, Variable>();
  /** The names that a later field may take over, such as the u and v of a tree. */
  private readonly yielding = new Set<string>();
  /** Its fields, and those of the scopes inside it, by the names that they are declared under. */
  private readonly within: [name: string, variable: Variable][] = [];
  /** The names that a solver gets for those fields. */
  readonly names = new Set<string>();
  /** What starts anew each time that it is entered. */
  readonly resets: (() => void)[] = [];
  readonly journal: Journal;
  /** All scopes of a notation share these. */
  private readonly slots: Map<string, Slot>;
  private readonly chain: readonly Scope[];

  constructor(
    outer?: Scope,
    readonly loop?: Loop,
  ) {
    this.journal = outer?.journal ?? new Journal();
    this.slots = outer?.slots ?? new Map();
    this.chain = [this, ...(outer?.chain ?? [])];
  }

  get isOutermost(): boolean {
    return this.chain.length === 1;
  }

  /** The loop whose items its fields are. */
  get nearestLoop(): Loop | undefined {
    return this.chain.find(({ loop }) => loop)?.loop;
  }

  /** Whether the variable's field stands in these brackets, or in brackets inside them. */
  holds(variable: Variable): boolean {
    return variable.scope.chain.includes(this);
  }

  /** The innermost brackets round both this place and the variable's field. */
  sharedWith(variable: Variable): Scope {
    return this.chain.find((scope) => scope.holds(variable)) as Scope;
  }

  /** Whether the variable takes a value each time round a repeat that is still going round here. */
  isRunning(variable: Variable): boolean {
    return variable.list !== undefined && variable.list === this.sharedWith(variable).nearestLoop;
  }

  /** What marks the start of "all the values" of a variable, as they are meant here. */
  extentOf(variable: Variable): (() => void)[] {
    return (this.isRunning(variable) ? (variable.list as Loop) : this.sharedWith(variable)).resets;
  }

  /** The loop of which one run gives all the values of a variable, as they are meant here. */
  listOf(variable: Variable): Loop | undefined {
    const { list } = variable;
    return this.isRunning(variable) || list?.scope.nearestLoop === this.sharedWith(variable).nearestLoop
      ? list
      : undefined;
  }

  /** The most values that a variable takes, as they are meant here. */
  mostValuesOf(variable: Variable): number {
    const outer = this.sharedWith(variable).nearestLoop;
    let most = this.isRunning(variable) ? (outer as Loop).most : 1;
    for (let loop = variable.list; loop && loop !== outer; loop = loop.scope.nearestLoop) most *= loop.most;
    return most;
  }

  /** Says that a value here may lead into a dead end, which the nearest repeat then gets out of. */
  mayDeadEnd(): void {
    const loop = this.chain.find((scope) => scope.loop?.kind === 'repeat')?.loop;
    if (loop) loop.retries = true;
  }

  /** `wanted`, or that with a number if it is taken. */
  freeName(wanted: string): string {
    const { names } = this.chain.at(-1) as Scope;
    let name = wanted;
    for (let copy = 2; names.has(name); copy++) name = wanted + copy;
    return name;
  }

  /** Makes a name one that a solver gets. */
  reserve(name: string): void {
    for (const scope of this.chain) scope.names.add(name);
  }

  slotOf(name: string): Slot {
    const slot = this.slots.get(name) ?? { name, value: undefined };
    this.slots.set(name, slot);
    return slot;
  }

  /** The slots of its `names`. */
  get namedSlots(): Slot[] {
    return [...this.names].map((name) => this.slotOf(name));
  }

  isTaken(name: string): boolean {
    return this.chain.some(({ own, yielding }) => own.has(name) && !yielding.has(name));
  }

  /** A name that `yields` is left out if it is taken, and a later field may take it. */
  declare(name: string, variable: Variable, { yields = false } = {}): void {
    if (this.isTaken(name)) {
      if (yields) return;
      throw new NotationFault(`${name} is taken already; give this field another name`, Math.floor(variable.at));
    }
    this.own.set(name, variable);
    if (yields) this.yielding.add(name);
    else this.yielding.delete(name);
    for (const { within } of this.chain) within.push([name, variable]);
  }

  private visible(name: string): Variable | undefined {
    return this.chain.find(({ own }) => own.has(name))?.own.get(name);
  }

  has(name: string): boolean {
    return this.visible(name) !== undefined;
  }

  /** A field whose value is known here. */
  find(name: string, at: number): Variable {
    const variable = this.visible(name) ?? (name === 'i' ? this.nearestLoop?.index : undefined);
    if (variable) return variable;
    const known = [...new Set(this.chain.flatMap(({ own }) => [...own.keys()]))];
    const isInside = this.within.some(([each]) => each === name);
    const hint = isInside
      ? ` here. Write this inside the brackets that hold ${name}`
      : known.length > 0
        ? `; those here are ${known.join(', ')}`
        : '';
    throw new NotationFault(`${name} is not an earlier name${hint}`, at);
  }

  /** The nearest fields of this name, also in brackets that have closed. */
  allNamed(name: string, besides?: Variable): Variable[] {
    for (const { within, own } of this.chain) {
      const named = within.flatMap(([each, variable]) => (each === name && variable !== besides ? [variable] : []));
      const mine = own.get(name);
      // A yielding name, such as the u of a tree, gives way to a later field even in other brackets.
      if (mine && mine !== besides) return named.filter(({ at }) => at >= mine.at).slice(-1);
      if (named.length > 0) return named;
    }
    return [];
  }

  /** A field for a rule or a function on all its values. Of several with one name, it is the latest. */
  findList(name: string, at: number): Variable {
    return this.allNamed(name).at(-1) ?? this.find(name, at);
  }
}
