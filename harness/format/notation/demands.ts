// How a list is built to meet a condition on its total, its extremes, a count or one of its items.

import { between } from '../random.js';
import { latestOf } from './aggregates.js';
import type { Comparator, Exact } from './arithmetic.js';
import { COMPARISONS, exact, MIRRORED, OPERATIONS } from './arithmetic.js';
import { sidesOf, solutionsOf } from './comparison.js';
import type { Test } from './conditions.js';
import { compileCondition } from './conditions.js';
import type { Formula, Look } from './formula.js';
import type { Mend } from './loop.js';
import type { Scope } from './scope.js';
import type { Sheet } from './sheet.js';
import type { ConditionItem } from './syntax.js';
import { combined, constant, partsOf } from './syntax.js';
import type { Value, Variable } from './variable.js';
import { isWithin } from './variable.js';

const { '+': plus, '-': minus, '*': times, '/': divided, min: lesser, max: greater } = OPERATIONS;
/** How far from a refused result another is sought step by step. */
const NEAR = 100;
/** How often a total is shared out again, since items that reach a bound leave their share to the others. */
const SHARINGS = 3;

function assuming(look: Look, { holds }: Test): (value: Value) => boolean {
  return (value) => {
    look.assumed = value;
    const result = holds();
    look.assumed = undefined;
    return result;
  };
}

/** A result near `now`, and within the bounds, with which the condition would hold. */
function targetOf(look: Look, test: Test, now: Exact, bounds: readonly [Exact, Exact]): Exact | undefined {
  const { places } = look.variable;
  const holds = assuming(look, test);
  const fits = (value: Value): boolean => isWithin(value, bounds) && holds(value);
  const set = (value: Exact): void => {
    look.assumed = value;
  };
  const solutions = test.comparisons.flatMap((each) => [...solutionsOf(each, { set, bounds, places }, now)]);
  look.assumed = undefined;
  for (let gap = 1; gap <= NEAR; gap++) solutions.push(minus(now, gap), plus(now, gap));
  return solutions.find(fits) as Exact | undefined;
}

function mendSum(look: Look, test: Test, sheet: Sheet): void {
  const { variable, random } = sheet;
  const cells = sheet.cells as Exact[];
  const [min, max] = variable.bounds;
  const sum = cells.reduce(plus, 0);
  const total = variable.places ? Number(Number(sum).toFixed(variable.places)) : sum;
  if (assuming(look, test)(total)) return;
  const target = targetOf(look, test, total, [times(min, cells.length), times(max, cells.length)]);
  let lack = minus(target ?? total, total);
  const isEven = random() > 0.4;
  for (let sharing = isEven ? 0 : SHARINGS; sharing <= SHARINGS; sharing++) {
    let left = cells.length;
    for (const place of sheet.places()) {
      if (Math.abs(Number(lack)) < 1e-9) return;
      const share = sharing < SHARINGS ? divided(lack, left--) : lack;
      const value = greater(min, lesser(max, plus(cells[place], share)));
      if (!sheet.allows(place, value)) continue;
      lack = minus(lack, minus(value, cells[place]));
      sheet.put(place, value);
    }
  }
}

function mendExtreme(look: Look, test: Test, sheet: Sheet): void {
  const cells = sheet.cells as Exact[];
  if (cells.length === 0) return;
  const [extreme, bound] = look.kind === 'min' ? [lesser, greater] : [greater, lesser];
  const now = cells.reduce(extreme);
  const holds = assuming(look, test);
  const target = holds(now) ? now : targetOf(look, test, now, sheet.variable.bounds);
  if (target === undefined) return;
  const isInside = (value: Value): boolean => bound(value as Exact, target) === value;
  for (const [place, value] of cells.entries()) if (!isInside(value)) sheet.put(place, target);
  sheet.guards.push((_, value) => isInside(value) || holds(value));
  sheet.keepCount(
    (value) => isInside(value) && holds(value),
    (count) => count > 0,
    [target],
  );
}

/** Values of an item that would do, for a field with too many to try. */
function candidatesFor(look: Look, test: Test, { variable }: Sheet, now: Value): readonly Value[] {
  if (variable.kind !== 'number' || variable.options) return variable.extras;
  const target = targetOf(look, test, now as Exact, variable.bounds);
  return target === undefined ? variable.extras : [target];
}

function mendItem(look: Look, test: Test, sheet: Sheet): void {
  const place = look.place?.() ?? -1;
  if (place < 0 || place >= sheet.cells.length) return;
  const holds = assuming(look, test);
  if (!holds(sheet.cells[place])) sheet.change(place, holds, candidatesFor(look, test, sheet, sheet.cells[place]));
  sheet.guards.push((other, value) => other !== place || holds(value));
}

function mendCount(look: Look, test: Test, sheet: Sheet): void {
  const values: Value[] = (look.operands ?? []).map(({ evaluate }) => evaluate());
  sheet.keepCount((value) => values.includes(value), assuming(look, test), values);
}

const MENDS: Partial<Record<Look['kind'], [Mend['stage'], typeof mendSum]>> = {
  item: ['cell', mendItem],
  count: ['count', mendCount],
  min: ['count', mendExtreme],
  max: ['count', mendExtreme],
  sum: ['total', mendSum],
};

/** `looks` are those at the last list that the condition names. Each is mended in turn until the condition holds. */
export function demand(test: Test, looks: readonly Look[], scope: Scope): void {
  for (const look of looks.toReversed()) {
    const { variable, term, kind } = look;
    const [stage, run] = MENDS[kind] ?? [];
    const isOfItems = !term || term.isName;
    if (stage && run && isOfItems)
      scope.listOf(variable)?.mend({ stage, variables: [variable], run: (sheet) => run(look, test, sheet) });
  }
}

/** The sum or the count that is one whole side of a condition, with the comparator as seen from there. */
function totalIn(item: ConditionItem, { comparisons: [{ left, right }] }: Test) {
  const sides = sidesOf(item);
  const side = sides.findIndex((each) => each.kind === 'call' && (each.name === 'sum' || each.name === 'count'));
  if (side < 0) return undefined;
  const [total, bound]: Formula[] = side === 0 ? [left, right] : [right, left];
  const comparator: Comparator = side === 0 ? item.comparator : MIRRORED[item.comparator];
  return { total, look: total.looks[0], comparator, bound, call: sides[side], other: sides[1 - side] };
}

/** A total that must reach k needs enough items, which narrows the length or k, whichever comes later. */
export function demandRoom(item: ConditionItem, test: Test, scope: Scope): void {
  const { look, comparator, bound, other } = totalIn(item, test) ?? {};
  const length = look && scope.listOf(look.variable)?.statedLength;
  if (!look || !length || !other || !bound || bound.looks.length > 0) return;
  const [least, most] = look.term?.span ?? [0, 1];
  const sides: [Comparator, number, boolean][] = [
    ['>=', most, comparator === '==' || comparator?.[0] === '>'],
    ['<=', least, comparator === '=='],
  ];
  const isKnown = partsOf(length).every((part) => part.kind !== 'name' || scope.has(part.name));
  const isNamed = [length, other].flatMap(partsOf).some(({ kind }) => kind === 'name');
  const isEarlier = bound.variables.every(({ at }) => at < look.variable.at);
  for (const [sign, each, applies] of isKnown && isNamed && isEarlier ? sides : []) {
    if (!applies || !Number.isSafeInteger(each)) continue;
    const left = combined(length, '*', constant(exact(BigInt(each)), length.at));
    compileCondition({ kind: 'condition', isSum: false, left, comparator: sign, right: other, text: item.text }, scope);
  }
}

/** An upper bound on a sum of terms that are never negative narrows each term as it comes. Says whether it does. */
export function narrowSum(item: ConditionItem, test: Test, scope: Scope): boolean {
  const { total, look, comparator, bound, call } = totalIn(item, test) ?? {};
  const term = look?.term;
  if (!total || !look || !term || !comparator || !bound || !call || !scope.holds(look.variable)) return false;
  const summed = term.variables.filter(({ list }) => list === look.variable.list);
  const canNarrow =
    comparator.startsWith('<') &&
    [term, ...summed].every(({ span }) => span[0] >= 0) &&
    !partsOf(call).some((part) => part.kind === 'operation' && ['-', '/', '%', 'gcd'].includes(part.operator)) &&
    [...bound.variables, ...bound.looks.map(({ variable }) => variable)].every(({ at }) =>
      summed.every((each) => at < each.at),
    );
  const compare = COMPARISONS[comparator];
  for (const variable of canNarrow ? summed : []) {
    const later = summed.filter(({ at }) => at > variable.at);
    // Room is left for the least values of the fields and the items that follow.
    const holds = (): boolean => {
      for (const other of later) other.value = other.span[0];
      const rest = variable.scope.loop || variable.isList ? times(term.span[0], variable.list?.left ?? 0) : 0;
      return compare(plus(plus(total.evaluate(), term.evaluate()), rest), bound.evaluate());
    };
    variable.restrictions.push({ holds, isMonotone: true, text: test.text });
  }
  return canNarrow;
}

/** For g[x][y]==0 with x and y after the grid: some cell must do, and x must be a row that has one. */
export function prepareItem(test: Test, last: Variable, scope: Scope): void {
  const [look, ...others] = test.looks;
  if (look?.kind !== 'item' || others.length > 0 || scope.isRunning(look.variable)) return;
  const { variable, operands = [] } = look;
  const later = [...new Set(test.variables.filter(({ at }) => at > variable.at))];
  const indices = operands.flatMap(({ variables }) => variables);
  const isOnlyIndex = (each: Variable): boolean =>
    test.variables.filter((other) => other === each).length === indices.filter((other) => other === each).length;
  if (!later.every(isOnlyIndex)) return;
  const holds = assuming(look, test);
  scope.listOf(variable)?.mend({
    stage: 'count',
    variables: [variable],
    run(sheet) {
      const some = sheet.cells[between(sheet.random, 0, sheet.cells.length - 1)];
      if (some !== undefined) sheet.keepCount(holds, (count) => count > 0, candidatesFor(look, test, sheet, some));
    },
  });
  if (later.length !== 2) return;
  const first = latestOf(later.filter((each) => each !== last));
  if (first.scope !== scope) return;
  let known = { items: variable.items, rows: new Map<Value, boolean>() };
  const hasCell = (): boolean => {
    const { length, columns = 1 } = variable.list ?? { length: 0 };
    const most = Math.min(last.span[1], last.span[0] + Math.max(columns, length / columns) + 1);
    for (let value = last.span[0]; value <= most; value++) {
      last.value = value;
      if (test.holds()) return true;
    }
    return false;
  };
  first.restrictions.push({
    text: test.text,
    holds() {
      if (known.items !== variable.items) known = { items: variable.items, rows: new Map() };
      if (!known.rows.has(first.value)) known.rows.set(first.value, hasCell());
      return known.rows.get(first.value) as boolean;
    },
  });
}
