// A condition narrows the last field that it names, so that drawing seldom has to start again.

import { leastBy } from '../../base/collections.js';
import type { Source } from '../source.js';
import type { Exact } from './arithmetic.js';
import { COMPARISONS, edgeOf, OPERATIONS } from './arithmetic.js';
import type { Scope, Variable } from './scope.js';
import { formulaOf } from './scope.js';
import type { ConditionItem, Expression } from './syntax.js';
import { NotationFault } from './syntax.js';
export type Check = (io: Source) => void;

const isSmooth = (expression: Expression): boolean =>
  expression.kind !== 'operation' ||
  (expression.operator !== '%' && isSmooth(expression.left) && isSmooth(expression.right));

const isInequality = ({ comparator }: ConditionItem): boolean => comparator !== '==' && comparator !== '!=';

const lastOf = (variables: readonly Variable[], { at }: Expression): Variable => {
  if (variables.length === 0) throw new NotationFault('this condition names no field', at);
  return leastBy(variables, (variable) => -variable.at);
};

/** The part of some bounds in which the variable's monotone restrictions hold. */
export function narrowed(variable: Variable, least: Exact, most: Exact): [Exact, Exact] {
  let [min, max] = [least, most];
  for (const restriction of variable.restrictions) {
    if (!restriction.isMonotone || min > max) continue;
    const holds = (value: Exact): boolean => {
      variable.value = value;
      return restriction.holds();
    };
    const [atMin, atMax] = [holds(min), holds(max)];
    if (atMin && !atMax) max = edgeOf(holds, min, max);
    if (atMax && !atMin) min = edgeOf(holds, max, min);
  }
  return [min, max];
}

function plainCondition(condition: ConditionItem, scope: Scope): Check {
  const [left, right] = [formulaOf(condition.left, scope.find), formulaOf(condition.right, scope.find)];
  const compare = COMPARISONS[condition.comparator];
  const holds = (): boolean => compare(left.evaluate(), right.evaluate());
  const text = `${condition.text} must hold`;
  const variables = [...left.variables, ...right.variables];
  const last = lastOf(variables, condition.left);
  const list = variables.find((variable) => variable.isList && (variable !== last || !scope.owns(last)));
  if (list)
    throw new NotationFault(
      `${list.name} is a list, so it must be the last field that a condition names, within the same brackets`,
      condition.left.at,
    );
  if (!scope.owns(last)) return (io) => io.require(holds(), text);
  const standsOnce = variables.filter((variable) => variable === last).length === 1;
  const isMonotone = standsOnce && isInequality(condition) && isSmooth(condition.left) && isSmooth(condition.right);
  last.restrictions.push({ holds, isMonotone, text });
  return () => {};
}

function sumCondition(condition: ConditionItem, scope: Scope): Check {
  const findWithin = (name: string, at: number): Variable => {
    const named = scope.within.filter((variable) => variable.name === name);
    if (named.length > 1) throw new NotationFault(`several fields are named ${name}; give each its own name`, at);
    return named[0] ?? scope.find(name, at);
  };
  const [term, bound] = [formulaOf(condition.left, findWithin), scope.formula(condition.right)];
  const last = lastOf(term.variables, condition.left);
  if (!scope.within.includes(last))
    throw new NotationFault(`write this sum after the brackets that hold ${last.name}`, condition.left.at);
  const { '+': plus, '*': times } = OPERATIONS;
  const compare = COMPARISONS[condition.comparator];
  const text = `${condition.text} must hold`;
  let total: Exact = 0;
  scope.resets.push(() => {
    total = 0;
  });
  last.listeners.push(() => {
    total = plus(total, term.evaluate());
  });
  const summed = term.variables.filter(({ loop }) => loop === last.loop);
  const canNarrow =
    condition.comparator.startsWith('<') &&
    [term, ...summed].every(({ span }) => span[0] >= 0) &&
    !/[-/%]/.test(condition.text.split('<')[0]) &&
    bound.variables.every(({ at }) => summed.every((variable) => at < variable.at));
  for (const variable of canNarrow ? summed : []) {
    const later = summed.filter(({ at }) => at > variable.at);
    // Room is left for the least values of the fields and the items that follow.
    const holds = (): boolean => {
      for (const other of later) other.value = other.span[0];
      return compare(
        plus(plus(total, term.evaluate()), times(term.span[0], variable.loop?.left ?? 0)),
        bound.evaluate(),
      );
    };
    variable.restrictions.push({ holds, isMonotone: true, text });
  }
  return (io) => io.require(compare(total, bound.evaluate()), text);
}

/** Returns what is left to check where the condition stands. */
export const compileCondition = (condition: ConditionItem, scope: Scope): Check =>
  (condition.isSum ? sumCondition : plainCondition)(condition, scope);
