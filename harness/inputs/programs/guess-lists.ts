// A validator says nothing of its loops. But a number that is followed by just so many values of some field is
// very likely their count. A wrong guess costs little: it makes edits that the validator refuses.

import { groupBy } from '../../base/collections.js';
import { type Entry, LENGTH_OF, type List, type Tape } from '../../format/tape.js';
import { UNSTATED } from './tokens.js';

/** The starts of the items that begin at `places`, and where the last one ends. */
function itemStarts(entries: readonly Entry[], places: readonly number[], end: number): number[] {
  const last = places[places.length - 1];
  const inItems = new Set<string>();
  for (let at = places[0]; at < last; at++) inItems.add(entries[at].field);
  let after = last + 1;
  while (after < end && inItems.has(entries[after].field)) after++;
  return [...places, after];
}

const everyNth = (starts: readonly number[], step: number): number[] => starts.filter((_, at) => at % step === 0);

const inRuns = (starts: readonly number[], length: number): number[][] =>
  Array.from({ length: (starts.length - 1) / length }, (_, run) => starts.slice(run * length, (run + 1) * length + 1));

const lettersOf = (entries: readonly Entry[], lengthAt: number): number[] =>
  Array.from({ length: entries[lengthAt].value + 1 }, (_, letter) => lengthAt + 1 + letter);

/** Each guess is the lists that would lose an item together. */
function guessesFor(entries: readonly Entry[], count: number, end: number): number[][][] {
  const { value } = entries[count];
  const scope: number[] = [];
  for (let at = count + 1; at < end; at++) if (!entries[at].options) scope.push(at);
  const guesses: number[][][] = [];
  let coveredTo = 0;
  for (const [field, places] of groupBy(scope, (at) => entries[at].field)) {
    if (field.startsWith(LENGTH_OF) && places.every((at) => entries[at].value === value)) {
      guesses.push(places.map((at) => lettersOf(entries, at)));
    }
    if (places.length < 2 || places[0] < coveredTo) continue;
    const across = places.length / value;
    const isSide = (at: number): boolean => entries[at]?.value === across;
    const isList = Math.abs(places.length - value) <= 1;
    const isRows = across === value || isSide(count + 1) || across === 2;
    const isColumns = across === value || (isSide(count - 1) && !isRows);
    if (!isList && !isRows && !isColumns) continue;
    const starts = itemStarts(entries, places, end);
    if (isList) guesses.push([starts]);
    else guesses.push([...(isRows ? [everyNth(starts, across)] : []), ...(isColumns ? inRuns(starts, value) : [])]);
    coveredTo = starts[starts.length - 1];
  }
  return guesses;
}

export function guessLists(recorded: readonly Entry[]): Tape {
  const entries = [...recorded];
  const lists: List[] = [];
  const fields = groupBy(entries.keys(), (at) => entries[at].field);
  for (const [field, places] of fields) {
    if (field.startsWith(LENGTH_OF)) {
      for (const count of places) lists.push({ count, starts: lettersOf(entries, count) });
    }
    places.forEach((count, rank) => {
      const end = places[rank + 1] ?? entries.length;
      const { kind, value } = entries[count];
      const guesses = kind === 'int' && value >= 1 && value <= end - count ? guessesFor(entries, count, end) : [];
      if (guesses.length === 0) return;
      entries[count] = { ...entries[count], kind: 'count' };
      for (const starts of guesses.flat()) lists.push({ count, starts });
      // Two lists may be equally long by chance.
      for (const [index, guess] of guesses.length > 1 ? guesses.entries() : []) {
        for (const starts of guess) lists.push({ count, starts, guess: `${count} ${index}` });
      }
    });
  }

  // What repeats outside every list ends at a sentinel or at the end of the file.
  const listed = new Uint8Array(entries.length);
  for (const { starts } of lists) listed.fill(1, starts[0], starts[starts.length - 1]);
  for (const places of fields.values()) {
    if (places.length < 2 || listed[places[0]]) continue;
    const starts = itemStarts(recorded, places, recorded.length);
    listed.fill(1, starts[0], starts[starts.length - 1]);
    lists.push({ count: entries.length, starts });
    entries.push({ field: UNSTATED, kind: 'count', value: places.length, min: 0, max: places.length });
  }
  return { entries, lists };
}
