// The edits of a tape that passes and mutations are made of.

import { groupBy } from '../base/collections.js';
import { clamp, type Edit, type Entry, type List, type Tape } from '../format/tape.js';

export const simplest = ({ options, min, max }: Entry): number => (options ? options[0] : clamp(0, min, max));

export function withValues(entries: readonly Entry[], changes: Iterable<readonly [at: number, value: number]>): Edit {
  const edit: Edit[number][] = [...entries];
  for (const [at, value] of changes) edit[at] = { field: entries[at].field, value };
  return edit;
}

export const changeable = ({ entries, rigid }: Tape): number[] =>
  [...entries.keys()].filter((at) => !rigid || entries[at].kind !== 'count');

export const fieldsOf = (tape: Tape): number[][] => [
  ...groupBy(changeable(tape), (at) => tape.entries[at].field).values(),
];

/** Lists that share a count, such as the rows of a grid, lose or gain items together. */
export const familiesOf = ({ lists }: Tape): List[][] => [
  ...groupBy(lists, (list) => list.guess ?? list.count).values(),
];

export const longestOf = (family: readonly List[]): number =>
  family.reduce((longest, { starts }) => Math.max(longest, starts.length - 1), 0);

/** The lists of a family that lie inside another of its lists, as the rows of a square grid do. */
export function innerOf(family: readonly List[]): Set<List> {
  const endOf = ({ starts }: List): number => starts[starts.length - 1];
  const inner = new Set<List>();
  // A list is recorded when it ends, so one comes after all that it holds.
  let outer: List | undefined;
  for (const list of family.toReversed()) {
    if (outer && list.starts[0] >= outer.starts[0] && endOf(list) <= endOf(outer)) inner.add(list);
    else outer = list;
  }
  return inner;
}

/**
 * With `relabel`, values that range up to the count are taken for item numbers, and follow their items. With `column`,
 * lists inside the others lose their items from that place instead.
 */
export function withoutItems(
  { entries }: Tape,
  family: readonly List[],
  from: number,
  size: number,
  relabel = false,
  column?: number,
): Edit {
  const countAt = family[0].count;
  const count = entries[countAt].value;
  const gone = new Uint8Array(entries.length);
  const inner = column === undefined ? undefined : innerOf(family);
  for (const list of family) {
    const { starts } = list;
    const end = Math.min((inner?.has(list) ? (column ?? from) : from) + size, starts.length - 1);
    gone.fill(1, starts[Math.max(0, end - size)], starts[end]);
  }
  const edit: Edit[number][] = [];
  entries.forEach((entry, at) => {
    const shifts = at === countAt || (relabel && entry.max === count && entry.value > from + size);
    if (!gone[at]) edit.push(shifts ? { field: entry.field, value: entry.value - size } : entry);
  });
  return edit;
}
