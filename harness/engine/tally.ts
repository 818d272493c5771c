// What a candidate was tried on, joined across batches and across shards.

import { groupBy, leastBy } from '../base/collections.js';
import { joinSketches } from '../base/distinct.js';
import { counted } from '../base/text.js';
import { logTimes } from '../base/time-log.js';
import type { Excused } from '../judge/checker.js';
import { sumCounts } from '../model/counts.js';
import { type FieldRange, type FieldRanges, widen } from '../model/coverage.js';
import type { CandidateRecord } from '../model/run.js';
import type { Failure } from '../model/verdict.js';
import type { Warning } from '../model/warning.js';
import type { BatchResult } from './worker/batch.js';

export function joinRanges(all: Iterable<[field: string, reach: FieldRange]>): CandidateRecord['reaches'] {
  const joined: FieldRanges = new Map();
  for (const [field, range] of all) widen(joined, field, range);
  return Object.fromEntries(joined);
}

/** One timing for each power of two of the input's size, so that a night's record stays small. */
export const slowestOfEachSize = (timings: CandidateRecord['timings']): CandidateRecord['timings'] =>
  [...groupBy(timings, ([bytes]) => Math.clz32(bytes)).values()].map((same) =>
    leastBy(same, ([, seconds]) => -seconds),
  );

const TALLIED = [
  'counts',
  'largeCases',
  'firstFailure',
  'checkSeconds',
  'reaches',
  'onlyRan',
  'lengths',
  'longestTest',
  'sketch',
  'tags',
  'declaredTags',
  'timings',
  'slowest',
  'warnings',
] as const;

/** What a candidate has been tried on, and what was noticed on the way. */
export type Tally = Pick<CandidateRecord, (typeof TALLIED)[number]>;

export const tallyOf = (record: CandidateRecord): Tally =>
  structuredClone(Object.fromEntries(TALLIED.map((key) => [key, record[key]]))) as Tally;

/** Writes an input that is not a finding to a file. Returns its path, unless the disk refuses. */
export type KeepInput = (name: string, input: string) => string | undefined;

/** A later warning with the same code and line replaces an earlier one. */
export function warn(tally: Tally, warning: Warning): void {
  tally.warnings = [
    ...tally.warnings.filter(({ code, line }) => code !== warning.code || line !== warning.line),
    warning,
  ];
}

export const sanitizerWarningOf = ({ warnings }: Tally): Warning | undefined =>
  warnings.findLast(({ code }) => code === 'sanitizer');

export function addCounts(tally: Tally, kind: keyof Tally['counts'], counts: BatchResult['counts']): void {
  tally.counts = { ...tally.counts, [kind]: sumCounts(tally.counts[kind], counts) };
}

export function addCoverage(tally: Tally, { ranges, lengths, longestTest, tags, sketch }: BatchResult): void {
  tally.reaches = joinRanges([...Object.entries(tally.reaches), ...ranges.compared]);
  tally.onlyRan = joinRanges([...Object.entries(tally.onlyRan), ...ranges.onlyRan]);
  for (const side of ['compared', 'onlyRan'] as const)
    tally.lengths[side] = Math.max(tally.lengths[side], lengths[side]);
  tally.longestTest = Math.max(tally.longestTest, longestTest);
  tally.tags = [...new Set([...tally.tags, ...tags])];
  tally.sketch = joinSketches(tally.sketch, sketch);
}

export function addTimings(tally: Tally, timings: Tally['timings'], limit: number): void {
  tally.timings = slowestOfEachSize([...tally.timings, ...timings]);
  const slowest = Math.max(0, ...tally.timings.map(([, seconds]) => seconds));
  if (timings.length > 0 && slowest > limit) {
    const message = `took ${slowest.toFixed(2)} s of CPU time where the limit is ${+limit.toFixed(3)} s: a judge may say TLE`;
    warn(tally, { code: 'slow', message });
  }
}

const shown = (input: string): string =>
  input.length <= 200 ? JSON.stringify(input) : `an input of ${counted(input.length, 'byte')}`;

export function addSanitizerReport(tally: Tally, { detail, line, input, judgedBy }: Failure, keep: KeepInput): void {
  const unanswered = judgedBy === 'none';
  const earlier = sanitizerWarningOf(tally);
  if (earlier && (earlier.unanswered || !unanswered)) return;
  const outlook = unanswered
    ? 'No one could check the answer, which may well be wrong'
    : 'The answer was right by luck';
  const message = `${detail}, on ${shown(input)}. ${outlook}; --strict shrinks it.`;
  tally.warnings = tally.warnings.filter((other) => other !== earlier);
  warn(tally, { code: 'sanitizer', line, message, unanswered, detail, path: keep('sanitizer', input) });
}

const EXCUSED: Record<Excused, string> = {
  spacing:
    'its tokens are right, but it differs in leading spaces, doubled spaces or blank lines, which some judges count. --exact makes that a wrong answer.',
  'inner-order':
    'the lists inside its result are in another order than the oracle’s. If that order counts, --exact makes it a wrong answer',
};

export function addChecks(tally: Tally, result: BatchResult, limit: number, keep: KeepInput): void {
  const { timings, sanitizerReport, checkSeconds, slowest, beyondStatement, excused } = result;
  const { done: cases, seconds, ownSeconds = 0, drawSeconds = 0, lengths } = result;
  const longest = Math.max(lengths.compared, lengths.onlyRan);
  logTimes({ cases, longest, making: drawSeconds, own: ownSeconds, checks: checkSeconds, all: drawSeconds + seconds });
  tally.checkSeconds += checkSeconds;
  addTimings(tally, timings, limit);
  if (sanitizerReport) addSanitizerReport(tally, sanitizerReport, keep);
  if (slowest && slowest.seconds > (tally.slowest?.seconds ?? 0)) {
    const { input, ...facts } = slowest;
    tally.slowest = { ...facts, path: keep('slowest', input) };
  }
  if (excused && !tally.warnings.some(({ code }) => code === excused.code)) {
    const { code, input } = excused;
    warn(tally, { code, message: `on ${shown(input)} ${EXCUSED[code]}`, path: keep(code, input) });
  }
  if (beyondStatement && !tally.warnings.some(({ code }) => code === 'beyond-statement')) {
    const { failure, why } = beyondStatement;
    const message = `it gets ${failure.verdict} on ${shown(failure.input)}, which is beyond the statement: ${why}. --strict shrinks it.`;
    warn(tally, { code: 'beyond-statement', message, path: keep('beyond-statement', failure.input) });
  }
}
