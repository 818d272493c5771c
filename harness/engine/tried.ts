// What a candidate was tried on, joined across batches and across shards.

import { groupBy } from '../base/collections.js';
import { type FieldRange, type FieldRanges, widen } from '../format/coverage.js';
import type { EntrantRecord } from '../model/run.js';

export function joinRanges(all: Iterable<[field: string, reach: FieldRange]>): EntrantRecord['reaches'] {
  const joined: FieldRanges = new Map();
  for (const [field, { lowest, highest, min, max }] of all) widen(joined, field, lowest, highest, min, max);
  return Object.fromEntries(joined);
}

/** One timing for each power of two of the input's size, so that a night's record stays small. */
export const slowestOfEachSize = (timings: EntrantRecord['timings']): EntrantRecord['timings'] =>
  [...groupBy(timings, ([bytes]) => Math.clz32(bytes)).values()].map((same) =>
    same.reduce((slowest, timing) => (timing[1] > slowest[1] ? timing : slowest)),
  );
