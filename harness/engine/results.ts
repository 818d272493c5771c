// What a run comes to. The JSON output is these values as they are, so a field is never renamed or removed.

import { groupBy } from '../base/collections.js';
import { labelOf } from '../format/tape.js';
import { compareInputs } from '../model/case.js';
import { NOTES, UNFINISHED } from '../model/explanation.js';
import type { Finding } from '../model/finding.js';
import type { Result, Tried } from '../model/result.js';
import type { EntrantRecord, RunRecord, Warning } from '../model/run.js';
import { type Arena, type Entrant, REFERENCE } from './entrant.js';

export const isReference = ({ runner }: Result): boolean => runner === REFERENCE.runner;

const rounded = (seconds: number): number => Math.round(seconds * 1000) / 1000;

export function triedOf({
  reaches,
  tags,
  declaredTags,
  timings,
  limit,
  knownCases,
  spent,
  checkSeconds,
}: EntrantRecord): Tried {
  const bounds = Object.entries(reaches).flatMap(([field, { min, max, lowest, highest }]) => [
    { bound: `${labelOf(field)} = ${min}`, nearest: lowest, reached: lowest <= min },
    { bound: `${labelOf(field)} = ${max}`, nearest: highest, reached: highest >= max },
  ]);
  const [slowest] = timings.toSorted((a, b) => b[1] - a[1]);
  return {
    knownCases,
    boundsReached: [...new Set(bounds.filter(({ reached }) => reached).map(({ bound }) => bound))],
    boundsMissed: bounds.filter(({ reached }) => !reached).map(({ bound, nearest }) => `${bound} (nearest ${nearest})`),
    tagsReached: tags.toSorted(),
    tagsMissed: declaredTags.filter((tag) => !tags.includes(tag)),
    slowest: slowest ? { seconds: rounded(slowest[1]), bytes: slowest[0], limit } : null,
    checkShare: rounded((spent.large + checkSeconds) / (spent.small + spent.medium + spent.large || 1)),
  };
}

function counterexampleOf({ record, input, expected, actual, folder }: Finding): Result['counterexample'] {
  const { id, stderr, judgedBy, verdict, detail, shrinking, explanation } = record;
  return { id, input, expected, actual, stderr, judgedBy, path: folder, verdict, detail, shrinking, explanation };
}

export const describeFaults = ({ faults }: Arena): Warning[] =>
  faults.map(({ who, reason, input }) => {
    const on = input && input.length <= 200 ? ` on ${JSON.stringify(input)}` : '';
    return {
      code: `${who}-failed`,
      message: `the ${who} ${reason}${on}. Such cases count neither for nor against a candidate.`,
    };
  });

function warningsOf(entrant: Entrant): Warning[] {
  const { record, findings } = entrant;
  const notes = findings.flatMap((finding) => finding.record.explanation.notes);
  const causes = findings.map((finding) => finding.record.explanation.cause);
  const isUntried = entrant.verdict === 'OK' && record.cases === 0 && record.todo.small[0]?.[0] === 0;
  const uncaught = record.expect && entrant.verdict === 'OK' && !entrant.slippedThrough;
  return [
    ...record.warnings.filter(
      ({ code, line }) => code !== 'sanitizer' || !causes.some((cause) => cause && cause.line === line),
    ),
    ...Object.entries(NOTES).map(([code, message]) => notes.includes(message) && { code, message }),
    findings.some((finding) => finding.record.shrinking === 'unfinished' && !finding.record.expected) && {
      code: 'unfinished',
      message: `${UNFINISHED} The next run goes on with it.`,
    },
    uncaught && {
      code: 'not-caught',
      message: `it is expected to fail with ${record.expect}, but no failure was found`,
    },
    isUntried && { code: 'untried', message: 'the run ended before it met any generated case' },
    ...describeFaults(entrant.problem),
  ].filter((warning) => typeof warning === 'object');
}

export function resultOf(entrant: Entrant, run: RunRecord): Result {
  const { record, verdict, counterexample } = entrant;
  const findings = entrant.findings.toSorted((a, b) => compareInputs(a.input, b.input));
  const newFindings = findings.filter((finding) => finding.record.run === run.id);
  const counted = run.request.failOn === 'new' ? newFindings : findings;
  const failsOtherwise = findings.length === 0 && verdict !== 'OK' && verdict !== record.expect;
  const span = (entrant.hasFailed && record.firstFailure) || {
    cases: record.cases,
    seconds: verdict === 'CE' ? 0 : run.seconds,
  };
  return {
    problem: record.problem,
    candidate: record.candidate,
    verdict,
    cases: span.cases,
    seconds: rounded(span.seconds),
    runner: record.runner,
    warnings: warningsOf(entrant),
    findings: findings.map((finding) => finding.record.id),
    counterexample: counterexample ? counterexampleOf(counterexample) : null,
    newFindings: newFindings.map((finding) => finding.record.id),
    expect: record.expect ?? null,
    unexpected:
      entrant.slippedThrough || failsOtherwise || counted.some((finding) => finding.record.verdict !== record.expect),
    adapted: record.adapted ?? null,
    compileError: record.compileError ?? null,
    tried: triedOf(record),
  };
}

/** Distinct cases: each problem counts as far as its furthest candidate got. */
export const casesOf = (entrants: readonly EntrantRecord[]): number =>
  [...groupBy(entrants, ({ problem }) => problem).values()].reduce(
    (sum, all) => sum + Math.max(...all.map(({ cases }) => cases)),
    0,
  );
