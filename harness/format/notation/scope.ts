// The names of a notation, and the values that they hold while one input is read or written.

import type { Count } from '../io.js';
import type { Source } from '../source.js';
import { lengthOf } from '../source.js';
import type { Exact, Span } from './arithmetic.js';
import { OPERATIONS, spanOf } from './arithmetic.js';
import type { Expression } from './syntax.js';
import { NotationFault } from './syntax.js';
/** A list or a repeat, as it goes round. */
export class Loop {
  /** `i` in the notation. It counts from 1. */
  readonly index: Variable;
  length = 0;
  /** What starts anew each time that the loop does. */
  readonly resets: (() => void)[] = [];

  constructor(most: number) {
    this.index = new Variable('i', [1, most], -1);
  }

  get left(): number {
    return this.length - (this.index.value as number);
  }

  run<T>(io: Source, count: Count | number, item: () => T): T[] {
    this.length = lengthOf(count);
    for (const reset of this.resets) reset();
    return io.repeat(count, (index) => {
      this.index.value = index + 1;
      return item();
    });
  }
}

export interface Restriction {
  /** With the variable at the value that is being tried. */
  holds(): boolean;
  /** Whether it only cuts off one end of the bounds. */
  readonly isMonotone: boolean;
  readonly text: string;
}

/** A number, or the length of a word. */
export class Variable {
  value: Exact = 0;
  /** Whether it decides a length, and then the count that it was asked for as. */
  isCount = false;
  count: Count | undefined;
  /** A condition on a list is one on each of its items, and a list is no bound or length. */
  isList = false;
  /** The loop in which it takes a value each time round. */
  loop: Loop | undefined;
  readonly restrictions: Restriction[] = [];
  /** Told of each value that it takes. */
  readonly listeners: (() => void)[] = [];

  /** `at` is where the notation names it. */
  constructor(
    readonly name: string,
    readonly span: Span,
    readonly at: number,
  ) {}

  get isWide(): boolean {
    return Math.max(-this.span[0], this.span[1]) > Number.MAX_SAFE_INTEGER;
  }

  take(value: Exact): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }
}

export interface Formula {
  evaluate(): Exact;
  readonly span: Span;
  readonly variables: readonly Variable[];
  /** The most digits after the point in any of its numbers. */
  readonly places: number;
}

export function formulaOf(expression: Expression, find: (name: string, at: number) => Variable): Formula {
  if (expression.kind === 'number') {
    const { value, places = 0 } = expression;
    return { evaluate: () => value, span: [Number(value), Number(value)], variables: [], places };
  }
  if (expression.kind === 'name') {
    const variable = find(expression.name, expression.at);
    return { evaluate: () => variable.value, span: variable.span, variables: [variable], places: 0 };
  }
  const [left, right] = [formulaOf(expression.left, find), formulaOf(expression.right, find)];
  const operate = OPERATIONS[expression.operator];
  const variables = [...left.variables, ...right.variables];
  const span = spanOf(expression.operator, left.span, right.span);
  if (!span.every(Number.isFinite)) throw new NotationFault('this has no value, or is far too large', expression.at);
  const known = variables.length === 0 ? operate(left.evaluate(), right.evaluate()) : undefined;
  return {
    evaluate: known === undefined ? () => operate(left.evaluate(), right.evaluate()) : () => known,
    span,
    variables,
    places: Math.max(left.places, right.places),
  };
}

/** What stands between one pair of brackets. */
export class Scope {
  /** Undefined for a field that is no number. */
  private readonly own = new Map<string, Variable | undefined>();
  /** Its variables, and those of the scopes inside it. */
  readonly within: Variable[] = [];
  /** The names of all those fields. */
  readonly names = new Set<string>();
  /** What starts anew each time that it is entered. */
  readonly resets: (() => void)[] = [];

  constructor(
    private readonly outer?: Scope,
    readonly loop?: Loop,
  ) {}

  private get chain(): Scope[] {
    return [this, ...(this.outer?.chain ?? [])];
  }

  /** The loop whose items its fields are. */
  get nearestLoop(): Loop | undefined {
    return this.chain.find(({ loop }) => loop)?.loop;
  }

  owns(variable: Variable): boolean {
    return this.own.get(variable.name) === variable;
  }

  /** `wanted`, or that with a number if it is taken. */
  freeName(wanted: string): string {
    const { names } = this.chain.at(-1) as Scope;
    let name = wanted;
    for (let copy = 2; names.has(name); copy++) name = wanted + copy;
    return name;
  }

  /** For fields that the notation does not name, and cannot refer to. */
  reserve(names: readonly string[]): void {
    for (const scope of this.chain) for (const name of names) scope.names.add(name);
  }

  declare(name: string, at: number, variable?: Variable): void {
    if (this.chain.some(({ own }) => own.has(name)))
      throw new NotationFault(`${name} is taken already; give this field another name`, at);
    this.own.set(name, variable);
    this.reserve([name]);
    if (variable) for (const { within } of this.chain) within.push(variable);
  }

  find = (name: string, at: number): Variable => {
    const { chain } = this;
    const holder = chain.find(({ own }) => own.has(name));
    const variable = holder ? holder.own.get(name) : name === 'i' ? this.nearestLoop?.index : undefined;
    if (variable) return variable;
    if (holder) throw new NotationFault(`${name} is not a number`, at);
    const known = chain.flatMap(({ own }) => [...own.keys()]);
    throw new NotationFault(
      `${name} is not an earlier name${known.length > 0 ? `; those here are ${known.join(', ')}` : ''}`,
      at,
    );
  };

  /** For a bound or a length. */
  formula(expression: Expression): Formula {
    const formula = formulaOf(expression, this.find);
    const list = formula.variables.find(({ isList }) => isList);
    if (list) throw new NotationFault(`${list.name} is a list, and one number is needed here`, expression.at);
    return formula;
  }
}
