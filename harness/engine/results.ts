// What a run comes to for each candidate.

import { counted } from '../base/text.js';
import { labelOf } from '../format/tape.js';
import { compareInputs } from '../model/case.js';
import { codedNotes, UNFINISHED } from '../model/explanation.js';
import { faultWarning } from '../model/fault.js';
import type { Finding } from '../model/finding.js';
import type { Result, Tried } from '../model/result.js';
import type { CandidateRecord, RunRecord, Warning } from '../model/run.js';
import type { CandidateState } from './state.js';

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
}: CandidateRecord): Tried {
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

function warningsOf(
  { findings, progress, problem, expectedPasses }: CandidateState,
  record: CandidateRecord,
): Warning[] {
  const explanations = findings.all.map((finding) => finding.record.explanation);
  const isOk = record.verdict === 'OK';
  const savedLeft = progress.unfinished('saved').reduce((sum, [from, to]) => sum + to - from, 0);
  return [
    ...record.warnings.filter(
      ({ code, line }) => code !== 'sanitizer' || !explanations.some(({ cause }) => cause && cause.line === line),
    ),
    ...codedNotes(explanations.flatMap(({ notes }) => notes)),
    findings.all.some((finding) => finding.record.shrinking === 'unfinished' && !finding.record.expected) && {
      code: 'unfinished',
      message: `${UNFINISHED} The next run goes on with it.`,
    },
    isOk &&
      record.expect &&
      !expectedPasses && {
        code: 'not-caught',
        message: `it is expected to fail with ${record.expect}, but no failure was found`,
      },
    isOk &&
      record.cases === 0 &&
      record.todo.small[0]?.[0] === 0 && { code: 'untried', message: 'the run ended before it met any generated case' },
    isOk &&
      savedLeft > 0 && {
        code: 'saved-untried',
        message: `the run ended before it met ${counted(savedLeft, 'saved input')}`,
      },
    ...problem.faults.all.map(faultWarning),
  ].filter((warning) => typeof warning === 'object');
}

export function resultOf(candidate: CandidateState, run: RunRecord): Result {
  const record = candidate.stored();
  const { verdict } = record;
  const { all, counterexample } = candidate.findings;
  const findings = all.toSorted((a, b) => compareInputs(a.input, b.input));
  const newFindings = findings.filter((finding) => finding.record.run === run.id);
  const failing = run.request.failOn === 'new' ? newFindings : findings;
  const failsOtherwise = findings.length === 0 && verdict !== 'OK' && verdict !== record.expect;
  const span = (candidate.hasFailed && record.firstFailure) || {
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
    warnings: warningsOf(candidate, record),
    findings: findings.map((finding) => finding.record.id),
    counterexample: counterexample ? counterexampleOf(counterexample) : null,
    newFindings: newFindings.map((finding) => finding.record.id),
    expect: record.expect ?? null,
    unexpected:
      candidate.expectedPasses || failsOtherwise || failing.some((finding) => finding.record.verdict !== record.expect),
    adapted: record.adapted ?? null,
    compileError: record.compileError ?? null,
    tried: triedOf(record),
  };
}
