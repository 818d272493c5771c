// What a candidate was tried on, joined across batches and across shards.

import { groupBy } from '../base/collections.js';
import { type FieldRange, type FieldRanges, widen } from '../format/coverage.js';
import type { CandidateRecord, Warning } from '../model/run.js';
import type { BatchResult } from './worker/tasks.js';

export function joinRanges(all: Iterable<[field: string, reach: FieldRange]>): CandidateRecord['reaches'] {
  const joined: FieldRanges = new Map();
  for (const [field, { lowest, highest, min, max }] of all) widen(joined, field, lowest, highest, min, max);
  return Object.fromEntries(joined);
}

/** One timing for each power of two of the input's size, so that a night's record stays small. */
export const slowestOfEachSize = (timings: CandidateRecord['timings']): CandidateRecord['timings'] =>
  [...groupBy(timings, ([bytes]) => Math.clz32(bytes)).values()].map((same) =>
    same.reduce((slowest, timing) => (timing[1] > slowest[1] ? timing : slowest)),
  );

/** What a candidate has been tried on, and what was noticed on the way. */
export type Tally = Pick<
  CandidateRecord,
  | 'cases'
  | 'knownCases'
  | 'firstFailure'
  | 'checkSeconds'
  | 'reaches'
  | 'tags'
  | 'declaredTags'
  | 'timings'
  | 'warnings'
>;

export function tallyOf(record: CandidateRecord): Tally {
  const { cases, knownCases, firstFailure, checkSeconds, reaches, tags, declaredTags, timings, warnings } = record;
  return { cases, knownCases, firstFailure, checkSeconds, reaches, tags, declaredTags, timings, warnings };
}

/** A later warning with the same code and line replaces an earlier one. */
export function warn(tally: Tally, warning: Warning): void {
  tally.warnings = [
    ...tally.warnings.filter(({ code, line }) => code !== warning.code || line !== warning.line),
    warning,
  ];
}

export const hasSanitizerWarning = ({ warnings }: Tally): boolean => warnings.some(({ code }) => code === 'sanitizer');

export function addCoverage(tally: Tally, ranges: FieldRanges, tags: readonly string[]): void {
  tally.reaches = joinRanges([...Object.entries(tally.reaches), ...ranges]);
  tally.tags = [...new Set([...tally.tags, ...tags])];
}

export function addTimings(tally: Tally, timings: Tally['timings'], limit: number): void {
  tally.timings = slowestOfEachSize([...tally.timings, ...timings]);
  const slowest = Math.max(0, ...tally.timings.map(([, seconds]) => seconds));
  if (timings.length > 0 && slowest > limit) {
    const message = `took ${slowest.toFixed(2)} s of CPU time where the limit is ${+limit.toFixed(3)} s: a judge may say TLE`;
    warn(tally, { code: 'slow', message });
  }
}

export function addChecks(tally: Tally, { timings, sanitizerReport, checkSeconds }: BatchResult, limit: number): void {
  tally.checkSeconds += checkSeconds;
  addTimings(tally, timings, limit);
  if (!sanitizerReport || hasSanitizerWarning(tally)) return;
  const { detail, line, input } = sanitizerReport;
  const shown =
    input.length <= 200
      ? JSON.stringify(input)
      : `an input of ${input.length} bytes that starts ${JSON.stringify(input.slice(0, 40))}`;
  warn(tally, {
    code: 'sanitizer',
    line,
    message: `${detail}, on ${shown}. The answer was right by luck; --strict shrinks it.`,
  });
}
