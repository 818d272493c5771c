// Changes to the values of a short input, for a slow case that no recipe describes.

import { between, logUniform, pick, type Stream } from '../../../format/random.js';
import type { Edit, Tape } from '../../../format/tape.js';
import { fieldsOf, withValues } from '../../../shrink/edits.js';
import { resized } from '../../../shrink/mutate.js';

const GROW_CHANCE = 0.1;

/** A few values of one field are moved, swapped or copied, or the input gains an item. */
export function perturbed(random: Stream, tape: Tape): Edit {
  const { entries } = tape;
  const fields = fieldsOf(tape).filter(([first]) => entries[first].kind !== 'count');
  if (fields.length === 0 || random() < GROW_CHANCE) return resized(random, tape, true);
  // A field of many values is the likelier to be picked.
  const [one, other] = [pick(random, fields), pick(random, fields)];
  const field = one.length > other.length ? one : other;
  const valueAt = (rank: number): number => entries[field[rank % field.length]].value;
  const [from, source] = [between(random, 0, field.length - 1), between(random, 0, field.length - 1)];
  const places = field.slice(from, from + 1 + logUniform(random, field.length >> 2));
  const { options, min, max } = entries[places[0]];
  const step = pick(random, [-1, 1]) * (1 + logUniform(random, Math.max(0, (max - min) / 2)));
  const ways: (() => [number, number][])[] = [
    () => places.map((at, rank) => [at, valueAt(source + rank)]),
    () => [
      [field[from], valueAt(source)],
      [field[source], valueAt(from)],
    ],
    () => [[places[0], options ? pick(random, options) : between(random, min, max)]],
    () => places.map((at) => [at, options ? valueAt(source) : Math.round(entries[at].value + step)]),
  ];
  return withValues(entries, pick(random, ways)());
}
