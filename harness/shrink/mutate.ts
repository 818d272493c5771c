// Edits that need not be smaller: the ways out of a dead end.
import { between, logUniform, pick, type Stream } from '../format/random.js';
import type { Edit, Entry, List, Tape } from '../format/tape.js';
import { familiesOf, fieldsOf, innerOf, longestOf, simplest, withoutItems, withValues } from './edits.js';

function otherValue(random: Stream, entry: Entry, entries: readonly Entry[], spread: number): number {
  if (entry.options) return pick(random, entry.options);
  const roll = random();
  const origin = simplest(entry);
  if (roll < 0.7) return origin + between(random, entry.min < 0 ? -spread : 0, spread);
  if (roll < 0.84) return entry.value + pick(random, [-2, -1, 1, 2]);
  if (roll < 0.92) return pick(random, entries).value;
  return roll < 0.98 ? origin + logUniform(random, Math.min(entry.max - origin, 1000)) : entry.max;
}

/** Each value but the counts of lists changes with the given chance; one always does. */
export function withOtherValues(random: Stream, tape: Tape, chance: number): Edit {
  const { entries, lists } = tape;
  const spread = pick(random, [1, 2, 3, 4, 6, 8, 8]);
  const free = [...entries.keys()].filter((at) => !lists.some(({ count }) => count === at));
  const surely = pick(random, free);
  const changed = free.filter((at) => at === surely || random() < chance);
  return withValues(
    entries,
    changed.map((at) => [at, otherValue(random, entries[at], entries, spread)]),
  );
}

/** Every value of one field, a little higher. */
export function withFieldShifted(random: Stream, tape: Tape): Edit {
  const amount = between(random, 1, 3);
  return withValues(
    tape.entries,
    (pick(random, fieldsOf(tape)) ?? []).map((at) => [at, tape.entries[at].value + amount]),
  );
}

function withItemTwice({ entries }: Tape, family: readonly List[], item: number): Edit {
  const edit = [...withValues(entries, [[family[0].count, entries[family[0].count].value + 1]])];
  for (const { starts } of family.toSorted((a, b) => b.starts[0] - a.starts[0])) {
    const at = Math.min(item, starts.length - 2);
    if (at >= 0) edit.splice(starts[at], 0, ...entries.slice(starts[at], starts[at + 1]));
  }
  return edit;
}

/** The same input with one item fewer, or with one more. */
export function resized(random: Stream, tape: Tape, grow: boolean): Edit {
  const families = familiesOf(tape).filter((family) => longestOf(family) > 0);
  if (families.length === 0) return tape.entries;
  const family = pick(random, families);
  const item = between(random, 0, longestOf(family) - 1);
  if (grow) return withItemTwice(tape, family, item);
  const column = innerOf(family).size > 0 ? between(random, 0, longestOf(family) - 1) : undefined;
  return withoutItems(tape, family, item, 1, random() < 0.5, column);
}

/** A part of the longest list cut away, and one field given a new value throughout, which may make up for it. */
export function cutAndRetuned(random: Stream, tape: Tape): Edit {
  const { entries } = tape;
  const [family] = familiesOf(tape).sort((a, b) => longestOf(b) - longestOf(a));
  const fields = fieldsOf(tape).filter(([first]) => entries[first].kind === 'int');
  if (!family || fields.length === 0) return entries;
  const field = pick(random, fields);
  const { min, max } = entries[field[0]];
  const near = entries[pick(random, fields)[0]].value + between(random, -1, 0);
  const value = pick(random, [max, near, near, min + logUniform(random, max - min)]);
  const retuned = [...entries];
  for (const at of field) retuned[at] = { ...entries[at], value };
  const length = longestOf(family);
  const size = Math.ceil(length / pick(random, [3, 10, 30]));
  return withoutItems({ ...tape, entries: retuned }, family, length - size, size);
}

/** Fields pushed to an extreme. A failure that needs a large total needs fewer items after that. */
export function* boosts(tape: Tape): Iterable<Edit> {
  const { entries } = tape;
  const fields = fieldsOf(tape);
  const numbers = fields.filter(([first]) => entries[first].kind === 'int' || entries[first].kind === 'high');
  // Replaying brings each down to its bound, which may have moved too.
  const raise = (field: number[]): [number, number][] => field.map((at) => [at, Number.MAX_SAFE_INTEGER]);
  const allRaised = numbers.flatMap(raise);
  yield withValues(entries, allRaised);
  for (const field of fields.filter(([first]) => entries[first].options)) {
    const options = new Set(field.slice(0, 50).flatMap((at) => entries[at].options?.slice(0, 4) ?? []));
    for (const option of [...options].slice(0, 4)) {
      const flat = field.map((at): [number, number] => [at, option]);
      yield withValues(entries, [...allRaised, ...flat]);
      yield withValues(entries, flat);
    }
  }
  for (const field of numbers) yield withValues(entries, raise(field));
  for (const field of numbers) yield withValues(entries, numbers.filter((other) => other !== field).flatMap(raise));
}

/** A small change of any kind. */
export const nudged = (random: Stream, tape: Tape): Edit =>
  random() < 0.35
    ? resized(random, tape, random() < 0.7)
    : withOtherValues(random, tape, pick(random, [0, 0, 0.1, 0.3]));
