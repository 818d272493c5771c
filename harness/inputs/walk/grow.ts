// Makes a long legal input from short ones, by adding ever more items for as long as the result is legal.

import type { Editor } from '../../format/inputs.js';
import { between, pick, type Stream } from '../../format/random.js';
import type { Edit, Entry, List, Tape } from '../../format/tape.js';
import type { Case } from '../../model/case.js';
import { familiesOf, longestOf, withValues } from '../../shrink/passes.js';
import { borrowed, type Insertion, itemsOf, withItems, withNewValues } from './moves.js';
import { measured } from './walk.js';

const MOST_STEPS = { inAll: 120, inVain: 16 };
/** Growing ends once it has written this many times the entries that it aims at. */
const MOST_WORK = 4;
/** A short input gets this many tries in one call, and a long one gets one. */
const TRIES = { most: 6, entries: 6000 };

/** Gives `size` more items for a family of lists, or fewer. */
type Supply = (
  random: Stream,
  tape: Tape,
  family: readonly List[],
  size: number,
  others: readonly Tape[],
) => Insertion | undefined;

const copying =
  (change: (random: Stream, items: readonly Entry[]) => Edit, place: 'end' | 'anywhere'): Supply =>
  (random, tape, family, most) => {
    const length = longestOf(family);
    const size = Math.min(most, length);
    const from = place === 'end' ? length - size : between(random, 0, length - size);
    const at = place === 'end' ? length : pick(random, [from, length, between(random, 0, length)]);
    return size > 0 ? { at, size, from, items: (list) => change(random, itemsOf(tape, list, from, size)) } : undefined;
  };

/** Some fields move past their old values, as those of a rising list must. */
function shifted(random: Stream, items: readonly Entry[]): Edit {
  const spans = new Map<string, { lowest: number; highest: number; moves: boolean }>();
  for (const { field, kind, value } of items) {
    const span = spans.get(field) ?? { lowest: value, highest: value, moves: kind === 'int' && random() < 0.75 };
    spans.set(field, { ...span, lowest: Math.min(span.lowest, value), highest: Math.max(span.highest, value) });
  }
  return items.map(({ field, value }) => {
    const span = spans.get(field);
    return { field, value: span?.moves ? value + span.highest - span.lowest + 1 : value };
  });
}

const anyValue = (random: Stream, { options, min, max }: Entry): number =>
  options ? pick(random, options) : between(random, min, max);

const SUPPLIES: readonly Supply[] = [
  copying((_, items) => items, 'anywhere'),
  copying(shifted, 'end'),
  copying((random, items) => withNewValues(random, items, 1, anyValue), 'anywhere'),
  copying((random, items) => withNewValues(random, items, 1), 'anywhere'),
  (random, tape, family, size, others) => borrowed(random, tape, family, pick(random, others), size),
];

/** A lone number often bounds the items, which then have more room. */
function withLoneNumbersRaised({ entries, lists }: Tape): Edit {
  const isListed = (at: number): boolean =>
    lists.some(({ starts }) => starts[0] <= at && at < starts[starts.length - 1]);
  return withValues(
    entries,
    entries.flatMap(({ kind, max }, at): [number, number][] => (kind === 'int' && !isListed(at) ? [[at, max]] : [])),
  );
}

const hasRoom = ({ entries }: Tape, [{ count }]: readonly List[]): boolean => entries[count].value < entries[count].max;

/** `editor` writes legal inputs only. The result has about `entries` values, or as many as could be reached. */
export async function grown(
  editor: Editor,
  others: readonly Tape[],
  random: Stream,
  entries: number,
  stopped: () => boolean,
): Promise<Case | undefined> {
  let tape = pick(random, others);
  let best: Case | undefined;
  const adopt = async (input: Case | undefined): Promise<boolean> => {
    const read = input && (await measured(editor, input));
    if (read) [tape, best] = [read, input];
    return read !== undefined;
  };
  if (random() < 0.7) await adopt((await editor.write([withLoneNumbersRaised(tape)]))[0]);

  let last: { field?: string; supply?: Supply } = {};
  let size = 2;
  let inVain = 0;
  for (let step = 0, work = 0; step < MOST_STEPS.inAll && work < MOST_WORK * entries && !stopped(); step++) {
    const { length } = tape.entries;
    const families = familiesOf(tape).filter((family) => hasRoom(tape, family));
    if (families.length === 0 || length >= entries || inVain >= MOST_STEPS.inVain) break;
    const fieldOf = ([{ count }]: readonly List[]): string => tape.entries[count].field;
    const tries = Array.from({ length: Math.min(TRIES.most, Math.ceil(TRIES.entries / length)) }, (_, rank) => {
      // What has just worked is tried first, on the longest list of its kind.
      const same = rank === 0 ? families.filter((each) => fieldOf(each) === last.field) : [];
      const family =
        same.length > 0 ? same.reduce((a, b) => (longestOf(b) > longestOf(a) ? b : a)) : pick(random, families);
      const supply = (rank === 0 && last.supply) || pick(random, SUPPLIES);
      const { max, value } = tape.entries[family[0].count];
      const insertion = supply(random, tape, family, Math.min(size, max - value), others);
      return insertion ? [{ field: fieldOf(family), supply, edit: withItems(tape, family, [insertion]) }] : [];
    }).flat();
    const written = await editor.write(tries.map(({ edit }) => edit));
    work += tries.reduce((sum, { edit }) => sum + edit.length, 0);
    const lengths = written.map((input) => input?.text.length ?? 0);
    const longest = lengths.indexOf(Math.max(...lengths));
    const hasGrown = lengths[longest] > (best?.text.length ?? 0) && (await adopt(written[longest]));
    inVain = hasGrown ? 0 : inVain + 1;
    last = hasGrown ? tries[longest] : { field: last.field };
    size = hasGrown ? Math.min(2 * size, entries) : Math.max(between(random, 1, 2), Math.floor(size / 2));
  }
  return best;
}
