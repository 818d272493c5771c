// One comparison of a condition, and the values of an unknown that may make it hold.

import type { Comparator, Exact } from './arithmetic.js';
import { COMPARISONS, edgeOf, isFiniteValue, OPERATIONS } from './arithmetic.js';
import type { Formula, Names } from './formula.js';
import { fixed, formulaOf, isFixed, numberOf, requirePossible } from './formula.js';
import type { ConditionItem, Expression } from './syntax.js';
import { NotationFault, partsOf } from './syntax.js';
import type { Value } from './variable.js';

/** Up to this modulus, stepping finds the next value with the right remainder quickly enough. */
const SMALL_MODULUS = 64;

export interface Comparison {
  readonly left: Formula;
  readonly comparator: Comparator;
  readonly right: Formula;
  /** Whether it has no remainder and no divisor, either of which jumps about as a value grows. */
  readonly isSmooth: boolean;
  /** For `x%m==r`. */
  readonly modulus?: Formula;
  holds(): boolean;
}

export const sidesOf = ({ isSum, left, right }: ConditionItem): [Expression, Expression] => [
  isSum ? { kind: 'call', name: 'sum', operands: [left], at: left.at } : left,
  right,
];

/** Both sides as numbers, or both as text. A word is text beside what is surely text, and where it must differ from another word. */
function formulasOf(sides: readonly Expression[], comparator: Comparator, names: Names): Formula[] {
  const formulas = sides.map((side) => formulaOf(side, names));
  const isWord = (at: number): boolean => sides[at].kind === 'name' && formulas[at].variables[0].size !== undefined;
  if (comparator === '!=' && isWord(0) && isWord(1)) return formulas;
  const textAt = formulas.findIndex(({ isText }, at) => isText && !isWord(at));
  if (textAt < 0) return formulas.map((formula, at) => (formula.isText ? numberOf(sides[at], names) : formula));
  const otherAt = 1 - textAt;
  const [text, other] = [formulas[textAt], formulas[otherAt]];
  if (other.isText) return formulas;
  if (isFixed(other)) return formulas.with(otherAt, fixed(String(other.evaluate())));
  if (isFixed(text) && /^-?\d+$/.test(String(text.evaluate())))
    return formulas.with(textAt, fixed(Number(text.evaluate())));
  throw new NotationFault('this compares letters with a number', sides[0].at);
}

/** With `isLenient`, it holds wherever an item that it names is not there, as a[i-1] is not for the first i. */
export function comparisonOf(condition: ConditionItem, names: Names, isLenient: boolean): Comparison {
  const sides = sidesOf(condition);
  const formulas = formulasOf(sides, condition.comparator, names);
  const [left, right] = formulas;
  const { comparator } = condition;
  const compare = COMPARISONS[comparator];
  for (const [at, side] of sides.entries()) {
    const [{ looks, variables, isText }, other] = [formulas[at], formulas[1 - at]];
    const variable =
      side.kind === 'item' ? looks[0].variable : side.kind === 'name' && isText ? variables[0] : undefined;
    if (variable && (comparator === '==' || (isText && comparator === '!=')))
      requirePossible(other, variable, sides[1 - at].at);
  }
  const looked = formulas.flatMap(({ looks }) => looks.filter(({ kind }) => kind === 'item'));
  const [first] = sides;
  const withItems = (): boolean => {
    const [a, b] = [left.evaluate(), right.evaluate()];
    if (!Number.isNaN(a) && !Number.isNaN(b)) return compare(a, b);
    return isLenient || (comparator === '!=' && looked.some(({ variable }) => variable.items.length === 0));
  };
  return {
    left,
    comparator,
    right,
    isSmooth: !sides.flatMap(partsOf).some((part) => part.kind === 'operation' && ['%', 'gcd'].includes(part.operator)),
    modulus: first.kind === 'operation' && first.operator === '%' ? numberOf(first.right, names) : undefined,
    holds: looked.length > 0 ? withItems : () => compare(left.evaluate(), right.evaluate()),
  };
}

/** An unknown number: how to try a value for it, and its bounds. */
export interface Unknown {
  set(value: Exact): void;
  readonly bounds: readonly [Exact, Exact];
  readonly places: number;
}

/** The values beside which the two sides cross, or the nearest ones with the right remainder. */
export function* solutionsOf(comparison: Comparison, unknown: Unknown, refused: Value): Iterable<Value> {
  const { left, right, modulus, isSmooth } = comparison;
  const { '+': plus, '-': minus, '%': remainder } = OPERATIONS;
  if (left.isText) return yield* [left.evaluate(), right.evaluate()].filter((side) => !Number.isNaN(side));
  const from = refused as Exact;
  unknown.set(from);
  if (modulus && modulus.evaluate() > SMALL_MODULUS) {
    const [step, excess] = [modulus.evaluate(), minus(left.evaluate(), right.evaluate())];
    const down = remainder(excess, step);
    const nearest = [minus(from, down), plus(from, minus(step, down))];
    yield* down <= minus(step, down) ? nearest : nearest.reverse();
  }
  if (!isSmooth || !unknown.bounds.every(isFiniteValue)) return;
  const unit = 10 ** unknown.places;
  const scaled = (value: Exact): Exact => (unit === 1 ? value : Math.round(Number(value) * unit));
  const unscaled = (value: Exact): Exact => (unit === 1 ? value : Number(value) / unit);
  const signAt = (value: Exact): number => {
    unknown.set(unscaled(value));
    return Math.sign(Number(minus(left.evaluate(), right.evaluate())));
  };
  const sign = signAt(scaled(from));
  for (const end of unknown.bounds.map(scaled)) {
    if (signAt(end) === sign) continue;
    const edge = edgeOf((value) => signAt(value) === sign, scaled(from), end);
    for (const step of [1, 2]) yield unscaled(plus(edge, end < edge ? -step : step));
  }
}
