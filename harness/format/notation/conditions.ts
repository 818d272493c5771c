// A condition narrows the last field that it names, or mends the last list, so that drawing seldom has to start again.

import type { Source } from '../source.js';
import { latestOf } from './aggregates.js';
import type { Exact } from './arithmetic.js';
import type { Comparison } from './comparison.js';
import { comparisonOf, sidesOf, solutionsOf } from './comparison.js';
import { demand, demandRoom, narrowSum, prepareItem } from './demands.js';
import type { Look } from './formula.js';
import type { Places } from './places.js';
import { placesOf } from './places.js';
import type { Scope } from './scope.js';
import type { ConditionItem, EitherItem, Expression } from './syntax.js';
import { NotationFault } from './syntax.js';
import type { Restriction, Value, Variable } from './variable.js';

export type Check = (io: Source) => void;

/** A whole condition, compiled. */
export interface Test {
  readonly comparisons: readonly Comparison[];
  readonly variables: readonly Variable[];
  readonly looks: readonly Look[];
  readonly text: string;
  holds(): boolean;
}

function testOf(item: ConditionItem | EitherItem, { names, isLenient }: Places): Test {
  const options = (item.kind === 'either' ? item.options : [[item]]).map((all) =>
    all.map((condition) => comparisonOf(condition, names, isLenient)),
  );
  const comparisons = options.flat();
  const sides = comparisons.flatMap(({ left, right }) => [left, right]);
  return {
    comparisons,
    variables: sides.flatMap(({ variables }) => variables),
    looks: sides.flatMap(({ looks }) => looks),
    text: `${item.text} must hold`,
    holds:
      comparisons.length === 1
        ? comparisons[0].holds
        : () => options.some((all) => all.every((comparison) => comparison.holds())),
  };
}

function restrictionOf(test: Test, last: Variable, holds: () => boolean, isRegular: boolean): Restriction {
  const { comparisons, variables, looks, text } = test;
  const [{ comparator, isSmooth, left, right }] = comparisons;
  const isIndex = looks.some(({ operands = [] }) => operands.some((operand) => operand.variables.includes(last)));
  const isPlain = comparisons.length === 1 && looks.length === 0;
  const uses = variables.filter((variable) => variable === last).length;
  const standsOnce = uses + Number(looks.some(({ variable }) => variable === last)) === 1;
  const isInequality = comparator !== '==' && comparator !== '!=';
  if (comparisons.length === 1 && isInequality && isSmooth && standsOnce && isRegular && !isIndex) {
    const other = left.variables.includes(last) ? right : left;
    return { holds, text, isMonotone: true, pivot: other.evaluate };
  }
  if (isIndex || (isPlain && comparator !== '=='))
    return { holds, text, refusesOne: isPlain && comparator === '!=' && left.isName && right.isName };
  const set = (value: Exact): void => {
    last.value = value;
  };
  function* suggest(refused: Value): Iterable<Value> {
    for (const comparison of comparisons)
      yield* solutionsOf(comparison, { set, bounds: last.bounds, places: last.places }, refused);
  }
  return { holds, text, suggest };
}

function requireListsLast({ variables, looks }: Test, last: Variable, scope: Scope, at: number): void {
  for (const { name, isList, list } of variables) {
    if (!isList || list === scope.nearestLoop) continue;
    const isLast = list === last.list && scope.holds(last) && variables.includes(last);
    if (!isLast || looks.some(({ variable }) => variable.list === list))
      throw new NotationFault(
        `${name} is a list, so it must be the last field that a condition names, within the same brackets. Otherwise write ${name}[i], min(${name}) or max(${name})`,
        at,
      );
  }
}

/** Returns what is left to check where the condition stands. */
export function compileCondition(item: ConditionItem | EitherItem, scope: Scope): Check {
  const sides: Expression[] = (item.kind === 'either' ? item.options.flat() : [item]).flatMap(sidesOf);
  const places = placesOf(sides, scope);
  const test = testOf(item, places);
  const { variables, looks, text } = test;
  const named = [...variables, ...looks.map(({ variable }) => variable)].filter(({ at }) => at >= -0.5);
  if (named.length === 0) throw new NotationFault('this condition names no field', sides[0].at);
  const last = latestOf(named);
  requireListsLast(test, last, scope, sides[0].at);
  const holds = places.forAll(test.holds);
  const check: Check = (io) => io.require(holds(), text);
  if (looks.length > 0 || item.kind === 'either') scope.mayDeadEnd();

  const onLast = looks.filter(({ variable }) => variable === last);
  const isOfWhole = onLast.some(({ kind }) => kind !== 'item');
  const isRunning = scope.isRunning(last);
  if (isOfWhole && isRunning && test.comparisons.some(({ comparator }) => comparator === '=='))
    throw new NotationFault(`write this after the brackets that hold ${last.name}`, sides[0].at);
  if (item.kind === 'condition' && !isRunning && scope.holds(last)) demandRoom(item, test, scope);
  const isNarrowed = item.kind === 'condition' && narrowSum(item, test, scope);

  if (last.list === places.list && places.list && !isOfWhole) {
    last.restrictions.push(restrictionOf(test, last, places.forLatest(test.holds), places.isRegular));
    return places.isRegular ? () => {} : check;
  }
  if (isOfWhole || (onLast.length > 0 && !isRunning && !variables.includes(last))) {
    if (!isNarrowed && !isRunning && !places.list && scope.holds(last)) demand(test, onLast, scope);
    return check;
  }
  if (last.scope !== scope) return check;
  last.restrictions.push(restrictionOf(test, last, holds, onLast.length === 0));
  if (!places.list) prepareItem(test, last, scope);
  return () => {};
}
