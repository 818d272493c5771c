// Lists of numbers that make a hash table or a quicksort take quadratic time.

import { placesFrom } from './schedule.js';

/** Item `index` of a list of `length` numbers from `min` to `max`. */
export type Killer = (index: number, length: number, min: number, max: number) => number;

/** For a list that is made whole, and then asked for item by item. */
function listed(make: (length: number, max: number) => readonly number[]): Killer {
  let latest: { length: number; max: number; items: readonly number[] } | undefined;
  return (index, length, _, max) => {
    // Bounds that move with each item would have the list made again for each.
    if (latest?.length !== length || (index === 0 && latest.max !== max))
      latest = { length, max, items: make(length, max) };
    return latest.items[Math.min(index, latest.items.length - 1)];
  };
}

/** The sizes through which a hash table of libstdc++ grows. */
const BUCKET_COUNTS = [
  13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061, 712_697,
];

/** All fall into one bucket of an `unordered_map`. */
export const againstUnorderedMap: Killer = (index, length, _, max) => {
  const fits = (buckets: number): boolean => buckets <= length && (buckets * buckets) / 2 <= max;
  const buckets = BUCKET_COUNTS.findLast(fits) ?? 2;
  return (1 + (index % Math.min(buckets, Math.max(1, Math.floor(max / buckets))))) * buckets;
};

/** Java folds the upper half of a number's bits onto the lower, so numbers with equal halves share a hash. */
export const againstHashMap: Killer = (index, length, _, max) => {
  const step = length * 2 ** 32 <= max ? 2 ** 32 + 1 : 2 ** 16 + 1;
  return step <= max ? step * (1 + (index % Math.floor(max / step))) : index;
};

/**
 * The slots that CPython probes for the key 1 are filled, each by the key of its own number. The rest of the list is 1.
 * A table of `size` slots holds between `least` and `most` of that many keys, and is probed in runs of `run` slots.
 */
function againstProbing(sizes: (size: number) => [least: number, most: number], run: number): Killer {
  return listed((length, max) => {
    let size = 8;
    for (let next = size; next < max; next *= 2) {
      const [least, most] = sizes(next);
      if (least < most && least < 0.7 * length) size = next;
      if (next > 16 * length) break;
    }
    const [least, most] = sizes(size);
    const count = Math.min(most - 2, Math.max(least + 1, length / 2));
    const keys = new Set([size + 1]);
    for (let slot = 1, steps = 0; keys.size < count && steps < size; slot = (5 * slot + 1) % size, steps++)
      for (const key of placesFrom(slot, slot + run <= size ? run : 1)) if (key > 1) keys.add(key);
    return [...keys, 1];
  });
}

export const againstDict: Killer = againstProbing((size) => [size / 3, (2 * size) / 3], 1);

/** A set grows fourfold up to 2^17 slots, and twofold from there. */
export const againstSet: Killer = againstProbing((size) => {
  const isReached = size > 2 ** 17 || Math.log2(size) % 2 === 1;
  return [size > 2 ** 19 ? 0.3 * size : size > 2 ** 17 ? 0.6 * 2 ** 17 : 0.15 * size, isReached ? 0.6 * size : 0];
}, 10);

/**
 * Each round of a quicksort is made to take off only its least items. They get the places that `leastAt` names, and
 * the round swaps them to the front.
 */
function againstPivot(leastAt: (low: number, high: number) => number[]): Killer {
  const ranks = listed((length) => {
    const [places, ranked] = [placesFrom(0, length), Array<number>(length).fill(0)];
    for (let low = 0; low < length; )
      for (const at of new Set(leastAt(low, length - 1))) {
        ranked[places[at]] = low;
        places[at] = places[low++];
      }
    return ranked;
  });
  return (index, length, min, max) => min + ranks(index, length, min, max);
}

export const againstLowerMiddle: Killer = againstPivot((low, high) => [(low + high) >> 1]);
export const againstUpperMiddle: Killer = againstPivot((low, high) => [(low + high + 1) >> 1]);
export const againstMedianOfThree: Killer = againstPivot((low, high) => [low, (low + high) >> 1]);
