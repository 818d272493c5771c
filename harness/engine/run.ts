// One run, from building to results.

import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { Budget, SYSTEM_CLOCK } from '../base/clock.js';
import { groupBy, present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import type { RunEvent } from '../model/event.js';
import { faultWarning } from '../model/fault.js';
import type { Finding } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { casesOf, evidenceOf, RUN_VERSION, type RunRecord, type RunRequest } from '../model/run.js';
import { problemNameOf } from '../problem/description.js';
import { mostOpenPrograms } from './pool.js';
import { prepare, type RunContext, type Selection } from './prepare.js';
import { resultOf } from './results.js';
import { Search } from './search.js';
import type { CandidateState, ProblemState } from './state.js';

const SAVE_SECONDS = 1;
const TIMELINE_POINTS = 240;

export interface RunSetup extends RunContext {
  readonly firstOnly: boolean;
  readonly interrupt: AbortSignal;
  /** Called every second with the run's state, and at the end. */
  save?(run: RunRecord): void;
}

export interface RunResult {
  readonly run: RunRecord;
  readonly results: Result[];
  /** Every finding that a result names. */
  readonly findings: Finding[];
  /** Why some of it is not on disk. The results hold all the same. */
  readonly unsaved: string[];
}

export const thisProcess = (): RunRecord['owner'] => ({ pid: process.pid, host: hostname() });

export function newRun(seed: string, request: RunRequest): RunRecord {
  const startedAt = new Date().toISOString();
  const id = `${startedAt.replace(/\D/g, '')}-${randomBytes(3).toString('hex')}`;
  const empty = { seconds: 0, timeline: [], entrants: [], skipped: [], errors: [] };
  return {
    version: RUN_VERSION,
    id,
    seed,
    request,
    status: 'running',
    owner: thisProcess(),
    startedAt,
    updatedAt: startedAt,
    ...empty,
  };
}

function snapshot(run: RunRecord, candidates: readonly CandidateState[]): RunRecord {
  const entrants = candidates.map((candidate) => candidate.stored());
  // Points thin out as the run grows, so its state stays the same size all night.
  if (run.seconds - (run.timeline.at(-1)?.[0] ?? 0) >= run.seconds / TIMELINE_POINTS)
    run.timeline.push([run.seconds, casesOf(entrants)]);
  if (run.timeline.length > 2 * TIMELINE_POINTS) run.timeline = run.timeline.filter((_, at) => at % 2 === 0);
  return { ...run, updatedAt: new Date().toISOString(), entrants, errors: [...run.errors] };
}

/** A problem that the user wrote must be mended if its judges crash. A ready-made one only has to judge something. */
function errorOf({ plan, error, faults }: ProblemState, candidates: readonly CandidateState[]): string | undefined {
  if (error || candidates.some(({ hasFailed }) => hasFailed)) return error;
  const isOwn = plan.inputs.kind === 'module' || plan.origin.kind === 'classic';
  const broken = isOwn ? faults.all.find(({ who, code }) => who !== 'generator' && code === 'failed') : undefined;
  const judgedNothing = candidates.every(({ tally }) => tally.cases + (isOwn ? 0 : tally.knownCases) === 0);
  const fault = broken ?? (judgedNothing ? faults.all[0] : undefined);
  return fault && `${plan.name}: ${faultWarning(fault).message}`;
}

export const aborted = (signal: AbortSignal): Promise<undefined> =>
  new Promise((resolve) =>
    signal.aborted ? resolve(undefined) : signal.addEventListener('abort', () => resolve(undefined)),
  );

/** Undefined if the run is interrupted before everything is built. */
async function prepareInTime(selections: readonly Selection[], setup: RunSetup): Promise<CandidateState[] | undefined> {
  const { run, interrupt } = setup;
  const { until = Infinity } = run.request;
  const late = new AbortController();
  // A run that is resumed after its time still reports what it had.
  const wasInTime = SYSTEM_CLOCK.date() < until;
  const stopWatching = SYSTEM_CLOCK.every(1, () => wasInTime && SYSTEM_CLOCK.date() >= until && late.abort());
  const candidates = await Promise.race([prepare(selections, setup), aborted(interrupt), aborted(late.signal)]).finally(
    stopWatching,
  );
  if (candidates || interrupt.aborted) return candidates;
  for (const problem of selections.map(({ origin }) => problemNameOf(origin)))
    run.errors.push({
      problem,
      message: `${problem} was not searched: the time of --until came while programs were being built`,
    });
  return [];
}

function conclude(run: RunRecord, candidates: readonly CandidateState[]): CandidateState[] {
  for (const { problem, findings } of candidates)
    if (problem.reference?.hasFailed) findings.withdrawJudgedByReference();
  for (const [problem, ofProblem] of groupBy(candidates, ({ problem }) => problem)) {
    const message = errorOf(problem, ofProblem);
    if (message) run.errors.push({ problem: problem.plan.name, message });
  }
  return candidates.filter(({ hasFailed, dropped, problem, who, jobs, canRun }) => {
    const isCutShort = run.status === 'finished' && canRun && jobs.length > 0;
    const reason =
      dropped ?? (isCutShort ? 'the time ran out before its samples and saved findings were run' : undefined);
    if (reason && !hasFailed) run.skipped.push({ problem: who.problem, candidate: who.candidate, reason });
    return hasFailed || (!reason && !problem.error);
  });
}

/** Judges that differ leave cases unjudged, and that is reported as their finding. */
const isExpectedToCompare = ({ role, problem }: CandidateState): boolean =>
  role === 'contestant' && !problem.reference?.hasFailed;

export async function performRun(selections: readonly Selection[], setup: RunSetup): Promise<RunResult> {
  const { run, session, firstOnly, interrupt } = setup;
  const candidates = await prepareInTime(selections, setup);
  if (!candidates) return { run: { ...run, status: 'interrupted' }, results: [], findings: [], unsaved: [] };

  let saving = new Budget(0);
  let unsavedState: string | undefined;
  const save = (state: RunRecord): void => {
    saving = new Budget(SAVE_SECONDS);
    try {
      setup.save?.(state);
      unsavedState = undefined;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (!unsavedState)
        setup.emit({ type: 'notice', message: `${error.message} The run goes on, and will try again.` });
      unsavedState = error.message;
    }
  };
  const emit = (event: RunEvent): void => {
    if (event.type === 'tick' && saving.isSpent) {
      save(snapshot(run, candidates));
      for (const { findings } of candidates) findings.flush();
    }
    setup.emit(event);
  };
  const { workers } = session;
  // A candidate may have a second build, with sanitizers.
  const mostActive = mostOpenPrograms(workers.length) / 2;
  await new Search({ run, candidates, workers, mostActive, firstOnly, interrupt, clock: SYSTEM_CLOCK, emit }).run();

  run.status = interrupt.aborted ? 'interrupted' : 'finished';
  const judged = conclude(run, candidates);
  const unsavedFindings = candidates.map(({ findings }) => findings.flush());
  for (const record of run.status === 'finished'
    ? judged.filter(isExpectedToCompare).map((each) => each.stored())
    : []) {
    const { problem, candidate, gaps } = record;
    if (evidenceOf(record) === 'none' && !run.errors.some((error) => error.problem === problem))
      run.errors.push({
        problem,
        message: `${candidate} on ${problem} was compared on no case${gaps[0] ? `: ${gaps[0].message}` : ''}`,
      });
  }
  const final = snapshot(run, judged);
  // A resumed run whose problems are all broken for now can be resumed again when they are mended.
  if (candidates.length > 0 || run.entrants.length === 0) save(final);
  return {
    run: final,
    results: judged.map((candidate) => resultOf(candidate, run)),
    findings: judged.flatMap(({ findings }) => findings.all),
    unsaved: [...new Set(present([...unsavedFindings, unsavedState]))],
  };
}
