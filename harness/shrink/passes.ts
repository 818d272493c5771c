// A pass lists sites, and a site yields edits, boldest first. After a success the same site is tried again.
// No pass needs to know what is legal: replaying takes care of that.

import { groupBy } from '../base/collections.js';
import { clamp, type Edit, type Entry, type Tape } from '../format/tape.js';
import { changeable, familiesOf, fieldsOf, longestOf, simplest, withoutItems, withValues } from './edits.js';
import { deleteRowAndColumn, packCells } from './grids.js';

export { familiesOf, fieldsOf, longestOf, simplest, withoutItems, withValues };

export type Site = () => Iterable<Edit>;
export type Pass = (tape: Tape) => Site[];

/** Above this many entries, values are changed field by field rather than one by one. */
const ONE_BY_ONE = 400;
/** Above this many, pairs of entries are too many to try. */
const IN_PAIRS = 40;
const MOST_PLACES = 48;
const RARE_VALUE_GAP = 30;

/** At how many places to try a kind of edit. Each try on a long input is costly. */
const placesFor = ({ entries }: Tape): number => clamp(Math.floor(20_000 / entries.length), 2, MOST_PLACES);

const deleting =
  (hasty: boolean): Pass =>
  (tape) =>
    familiesOf(tape).flatMap((family) => {
      const length = longestOf(family);
      const count = tape.entries[family[0].count];
      const hasLabels = tape.entries.some((entry) => entry.max === count.value && entry !== count);
      // Below its least count, replaying would only fill the list up again with the simplest items.
      const spare = Math.min(length, count.value - count.min);
      const sizes = spare > 0 ? [spare] : [];
      for (let size = 2 ** Math.floor(Math.log2(spare - 1)); size >= Math.max(1, hasty ? length / 40 : 1); size /= 2)
        sizes.push(size);
      return sizes.map(
        (size): Site =>
          function* () {
            // Near the start of shrinking, the few items that matter may lie in any chunk.
            const chunks = length / size;
            const step =
              size *
              (chunks <= (hasty ? 4 : 8) || (!hasty && length <= ONE_BY_ONE / 4)
                ? 1
                : Math.ceil(chunks / (hasty ? 2 : placesFor(tape))));
            for (let end = length; end > 0; end -= step) {
              const from = Math.max(0, end - size);
              yield withoutItems(tape, family, from, size);
              if (hasLabels) yield withoutItems(tape, family, from, size, true);
            }
          },
      );
    });

export const deleteItems = deleting(false);

/** Takes a long input most of the way down in few runs. */
export const HASTY_PASSES: readonly Pass[] = [deleting(true)];

/** How far to lower a value: to fewer digits, to within a few percent, or as far as it goes. */
export type Precision = 'digits' | 'rough' | 'exact';

/** Values nearer the simplest one: the first few, those with fewer digits, then ever smaller steps down. */
function* lowerThan(entry: Entry, precision: Precision, cheap: boolean): Iterable<number> {
  if (entry.options) return yield* entry.options.slice(0, 8).filter((option) => option !== entry.value);
  const origin = simplest(entry);
  const distance = Math.abs(entry.value - origin);
  const sign = Math.sign(entry.value - origin);
  const thorough = precision === 'exact' && cheap;
  for (let near = 0; near < Math.min(distance, thorough ? 10 : 1); near++) yield origin + sign * near;
  if (entry.value < 0 && -entry.value <= entry.max) yield -entry.value;
  for (let nines = 9; nines < Math.abs(entry.value); nines = nines * 10 + 9) yield sign * nines;
  const leastStep = { digits: Infinity, rough: Math.max(1, distance / 40), exact: 1 }[precision];
  for (let step = Math.floor(distance / 2); step >= leastStep; step = Math.floor(step / 2))
    yield entry.value - sign * step;
  // A value that counts only modulo something small.
  for (let modulus = 10; thorough && modulus < Math.min(distance, 40); modulus++)
    yield origin + sign * (distance % modulus);
  // A validator may allow only rare values, such as primes, and cannot name the nearest.
  for (let nines = 99; thorough && nines < Math.abs(entry.value); nines = nines * 10 + 9)
    for (let below = 1; below <= RARE_VALUE_GAP; below++) yield sign * (nines - below);
}

const lowerTogether = ({ entries }: Tape, group: readonly number[], precision: Precision = 'exact'): Site =>
  function* () {
    for (const value of lowerThan(entries[group[0]], precision, entries.length <= ONE_BY_ONE))
      yield withValues(
        entries,
        group.map((at) => [at, value]),
      );
  };

export const lowerEach =
  (precision: Precision): Pass =>
  (tape) => {
    const fields = fieldsOf(tape).filter((field) => tape.entries.length <= ONE_BY_ONE || field.length <= 4);
    return fields
      .flat()
      .sort((a, b) => a - b)
      .map((at) => lowerTogether(tape, [at], precision));
  };

export const lowerEqualValues: Pass = (tape) => {
  const groups = [...groupBy(changeable(tape), (at) => tape.entries[at].value).values()];
  const shared = groups.filter((group) => group.length > 1).sort((a, b) => b.length - a.length);
  return shared.slice(0, placesFor(tape)).map((group) => lowerTogether(tape, group));
};

/** Keeps the order and the ties of some values, and nothing else about them. */
function ranked(entries: readonly Entry[], group: readonly number[]): Edit {
  const values = [...new Set(group.map((at) => entries[at].value))].sort((a, b) => a - b);
  const ranks = new Map(values.map((value, rank) => [value, rank]));
  return withValues(
    entries,
    group.map((at) => [at, simplest(entries[at]) + (ranks.get(entries[at].value) ?? 0)]),
  );
}

export const lowerFields: Pass = (tape) => {
  const { entries } = tape;
  const numbers = [...entries.keys()].filter((at) => entries[at].kind === 'int');
  const alike = [...groupBy(numbers, (at) => `${entries[at].min} ${entries[at].max}`).values()];
  const groups = [...fieldsOf(tape), ...alike.slice(0, 8)].filter((group) => group.length > 1);
  return groups.map(
    (group): Site =>
      function* () {
        const mapped = (change: (entry: Entry) => number): Edit =>
          withValues(
            entries,
            group.map((at) => [at, change(entries[at])]),
          );
        yield mapped(simplest);
        if (entries[group[0]].kind !== 'int') return;
        yield ranked(entries, group);
        for (const divisor of [1000, 10, 2]) yield mapped(({ value }) => value / divisor);
        const largest = group.reduce((most, at) => Math.max(most, Math.abs(entries[at].value)), 0);
        for (let step = Math.ceil(largest / 4); step >= 1; step = Math.floor(step / 2))
          yield mapped(({ value }) => value - step * Math.sign(value));
      },
  );
};

export const swapItems: Pass = ({ entries, lists }) =>
  (entries.length > ONE_BY_ONE ? [] : lists).map(
    ({ starts }): Site =>
      function* () {
        for (let at = 0; at + 2 < starts.length; at++) {
          const [first, second, end] = starts.slice(at, at + 3);
          yield [
            ...entries.slice(0, first),
            ...entries.slice(second, end),
            ...entries.slice(first, second),
            ...entries.slice(end),
          ];
        }
      },
  );

/** Lowers two values at once, or moves an amount from one to another. */
export const changePairs: Pass = ({ entries }) => {
  const numbers = [...entries.keys()].filter((at) => entries[at].kind === 'int');
  return (entries.length > IN_PAIRS ? [] : numbers).map(
    (first): Site =>
      function* () {
        const { value } = entries[first];
        const spare = value - simplest(entries[first]);
        const amounts = new Set([spare]);
        for (let part = Math.trunc(spare / 2); part !== 0; part = Math.trunc(part / 4)) amounts.add(part);
        amounts.add(Math.sign(spare) * 2).add(Math.sign(spare));
        for (const second of spare === 0 ? [] : numbers.filter((at) => at !== first)) {
          for (const amount of amounts) {
            for (const sign of [-1, 1]) {
              yield withValues(entries, [
                [first, value - amount],
                [second, entries[second].value + sign * amount],
              ]);
            }
          }
        }
      },
  );
};

export const PASSES: readonly Pass[] = [
  deleteItems,
  deleteRowAndColumn,
  lowerFields,
  lowerEach('exact'),
  lowerEqualValues,
  swapItems,
  changePairs,
  packCells,
];

/** For when a run costs much: only what makes an input shorter. */
export const COARSE_PASSES: readonly Pass[] = [deleteItems, lowerFields, lowerEach('digits')];

/** A long list may be long only because of a size before it, so sizes are lowered though that saves no byte. */
export const LONG_PASSES: readonly Pass[] = [deleting(true), lowerEach('rough'), deleteItems, lowerFields];

export function* editsOf(passes: readonly Pass[], tape: Tape): Iterable<Edit> {
  for (const pass of passes) for (const site of pass(tape)) yield* site();
}
