import { between, pick, type Stream } from '../random.js';
import { placesFrom } from '../schedule.js';
import { clamp } from '../tape.js';
import type { Order } from './syntax.js';
import type { Value, Variable } from './variable.js';

/** How many numbers of a wide range are tried for a cell, and how many other cells' values before them. */
const MOST_CANDIDATES = 32;
const BORROWED = 3;

export type Members = (value: Value) => boolean;

/** How many cells may hold some values. */
interface Quota {
  readonly has: Members;
  readonly least: number;
  readonly most: number;
  now: number;
}

export const compareValues = (a: Value, b: Value): number => (a < b ? -1 : Number(a > b));

/** The sketch of one field's items while rules mend it. It remembers what each rule needs, so that none undoes another. */
export class Sheet {
  /** The variable's own items, so that conditions see each change. */
  readonly cells: Value[];
  readonly columns: number;
  /** Whether a cell and its mirror image change together. */
  isSymmetric = false;
  /** Each says whether a cell may hold a value. */
  readonly guards: ((place: number, value: Value) => boolean)[] = [];
  private readonly quotas: Quota[] = [];
  /** The values that the field states, or the simplest of them. */
  private readonly plain: readonly Value[];

  constructor(
    readonly variable: Variable,
    readonly random: Stream,
  ) {
    const { options, bounds, items, list } = variable;
    this.cells = items;
    this.columns = list?.columns ?? items.length;
    const [min, max] = bounds.map(Number);
    const first = clamp(0, min, Math.max(min, max - MOST_CANDIDATES + 1));
    this.plain = (options ?? placesFrom(first, clamp(max - first + 1, 0, MOST_CANDIDATES))).filter((value) =>
      variable.states(value),
    );
  }

  mirrorOf(place: number): number {
    return this.isSymmetric ? (place % this.columns) * this.columns + Math.floor(place / this.columns) : place;
  }

  allows(place: number, value: Value): boolean {
    const [mirror, old] = [this.mirrorOf(place), this.cells[place]];
    const cells = mirror === place ? 1 : 2;
    for (const guard of this.guards) if (!guard(place, value) || !guard(mirror, value)) return false;
    for (const { has, least, most, now } of this.quotas) {
      const change = cells * (Number(has(value)) - Number(has(old)));
      if ((change > 0 && now + change > most) || (change < 0 && now + change < least)) return false;
    }
    return true;
  }

  put(place: number, value: Value): void {
    const { cells } = this;
    const mirror = this.mirrorOf(place);
    for (const quota of this.quotas)
      quota.now += (mirror === place ? 1 : 2) * (Number(quota.has(value)) - Number(quota.has(cells[place])));
    cells[place] = cells[mirror] = value;
  }

  /** A wanted value that a cell may hold: one like those of other cells, or else the plainest, or else one of `others`. */
  valueFor(place: number, isWanted: Members, others: readonly Value[] = []): Value | undefined {
    const fits = (value: Value): boolean => isWanted(value) && this.allows(place, value);
    for (let tries = 0; tries < BORROWED && this.random() > 0.1; tries++) {
      const value = pick(this.random, tries === 0 ? this.cells : this.plain);
      if (value !== undefined && this.variable.states(value) && fits(value)) return value;
    }
    return this.plain.find(fits) ?? others.find(fits);
  }

  /** Gives a cell a wanted value, if it may hold one. */
  change(place: number, isWanted: Members, others?: readonly Value[]): void {
    const value = this.valueFor(place, isWanted, others);
    if (value === undefined) return;
    // Among distinct items, the one that has the value gets the old one in return.
    const holder = this.variable.isDistinct ? this.cells.indexOf(value) : -1;
    if (holder >= 0) this.put(holder, this.cells[place]);
    this.put(place, value);
  }

  /** Every place once. The corners come first now and then, since the longest ways lead from one to another. */
  *places(): Iterable<number> {
    const { length } = this.cells;
    const roll = this.random();
    const order = new Int32Array(length);
    for (let at = 0; at < length; at++) order[at] = roll < 0.15 ? length - 1 - at : at;
    for (let at = 0; at < length; at++) {
      const other = roll < 0.3 ? at : between(this.random, at, length - 1);
      yield order[other];
      order[other] = order[at];
    }
  }

  /** Brings the number of cells with some values to one that `holds`, and keeps it there. `values` are among them. */
  keepCount(has: Members, holds: (count: number) => boolean, values: readonly Value[]): void {
    const { cells, random } = this;
    let now = 0;
    for (const value of cells) if (has(value)) now++;
    const isLegal = (count: number): boolean => count >= 0 && count <= cells.length && holds(count);
    let gap = 0;
    while (!isLegal(now - gap) && !isLegal(now + gap)) if (++gap > cells.length) return;
    const nearest = isLegal(now - gap) ? now - gap : now + gap;
    let [least, most] = [nearest, nearest];
    while (isLegal(least - 1)) least--;
    while (isLegal(most + 1)) most++;
    const quota = { has, least, most, now };
    this.quotas.push(quota);
    if (gap === 0) return;
    const target = nearest < now && random() > 0.5 ? between(random, least, most) : nearest;
    const isShort = now < target;
    const isWanted = (value: Value): boolean => has(value) === isShort;
    for (const place of this.places()) {
      if (isShort ? quota.now >= target : quota.now <= target) break;
      if (!isWanted(cells[place])) this.change(place, isWanted, values);
    }
  }

  sort(order: Order): void {
    this.cells.sort(compareValues);
    if (order === 'descending') this.cells.reverse();
  }
}
