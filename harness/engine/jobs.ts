// Has a worker do one batch or job, and takes in what comes back.

import { ProblemError } from '../base/errors.js';
import type { RunnerFailure } from '../exec/program.js';
import { attemptFor, reconcile } from '../findings/reconcile.js';
import type { RunEvent } from '../model/event.js';
import type { Finding } from '../model/finding.js';
import type { RunRecord } from '../model/run.js';
import type { ConfirmedFailure, Rerun } from '../model/verdict.js';
import { DEADLOCK } from '../model/verdict.js';
import type { TaskWorker } from './pool.js';
import { type Batch, costOf } from './scheduler.js';
import type { CandidateState, Job, ProblemState } from './state.js';
import { addCases, addSanitizerReport, addTimings, slowestOfEachSize, warn } from './tally.js';
import type { BatchResult, Tasks } from './worker/tasks.js';

export type SearchWorker = Pick<TaskWorker, 'run' | 'phase' | 'stop' | 'cancel' | 'close'>;

export interface JobContext {
  readonly run: RunRecord;
  readonly worker: SearchWorker;
  /** Whether someone sees the run as it goes. */
  readonly isWatched?: boolean;
  readonly isBrief?: boolean;
  emit(event: RunEvent): void;
  /** The seconds since the work began, less any that the process spent suspended. */
  elapsed(): number;
  runnerFailed(candidate: CandidateState, failure: Pick<RunnerFailure, 'message' | 'isLasting'>): void;
}

const isAboutFindings = (job: Job | undefined): boolean => job?.kind === 'shrink' || job?.kind === 'recheck';

/** Makes findings of the failures that are held. With `now`, it does not wait for the candidate's other findings. */
export function admitHeld(candidate: CandidateState, emit: JobContext['emit'], now = false): void {
  const { heldFailures, jobs, findings } = candidate;
  while (heldFailures.length > 0 && (now || ![candidate.currentJob, ...jobs].some(isAboutFindings))) {
    const failure = heldFailures.shift() as ConfirmedFailure;
    const finding = findings.admit(failure);
    if (!finding) continue;
    jobs.push({ kind: 'shrink', failure, finding });
    emit({ type: 'found', finding });
  }
}

function noteFailure(
  { tally, role }: CandidateState,
  { input, seconds, sanitized }: ConfirmedFailure,
  run: RunRecord,
): void {
  tally.firstFailure ??= { cases: tally.cases, seconds: run.seconds };
  if (role === 'contestant' && !sanitized)
    tally.timings = slowestOfEachSize([...tally.timings, [input.length, seconds]]);
}

function failed(candidate: CandidateState, failure: ConfirmedFailure, { run, emit }: JobContext): void {
  noteFailure(candidate, failure, run);
  candidate.heldFailures.push(failure);
  admitHeld(candidate, emit);
}

async function runTask<Name extends keyof Tasks>(
  context: JobContext,
  problem: ProblemState,
  name: Name,
  given: Tasks[Name]['given'],
  onShrunk?: (failure: ConfirmedFailure) => void,
): Promise<Tasks[Name]['result']> {
  const { reference } = problem;
  const isContradicted = (): boolean => !!reference && (reference.hasFailed || reference.heldFailures.length > 0);
  const { result, faults, dispute } = await context.worker.run(name, problem.plan, given, !isContradicted(), onShrunk);
  for (const fault of faults) problem.faults.add(fault);
  if (dispute && reference && !isContradicted()) failed(reference, dispute, context);
  return result;
}

function takeResult(candidate: CandidateState, result: BatchResult, context: JobContext): void {
  candidate.addResult(result);
  if (result.runnerFailure) context.runnerFailed(candidate, result.runnerFailure);
  if (result.failure) failed(candidate, result.failure, context);
}

export async function doBatch(
  { strategy, turns, members, fresh, withChecks }: Batch<CandidateState>,
  context: JobContext,
): Promise<void> {
  const size = turns[1] - turns[0];
  const begun = members.map((member) => member.progress.begin(strategy.track, turns, size * costOf(member, strategy)));
  const { results, sharedSeconds, commonAnswer } = await runTask(context, members[0].problem, 'batch', {
    source: strategy.cases(turns, members[0].progress, context.run),
    candidates: members.map((member) => member.spec(strategy.counts !== 'known')),
    fresh,
    withChecks,
    thorough: strategy.isThorough(turns[0], context.run.request.cases !== undefined),
  }).catch((error) => {
    for (const [at, member] of members.entries()) member.progress.end(begun[at], 0, 0);
    throw error;
  });
  members[0].problem.commonAnswer = commonAnswer ?? members[0].problem.commonAnswer;
  for (const [at, member] of members.entries()) {
    if (commonAnswer && context.run.request.cases === undefined) member.progress.open('varied');
    const result = results[at];
    // A candidate that has failed need not go back for the cases that it left.
    const done = member.hasFailed && result.done > 0 ? size : result.done;
    const isCurrent = member.progress.end(begun[at], done, Math.min(result.seconds + sharedSeconds, context.elapsed()));
    if (isCurrent && strategy.counts) addCases(member.tally, result, strategy.counts);
    if (isCurrent && strategy.track === 'large')
      member.tally.largeCases = (member.tally.largeCases ?? 0) + result.judged;
    if (result.deferred || (strategy.track === 'small' && result.done > 0)) member.deferred = result.deferred;
    takeResult(member, result, context);
  }
}

async function recheck(candidate: CandidateState, saved: Finding, context: JobContext): Promise<void> {
  const { findings, tally, who } = candidate;
  const { record, input } = saved;
  const spec = { ...candidate.spec(false), strict: record.sanitized };
  const rerun = await runTask(context, candidate.problem, 'rerun', {
    candidate: spec,
    input,
    ...attemptFor(record),
  });
  const fate = reconcile(record, rerun, who.hash);
  switch (fate.kind) {
    case 'undecided':
      findings.putAside(saved);
      return warn(tally, {
        code: 'stale-finding',
        message: `the finding ${record.id} was passed over, since ${fate.reason}`,
      });
    case 'changed':
      findings.putAside(saved);
      if (!fate.failure.sanitized || context.run.request.strict) failed(candidate, fate.failure, context);
      return;
    case 'stands': {
      if (fate.failure.sanitized && !context.run.request.strict) return;
      noteFailure(candidate, fate.failure, context.run);
      const finding = findings.reopen(saved, fate.failure);
      context.emit({ type: 'found', finding: finding ?? saved, stillFails: true });
      if (finding) candidate.jobs.push({ kind: 'shrink', failure: fate.failure, finding });
      return;
    }
    case 'fixed':
      if (record.verdict !== who.expect) return findings.markFixed(saved);
      candidate.expectedPasses = true;
      return warn(tally, {
        code: 'expected-passes',
        message: `it is expected to fail with ${record.verdict}, but now passes its saved case ${record.id}`,
      });
  }
}

async function judgeInput(
  candidate: CandidateState,
  { text: input, file }: Job & { kind: 'input' },
  context: JobContext,
): Promise<void> {
  const { tally, problem } = candidate;
  const spec = candidate.spec(false);
  const rerunWith = (strict: boolean, needsAnswer: boolean): Promise<Rerun> =>
    runTask(context, problem, 'rerun', { candidate: { ...spec, strict }, input, tries: 1, needsAnswer });
  const rerun = await rerunWith(spec.strict, true);
  if (rerun.kind === 'illegal') throw new ProblemError(`${file} is not a legal input: ${rerun.reason}`);
  tally.cases = 1;
  if (rerun.kind === 'fails') return failed(candidate, rerun.failure, context);
  if (rerun.kind === 'unanswered') tally.unanswered.cases = 1;
  const sanitized = spec.programs?.sanitized && !spec.strict ? await rerunWith(true, false) : rerun;
  if (sanitized.kind === 'passes') addTimings(tally, [[input.length, sanitized.seconds]], candidate.who.limit);
  if (sanitized.kind === 'fails' && sanitized.failure.sanitized)
    addSanitizerReport(tally, sanitized.failure, candidate.setup.keepInput);
}

export async function doJob(candidate: CandidateState, job: Job, context: JobContext): Promise<void> {
  const { problem, tally } = candidate;
  const { seed, request } = context.run;
  const spec = candidate.spec(false);
  switch (job.kind) {
    case 'recheck':
      return recheck(candidate, job.finding, context);
    case 'samples': {
      const { result, declaredTags, canScale, hasHints, hasStatedBounds } = await runTask(context, problem, 'samples', {
        candidate: spec,
      });
      Object.assign(tally, {
        knownCases: result.judged,
        unanswered: { ...tally.unanswered, known: result.unanswered },
        declaredTags,
      });
      problem.hasHints = hasHints;
      // A count of cases is the same for everyone and on every run, so nothing steers in it.
      if (canScale && candidate.role === 'contestant' && request.cases === undefined) candidate.progress.open('climb');
      if (hasStatedBounds) candidate.progress.open('beyond', request.cases && Math.ceil(request.cases / 10));
      if (result.runnerFailure) candidate.jobs.push(job);
      return takeResult(candidate, result, context);
    }
    case 'deferred': {
      const rerun = await runTask(context, problem, 'rerun', {
        candidate: spec,
        input: job.text,
        tries: 1,
        needsAnswer: false,
      });
      if (rerun.kind === 'fails') failed(candidate, rerun.failure, context);
      if (rerun.kind === 'passes') addTimings(tally, [[job.text.length, rerun.seconds]], candidate.who.limit);
      return;
    }
    case 'input':
      return judgeInput(candidate, job, context);
    case 'shrink': {
      if (context.isBrief) return;
      const { failure, finding } = job;
      const faster =
        failure.verdict === 'TLE' && failure.place !== DEADLOCK ? await candidate.setup.buildFaster?.() : undefined;
      const given = {
        candidate: spec,
        failure,
        seed,
        seconds: request.shrinkSeconds,
        faster,
        isWatched: context.isWatched,
      };
      const shrunk = await runTask(context, problem, 'shrink', given, (smaller) =>
        context.emit({ type: 'shrunk', finding, failure: smaller }),
      );
      candidate.stepDownTo(shrunk.level);
      candidate.findings.save(shrunk, finding);
      candidate.heldFailures.push(...shrunk.others);
    }
  }
}
