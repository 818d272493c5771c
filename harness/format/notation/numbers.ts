// Asks for one number of a notation, within its bounds and its restrictions.

import type { NumberRule, Source } from '../source.js';
import { HIGH_PART, HIGH_UNIT } from '../tape.js';
import type { Exact } from './arithmetic.js';
import { edgeOf, exact, isFiniteValue, OPERATIONS } from './arithmetic.js';
import { boundOf, isFixed } from './formula.js';
import { askLegal, numbersNear } from './nearby.js';
import type { Scope } from './scope.js';
import { longNumberSpelling } from './spellings.js';
import type { NumbersDomain } from './syntax.js';
import { NotationFault } from './syntax.js';
import { isWithin, Variable } from './variable.js';

export type Ask<T = unknown> = (io: Source) => T;

/** The widest bound that `io.bigint` takes. A wider number is asked for digit by digit. */
const WIDEST = 9e30;
const SHORT_REACH = 64;
const { '+': plus, '-': minus, min: lesser, max: greater } = OPERATIONS;

/** A decimal is asked for as a whole number of steps, each being one of its last digit. */
const valueAt = ({ places }: Variable, steps: Exact): Exact => (places ? Number(steps) / 10 ** places : steps);

/** The steps of a lower bound if `toward` is 1, and of an upper bound if it is -1. */
function stepsOf({ places }: Variable, bound: Exact, toward: 1 | -1): Exact {
  if (places === 0 && (typeof bound === 'bigint' || Number.isInteger(bound))) return bound;
  const scaled = Number(bound) * 10 ** places;
  const nearest = Math.round(scaled);
  return (scaled - nearest) * toward > Math.abs(scaled) * 1e-15 + 1e-9 ? nearest + toward : nearest;
}

/** The part of some steps in which the variable's monotone restrictions hold. */
export function narrowed(variable: Variable, least: Exact, most: Exact): [Exact, Exact] {
  let [min, max] = [least, most];
  variable.isPending = true;
  variable.hasNoValue = false;
  for (const restriction of variable.restrictions) {
    if (!restriction.isMonotone || min > max) continue;
    const holds = (steps: Exact): boolean => {
      variable.value = valueAt(variable, steps);
      return restriction.holds();
    };
    const atMin = holds(min);
    if (atMin === holds(max)) {
      variable.hasNoValue ||= !atMin;
      continue;
    }
    let [low, high] = [min, max];
    const pivot = restriction.pivot?.() ?? Number.NaN;
    for (const side of isFiniteValue(pivot) ? [-1, 1] : []) {
      const probe = plus(stepsOf(variable, pivot, 1), side);
      if (probe <= low || probe >= high) continue;
      if (holds(probe) === atMin) low = probe;
      else high = probe;
    }
    if (atMin) max = edgeOf(holds, low, high);
    else min = edgeOf(holds, high, low);
  }
  return [min, max];
}

/** What narrowing leaves to be checked value by value. */
export function ruleOf(variable: Variable, distinct?: Set<number>, width?: number): NumberRule | undefined {
  const { restrictions, extras, places } = variable;
  if (extras.length === 0 && restrictions.every(({ isMonotone }) => isMonotone))
    return distinct || width ? { distinct, width } : undefined;
  const isOwn = (value: Exact): boolean => extras.length === 0 || variable.states(value) || extras.includes(value);
  const isExhaustive = restrictions.some((each) => each.isExhaustive);
  const rule = {
    distinct,
    width,
    avoid: variable.avoid?.(),
    get reach(): number | undefined {
      return isExhaustive || variable.hasNoValue ? SHORT_REACH : undefined;
    },
    because: undefined as string | undefined,
    where(steps: number): boolean {
      const value = valueAt(variable, steps);
      rule.because = isOwn(value)
        ? variable.refusalOf(value)?.text
        : `it must be from ${variable.bounds.join(' to ')}, or ${extras.join(' or ')}`;
      return rule.because === undefined;
    },
    fallback(steps: number): number | undefined {
      const [min, max] = variable.bounds.map(Number);
      if (!isOwn(valueAt(variable, steps))) return min + (Math.abs(steps) % (max - min + 1));
      const value = variable.suggested(valueAt(variable, steps), (each) => variable.states(each));
      return value === undefined ? undefined : Math.round(Number(value) * 10 ** places);
    },
  };
  return rule;
}

/** For a number that may pass 2^53. */
function compileWide(variable: Variable): (io: Source, min: Exact, max: Exact) => Exact {
  const { name, span } = variable;
  const isLong = Math.max(...span.map(Math.abs)) > WIDEST;
  let given: { min: Exact; max: Exact } | undefined;
  let [least, most] = [0n, 0n];
  let spelling = longNumberSpelling(name, least, most);
  variable.spell = (value, wish) => {
    const whole = BigInt(value);
    const parts = [
      { field: name + HIGH_PART, value: Number(whole / HIGH_UNIT) },
      { field: name, value: Number(whole % HIGH_UNIT) },
    ];
    for (const part of isLong ? spelling.wishesFor(String(whole)) : parts) wish(part.field, part.value);
  };
  return (io, min, max) => {
    if (min !== given?.min || max !== given.max) {
      given = { min, max };
      [least, most] = [BigInt(min), BigInt(max)];
      if (isLong) spelling = longNumberSpelling(name, least, most);
    }
    const ask = (): Exact => exact(isLong ? BigInt(io.spelled(name, spelling)) : io.bigint(name, least, most));
    return askLegal(io, variable, ask, (value) => isWithin(value, [min, max]), numbersNear);
  };
}

/** `scope` is the one in which its bounds are read, and `owner` the one in which the field stands. */
export function compileNumber(
  name: string,
  at: number,
  domain: NumbersDomain,
  scope: Scope,
  owner: Scope = scope,
): [Variable, Ask<Exact>] {
  const [lower, upper] = [boundOf(domain.min, scope), boundOf(domain.max, scope)];
  const variable = new Variable(name, [lower.span[0], upper.span[1]], at, owner);
  const named = [...lower.variables, ...upper.variables];
  const places = Math.max(lower.places, upper.places) || Math.max(0, ...named.map((each) => each.places));
  const loop = scope.nearestLoop;
  variable.places = places;
  variable.list = loop;
  if (variable.span[0] > variable.span[1])
    throw new NotationFault(`the lower bound of ${name} is above its upper bound`, domain.min.at);
  if (places > 0 && Math.max(...variable.span.map(Math.abs)) * 10 ** places > Number.MAX_SAFE_INTEGER)
    throw new NotationFault(
      `${name} has too many digits for a decimal. Write it as a pattern, as in ${name}:/[1-9][0-9]{0,17}\\.[0-9]/`,
      domain.max.at,
    );
  if (domain.width && (places > 0 || variable.span[1] >= Math.min(10 ** domain.width, Number.MAX_SAFE_INTEGER)))
    throw new NotationFault(
      `zeros before a bound fix the number of digits, so write it as in 00..23, or leave them out`,
      domain.min.at,
    );
  let distinct: Set<number> | undefined;
  let previous: Exact | undefined;
  loop?.resets.push(() => {
    distinct = variable.isDistinct && !variable.order && !variable.isWide ? new Set() : undefined;
    previous = undefined;
  });
  // Items that must differ leave room for those that follow, unless the bounds move with the items.
  const leavesRoom =
    scope.loop &&
    [lower, upper].every(({ looks }) => looks.length === 0) &&
    named.every((each) => each.list !== loop && each.at >= 0);
  const askWide = variable.isWide ? compileWide(variable) : undefined;
  const askWithin = (io: Source, min: Exact, max: Exact): Exact => {
    if (askWide) return askWide(io, min, max);
    const rule = ruleOf(variable, distinct, domain.width);
    if (places > 0)
      return io.decimal(name, Number(valueAt(variable, min)), Number(valueAt(variable, max)), places, rule);
    if (variable.isCount) {
      variable.count = io.count(name, min as number, max as number, rule);
      return variable.count.value;
    }
    return variable.order === 'sorted' && !rule
      ? io.ascending(name, min as number, max as number, loop?.left ?? 0)
      : io.int(name, min as number, max as number, rule);
  };
  const setPrevious = (steps: Exact): void => {
    const before = previous;
    if (scope.journal.isOpen)
      scope.journal.record(() => {
        previous = before;
      });
    previous = steps;
  };
  const askUnderRules = (io: Source, least: Exact, most: Exact): Exact => {
    let min = least;
    let max = most;
    for (const extra of variable.extras) {
      min = lesser(min, extra as Exact);
      max = greater(max, extra as Exact);
    }
    min = stepsOf(variable, min, 1);
    max = stepsOf(variable, max, -1);
    const { order } = variable;
    if (order) {
      const step = variable.isDistinct ? 1 : 0;
      const room = leavesRoom ? step * (loop?.left ?? 0) : 0;
      if (order === 'sorted') {
        if (previous !== undefined) min = greater(min, plus(previous, step));
        max = minus(max, room);
      } else if (order === 'descending') {
        min = plus(min, room);
        if (previous !== undefined) max = lesser(max, minus(previous, step));
      }
    }
    if (variable.restrictions.length > 0) [min, max] = narrowed(variable, min, max);
    if (min > max) io.require(false, `no value is left for ${name}`);
    variable.room = Number(max) - Number(min) + 1;
    const value = askWithin(io, min, max);
    if (order) setPrevious(stepsOf(variable, value, 1));
    variable.settle(io, value);
    return askWide ? BigInt(value) : value;
  };
  // A call of `evaluate` is slow, since it has so many targets, and most bounds are fixed.
  const fixedMin = isFixed(lower) ? lower.evaluate() : undefined;
  const fixedMax = isFixed(upper) ? upper.evaluate() : undefined;
  const isWhole = places === 0 && !askWide && !domain.width;
  return [
    variable,
    (io) => {
      const min = fixedMin ?? lower.evaluate();
      const max = fixedMax ?? upper.evaluate();
      if (min > max || !isFiniteValue(min) || !isFiniteValue(max))
        io.require(false, `${name} has no value from ${min} to ${max}`);
      if (variable.bounds[0] !== min || variable.bounds[1] !== max) variable.bounds = [min, max];
      // Nearly all the values of a large case have bounds and no other rule.
      if (!isWhole || distinct || !variable.isFree || !Number.isInteger(min) || !Number.isInteger(max))
        return askUnderRules(io, min, max);
      variable.room = (max as number) - (min as number) + 1;
      const value = io.int(name, min as number, max as number);
      variable.take(value);
      return value;
    },
  ];
}
