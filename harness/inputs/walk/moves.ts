// Changes to a legal input that often leave it legal.

import { between, logUniform, pick, type Stream } from '../../format/random.js';
import type { Edit, Entry, List, Tape } from '../../format/tape.js';
import { withOtherValues } from '../../shrink/mutate.js';
import { familiesOf, fieldsOf, longestOf, simplest, withoutItems, withValues } from '../../shrink/passes.js';

/** `others` are legal inputs to take parts from. A move gives nothing for a tape that it does not apply to. */
export type Move = (random: Stream, tape: Tape, others: readonly Tape[]) => Edit | undefined;

const isNumber = ({ kind }: Entry): boolean => kind === 'int';

function newValue(random: Stream, entry: Entry): number {
  const { options, value, min, max } = entry;
  if (options) return pick(random, options);
  const roll = random();
  if (roll < 0.35) return value + pick(random, [-2, -1, -1, 1, 1, 2]);
  if (roll < 0.6) return simplest(entry) + between(random, min < 0 ? -6 : 0, 6);
  if (roll < 0.8) return value + pick(random, [-1, 1]) * logUniform(random, 2 * Math.abs(value) + 8);
  return pick(random, [min, max, between(random, min, max), min + logUniform(random, max - min)]);
}

/** The places of the values of one field. The counts of lists change only with their items. */
function someField(random: Stream, tape: Tape): number[] {
  const counts = new Set(tape.lists.map(({ count }) => count));
  const fields = fieldsOf(tape).map((places) => places.filter((at) => !counts.has(at)));
  // A field is taken as often as it has values.
  return (
    pick(
      random,
      fields.flatMap((places) => places.map(() => places)),
    ) ?? []
  );
}

const inOneField =
  (change: (random: Stream, entries: readonly Entry[], places: number[]) => [number, number][] | false): Move =>
  (random, tape) => {
    const places = someField(random, tape);
    const changes = places.length > 0 && change(random, tape.entries, places);
    return changes ? withValues(tape.entries, changes) : undefined;
  };

const inTwoPlaces = (change: (random: Stream, first: Entry, second: Entry) => [number, number] | false): Move =>
  inOneField((random, entries, places) => {
    const both = [pick(random, places), pick(random, places)];
    const values = both[0] !== both[1] && change(random, entries[both[0]], entries[both[1]]);
    return values && both.map((at, rank) => [at, values[rank]]);
  });

/** One change to every number of a field, or to every number of the input, keeps their order and their ties. */
const throughout =
  (changeOf: (random: Stream, values: readonly number[]) => (value: number) => number): Move =>
  (random, tape) => {
    const { entries } = tape;
    const places = (random() < 0.6 ? someField(random, tape) : [...entries.keys()]).filter((at) =>
      isNumber(entries[at]),
    );
    const change = changeOf(
      random,
      places.map((at) => entries[at].value),
    );
    return places.length > 0
      ? withValues(
          entries,
          places.map((at) => [at, change(entries[at].value)]),
        )
      : undefined;
  };

export const someFamily = (random: Stream, tape: Tape): List[] | undefined => pick(random, familiesOf(tape));

/** The entries of some items of a list, as far as it has them. */
export const itemsOf = ({ entries }: Tape, { starts }: List, from: number, size: number): readonly Entry[] =>
  entries.slice(starts[Math.min(from, starts.length - 1)], starts[Math.min(from + size, starts.length - 1)]);

export interface Insertion {
  /** The item before which the new ones go. */
  readonly at: number;
  readonly size: number;
  /** The first of the items that the new ones are copies of, if those are in the same list. */
  readonly from?: number;
  items(list: List, rank: number): Edit;
}

/** The new rows of a square grid need the new columns too. */
function widened(rows: Edit, count: number, length: number, insertions: readonly Insertion[]): Edit {
  if (rows.length !== count * length) return rows;
  const lastFirst = insertions.toSorted((a, b) => b.at - a.at);
  return Array.from({ length: count }, (_, rank) => {
    const row = rows.slice(rank * length, (rank + 1) * length);
    return lastFirst.reduce(
      (wider, { at, size, from = 0 }) => [...wider.slice(0, at), ...row.slice(from, from + size), ...wider.slice(at)],
      row,
    );
  }).flat();
}

/** Every list of the family gains the items. */
export function withItems({ entries }: Tape, family: readonly List[], insertions: readonly Insertion[]): Edit {
  const { count } = family[0];
  const counted = withValues(entries, [
    [count, insertions.reduce((sum, { size }) => sum + size, entries[count].value)],
  ]);
  const holdsRows = ({ starts }: List): boolean =>
    starts.length > 1 &&
    family.some((row) => row.starts !== starts && row.starts[0] === starts[0] && row.starts.at(-1) === starts[1]);
  // An outer list ends last, so the reader records it after its rows.
  const rows = family.findLast(holdsRows);
  const added = family
    .flatMap((list, rank) =>
      insertions.map(({ at, size, items }) => ({
        place: list.starts[Math.min(at, list.starts.length - 1)],
        edit: list === rows ? widened(items(list, rank), size, list.starts.length - 1, insertions) : items(list, rank),
      })),
    )
    .sort((a, b) => a.place - b.place);
  const parts = added.flatMap(({ place, edit }, rank) => [counted.slice(added[rank - 1]?.place ?? 0, place), edit]);
  return [...parts, counted.slice(added.at(-1)?.place)].flat();
}

/** Counts stay, since the items that they count do. */
export const withNewValues = (random: Stream, items: readonly Entry[], chance: number, draw = newValue): Edit =>
  items.map((entry) =>
    entry.kind !== 'count' && random() < chance ? { field: entry.field, value: draw(random, entry) } : entry,
  );

const somePlace = (random: Stream, length: number): number => (random() < 0.3 ? length : between(random, 0, length));

/** Some items of the same list of another input, or of this one. */
export function borrowed(
  random: Stream,
  tape: Tape,
  family: readonly List[],
  donor: Tape,
  most: number,
): Insertion | undefined {
  const { field } = tape.entries[family[0].count];
  const alike = familiesOf(donor).filter(
    (lists) => lists.length === family.length && donor.entries[lists[0].count].field === field,
  );
  const lists = pick(random, alike);
  const size = lists ? Math.min(most, longestOf(lists)) : 0;
  if (size === 0) return undefined;
  const from = between(random, 0, longestOf(lists) - size);
  return {
    at: somePlace(random, longestOf(family)),
    size,
    items: (_, rank) => itemsOf(donor, lists[rank], from, size),
  };
}

const inOneFamily =
  (change: (random: Stream, tape: Tape, family: List[], others: readonly Tape[]) => Edit | undefined): Move =>
  (random, tape, others) => {
    const family = someFamily(random, tape);
    return family && change(random, tape, family, others);
  };

const adding = (count: number): Move =>
  inOneFamily((random, tape, family) => {
    const length = longestOf(family);
    const chance = pick(random, [0.4, 1]);
    const insertions = Array.from({ length: count }, (): Insertion => {
      const at = somePlace(random, length);
      const like = random() < 0.6 ? Math.max(0, at - 1) : between(random, 0, Math.max(0, length - 1));
      return { at, size: 1, from: like, items: (list) => withNewValues(random, itemsOf(tape, list, like, 1), chance) };
    });
    return withItems(tape, family, insertions);
  });

const splicing: Move = inOneFamily((random, tape, family, others) => {
  const insertion = borrowed(random, tape, family, pick(random, others), pick(random, [1, 2, 4, 8]));
  return insertion && withItems(tape, family, [insertion]);
});

const deleting: Move = inOneFamily((random, tape, family) => {
  const size = pick(random, [1, 1, 2]);
  const length = longestOf(family);
  return length < size
    ? undefined
    : withoutItems(tape, family, between(random, 0, length - size), size, random() < 0.5);
});

/** Two items apart, as a bracket and its partner are. */
const deletingTwo: Move = inOneFamily((random, tape, family) => {
  const length = longestOf(family);
  if (length < 2) return undefined;
  const first = between(random, 0, length - 2);
  const second = between(random, first + 1, length - 1);
  const gone = new Set(family.flatMap((list) => [first, second].flatMap((at) => itemsOf(tape, list, at, 1))));
  const { count } = family[0];
  return withValues(tape.entries, [[count, tape.entries[count].value - 2]]).filter(
    (_, at) => !gone.has(tape.entries[at]),
  );
});

/** An item goes, and its neighbour takes on its numbers, which keeps their total. */
const merging: Move = inOneFamily((random, tape, family) => {
  const length = longestOf(family);
  if (length < 2) return undefined;
  const item = between(random, 0, length - 2);
  const entries = [...tape.entries];
  for (const list of family)
    for (const [rank, gone] of itemsOf(tape, list, item, 1).entries()) {
      const at = list.starts[item + 1] + rank;
      if (isNumber(gone) && entries[at]?.field === gone.field)
        entries[at] = { ...entries[at], value: entries[at].value + gone.value };
    }
  return withoutItems({ ...tape, entries }, family, item, 1);
});

/** The other way round: a new item takes a part of its neighbour's numbers. */
const splitting: Move = inOneFamily((random, tape, family) => {
  const at = between(random, 0, Math.max(0, longestOf(family) - 1));
  const share = random();
  const partOf = (entry: Entry): number => (isNumber(entry) ? Math.ceil(share * entry.value) : entry.value);
  const split = new Set(family.flatMap((list) => itemsOf(tape, list, at, 1)).filter(isNumber));
  const entries = tape.entries.map((entry) =>
    split.has(entry) ? { ...entry, value: entry.value - partOf(entry) } : entry,
  );
  const items = (list: List): Edit => itemsOf(tape, list, at, 1).map((entry) => ({ ...entry, value: partOf(entry) }));
  return withItems({ ...tape, entries }, family, [{ at, size: 1, from: at, items }]);
});

const reordering = (order: (items: Edit[]) => Edit[]): Move =>
  inOneFamily((random, tape, family) => {
    const list = pick(random, family);
    const length = list.starts.length - 1;
    if (length < 2) return undefined;
    const from = random() < 0.3 ? 0 : between(random, 0, length - 2);
    const size = random() < 0.3 ? length - from : between(random, 2, length - from);
    const items = Array.from({ length: size }, (_, at) => itemsOf(tape, list, from + at, 1));
    const { entries } = tape;
    return [entries.slice(0, list.starts[from]), ...order(items), entries.slice(list.starts[from + size])].flat();
  });

export const GROWING_MOVES: readonly Move[] = [adding(1), adding(2), splicing, splitting];

export const MOVES: readonly Move[] = [
  ...GROWING_MOVES,
  deleting,
  deletingTwo,
  merging,
  inOneField((random, entries, places) => {
    const at = pick(random, places);
    return [[at, newValue(random, entries[at])]];
  }),
  (random, tape) =>
    tape.entries.length > tape.lists.length ? withOtherValues(random, tape, pick(random, [0, 0.1, 0.3])) : undefined,
  inTwoPlaces((_, first, second) => [second.value, first.value]),
  inTwoPlaces((_, first) => [first.value, first.value]),
  // Keeps every tie, as a symmetric matrix needs.
  inOneField((random, entries, places) => {
    const entry = entries[pick(random, places)];
    const value = newValue(random, entry);
    return places.filter((at) => entries[at].value === entry.value).map((at) => [at, value]);
  }),
  // Keeps a total.
  inTwoPlaces((random, first, second) => {
    const amount = 1 + logUniform(random, Math.abs(second.value));
    return isNumber(first) && [first.value + amount, second.value - amount];
  }),
  throughout((random, values) => {
    const amount = pick(random, [-1, 1, between(random, -9, 9), 1 - Math.min(...values)]);
    return (value) => value + amount;
  }),
  throughout((random) => {
    const factor = pick(random, [1 / 10, 1 / 2, 1 / 2, 2, 3, 1 + logUniform(random, 1e9)]);
    return (value) => Math.round(value * factor);
  }),
  throughout((random, values) => {
    const ascending = [...new Set(values)].sort((a, b) => a - b);
    const first = between(random, 0, 1);
    return (value) => first + ascending.indexOf(value);
  }),
  reordering((items) => items.toReversed()),
  reordering(([first, ...rest]) => [...rest, first]),
];
