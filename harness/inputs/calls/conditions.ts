// The comparisons that a validator requires, as conditions of the notation. Each side is fitted to the values so far.

import { groupBy } from '../../base/collections.js';
import { numberOf, termOf } from './domains.js';
import { fit, isConstant, type Known } from './fit.js';
import { KIND } from './layout.js';
import { tallyConditionsOf } from './tallies.js';
import type { Call, Comparison, Trace } from './trace.js';

/** Stands in a condition for the number of rounds so far, of the repeat that holds a field. */
export const ROUNDS_OF = 'rounds';

const TOTAL = new RegExp(`^(sum|${ROUNDS_OF})\\(`);
const FEWEST_SIGHTINGS = 5;
const MOST_SIGHTINGS = 300;
/** A comparison that follows a smaller share of a field's values is made only in some cases, and is no rule. */
const ALWAYS = 0.85;
const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

interface Sighting extends Comparison {
  readonly known: Known;
  /** The names of `known`, the latest first. */
  readonly names: readonly string[];
  /** The bounds within which each of the latest integers was read. */
  readonly bounds: ReadonlyMap<string, readonly bigint[]>;
}

/** The latest value of each field, and its sums over the list that it stands in. */
class Totals {
  readonly values = new Map<string, bigint>();
  readonly sums = new Map<string, bigint>();
  private readonly bounds = new Map<string, readonly bigint[]>();
  private previous: [term: string, value: bigint] | undefined;

  add(call: Call, field: string, value: bigint): void {
    const term = termOf(field, call);
    const { place = 1 } = call.role;
    const note = (all: Map<string, bigint>, name: string, number: bigint): void => {
      all.delete(name);
      all.set(name, number);
    };
    const add = (name: string, amount: bigint): void =>
      note(this.sums, name, (place > 1 ? (this.sums.get(name) ?? 0n) : 0n) + amount);
    if (this.previous && this.previous[0] !== term) add(`sum(${this.previous[0]}*${term})`, this.previous[1] * value);
    add(`sum(${term})`, value);
    note(this.sums, `${ROUNDS_OF}(${field})`, BigInt(place));
    note(this.values, term, value);
    if (call.asked.kind === 'integer') this.bounds.set(term, [call.asked.min, call.asked.max]);
    this.previous = [term, value];
  }

  get now(): Omit<Sighting, keyof Comparison> {
    return {
      known: Object.fromEntries([...this.values, ...this.sums]),
      names: [...[...this.values.keys()].reverse(), ...[...this.sums.keys()].reverse()],
      bounds: new Map(this.bounds),
    };
  }
}

/** Whether a field's own bounds make a comparison hold, as they do for the index that a library asserts. */
function isImplied(sightings: readonly Sighting[], side: number, name: string): boolean {
  return sightings.every(({ comparator, sides, bounds }) =>
    bounds.get(name)?.every((bound) => {
      const [left, right] = sides.with(side, bound) as bigint[];
      return left === right
        ? comparator.endsWith('=') && comparator !== '!='
        : comparator[0] === (left < right ? '<' : '>');
    }),
  );
}

/** A number goes to the right, and `<` a number becomes `<=`, as in a bound. */
function conditionOf(left: string, comparator: string, right: string): string {
  if (isConstant(left)) return conditionOf(right, MIRRORED[comparator] ?? comparator, left);
  const [, term, offset] = /^([\w(*)]+)([+-]\d+)$/.exec(left) ?? [];
  if (!isConstant(right)) return left + comparator + right;
  if (term) return conditionOf(term, comparator, String(BigInt(right) - BigInt(offset)));
  if (comparator === '<') return `${left}<=${BigInt(right) - 1n}`;
  return comparator === '>' ? `${left}>=${BigInt(right) + 1n}` : left + comparator + right;
}

function fitted(sightings: readonly Sighting[]): string | undefined {
  const { names } = sightings[0];
  const [left, right] = [0, 1].map((side) => {
    const points = sightings.map(({ known, sides }) => ({ known, value: sides[side] as bigint }));
    // The sum of a lone value is that value.
    return (
      fit(
        points,
        names.filter((name) => !TOTAL.test(name)),
      ) ?? fit(points, names)
    );
  });
  if (!left || !right || (isConstant(left) && isConstant(right))) return undefined;
  if (isImplied(sightings, 0, left) || isImplied(sightings, 1, right)) return undefined;
  return conditionOf(left, sightings[0].comparator, right);
}

/** The layout must have given the calls their roles. A condition may still be wrong, and so is tried on legal inputs. */
export function conditionsOf(traces: readonly Trace[]): string[] {
  const seen = new Map<string, { sightings: Sighting[]; count: number; field: string }>();
  /** For each field, its upper bounds with its earlier values added. If those are one number, it bounds the sum. */
  const allowances = new Map<string, { totals: Set<bigint>; bounds: Set<bigint> }>();
  for (const { calls } of traces) {
    const totals = new Totals();
    for (const call of calls) {
      const { field } = call.role;
      const value = numberOf(call);
      if (field === undefined || field === KIND) continue;
      if (value !== undefined) totals.add(call, field, value);
      if (call.asked.kind === 'integer') {
        const allowance = allowances.get(field) ?? { totals: new Set(), bounds: new Set() };
        allowance.totals.add(call.asked.max + (totals.sums.get(`sum(${field})`) as bigint) - (value as bigint));
        allowance.bounds.add(call.asked.max);
        allowances.set(field, allowance);
      }
      for (const [id, all] of groupBy(call.comparisons, ({ id }) => id)) {
        // A list may be checked after it is read, and then the last comparison is that of the latest value.
        const comparison = all[all.length - 1];
        if (comparison.sides[0] === undefined || comparison.sides[1] === undefined) continue;
        const group = seen.get(`${id} ${field}`) ?? { sightings: [], count: 0, field };
        seen.set(`${id} ${field}`, group);
        group.count += all.length;
        if (group.sightings.length < MOST_SIGHTINGS) group.sightings.push({ ...comparison, ...totals.now });
      }
    }
  }
  const ends = traces.flatMap(({ calls, isCut }) => (isCut ? calls.slice(0, -1) : calls));
  const values = groupBy(ends, ({ role }) => role.field);
  const compared = [...seen.values()].flatMap(({ sightings, count, field }) => {
    const condition = sightings.length >= FEWEST_SIGHTINGS && fitted(sightings);
    if (!condition) return [];
    // One that follows a list, and says nothing of the list's field, is made once for the whole list.
    const isOnEach = new RegExp(`(?<!sum\\(|\\w)${field}\\b`).test(condition) && !condition.includes('sum(');
    return isOnEach && count < ALWAYS * (values.get(field)?.length ?? 0) ? [] : [condition];
  });
  const sums = [...allowances].flatMap(([field, { totals, bounds }]) =>
    totals.size === 1 && bounds.size > 1 ? [`sum(${field})<=${[...totals][0]}`] : [],
  );
  return [...new Set([...compared, ...sums, ...tallyConditionsOf(traces)])];
}
