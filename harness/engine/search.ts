import type { Clock } from '../base/clock.js';
import { ProblemError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import type { Cores } from '../build/cores.js';
import { RunnerFailure } from '../exec/program.js';
import type { RunEvent } from '../model/event.js';
import type { Policy } from '../model/policy.js';
import { titleOf } from '../model/problem.js';
import { casesOf, type RunRecord } from '../model/run.js';
import { admitHeld, doBatch, doJob, type JobContext, type SearchWorker } from './jobs.js';
import { WorkerLost } from './pool.js';
import type { Preparing } from './prepare.js';
import { Scheduler } from './scheduler.js';
import type { CandidateState, Job, ProblemState } from './state.js';

export interface SearchSetup {
  /** The search adds to its `seconds`. */
  readonly run: RunRecord;
  readonly candidates: readonly CandidateState[];
  /** Adds to `candidates` until it is done. */
  readonly preparing?: Pick<Preparing, 'count' | 'done' | 'isDone' | 'onChange'>;
  readonly policy: Policy;
  readonly workers: readonly SearchWorker[];
  readonly mostActive: number;
  readonly interrupt: AbortSignal;
  readonly clock: Clock;
  readonly cores: Pick<Cores, 'shareOfEach'>;
  emit(event: RunEvent): void;
}

const TICK_SECONDS = 0.05;
/** Telling of the run's progress looks at every candidate, so it is done less often for each that there is. */
const TELLING_SECONDS_EACH = 0.002;
/** A longer gap between ticks means that the process was suspended. */
const LONGEST_STEP = 0.5;
/** How long work may go on after Ctrl-C, to confirm the best that it has; and after `--until`, to recheck findings. */
const GRACE_SECONDS = { interrupt: 4, until: 30 };
/** Once time is up, the problem's own programs have this long to come up with the cases that they are on. */
const OVERTIME_SECONDS = 10;
/** The samples are not the search, so they take no more than this part of its time, however long they need. */
const SAMPLES_PART = 0.1;
/** A runner may be killed from outside now and then. A candidate or a problem whose runner breaks this often is given up. */
const RUNNER_FAILURES = { candidate: 3, problem: 6, withinSeconds: 600 };

interface Assignment {
  readonly members: readonly CandidateState[];
  readonly kind: Job['kind'] | 'batch';
  /** The seconds of the run's clock that went to it. */
  charged: number;
  /** The seconds for which it had a core. */
  had: number;
  /** The part of those in which its candidates ran. */
  ran: number;
}

/** Hands out work until the time or the cases run out. */
export class Search {
  private readonly working = new Map<SearchWorker, Assignment>();
  private readonly scheduler: Scheduler;
  /** The candidates whose samples have run. */
  private readonly sampled = new Set<CandidateState>();
  /** Seconds since the start, less those spent suspended. The three moments below are in these. */
  private awake = 0;
  private timeUpAt = Infinity;
  private stoppingAt = Infinity;
  private closingAt = Infinity;
  private lastStep = 0;
  private toldAt = -Infinity;
  /** How much more of the run's clock may go to samples. */
  private leftForSamples: number;
  /** Seconds that were added to the run, to make up for the runs that showed a TLE. */
  private givenBack = 0;
  /** A run that is resumed after its time still waits for its builds, to report what it had. */
  private readonly beganInTime: boolean;
  private isFinished = false;
  private crash: unknown;
  private finish = (): void => {};

  constructor(private readonly setup: SearchSetup) {
    const { run, candidates, preparing, workers, mostActive, policy } = setup;
    this.beganInTime = this.secondsLeft > 0;
    this.leftForSamples = SAMPLES_PART * this.secondsLeft;
    const seconds = (run.seconds + this.secondsLeft) * workers.length;
    this.scheduler = new Scheduler({
      counted: policy.pace === 'counted',
      candidates: preparing?.count ?? candidates.length,
      mostActive,
      seconds,
      share: run.request.secondsEach,
    });
  }

  async run(): Promise<void> {
    const { clock, candidates, preparing, interrupt, emit } = this.setup;
    this.lastStep = clock.now();
    const stopTicks = clock.every(TICK_SECONDS, () => this.guarded(() => this.tick()));
    await new Promise<void>((resolve) => {
      this.finish = () => {
        this.isFinished = true;
        resolve();
      };
      if (preparing) preparing.onChange = () => this.guarded(() => this.dispatch());
      preparing?.done.catch((error) => this.fail(error));
      this.guarded(() => this.dispatch());
    });
    stopTicks();
    if (this.crash) throw this.crash;
    for (const candidate of candidates) {
      admitHeld(candidate, emit, true);
      if (interrupt.aborted && candidate.hasWaitingSuspect) candidate.isUndecided = true;
    }
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.crash ??= error;
    this.finish();
  }

  private get isBuilding(): boolean {
    return this.setup.preparing?.isDone === false;
  }

  private get secondsLeft(): number {
    const { run, clock } = this.setup;
    return Math.min(
      (run.request.seconds ?? Infinity) + this.givenBack - run.seconds,
      ((run.request.until ?? Infinity) - clock.date()) / 1000,
    );
  }

  /** The run's own time is up, and it goes on for the candidates that have not had their share. */
  private get isSharing(): boolean {
    return this.scheduler.isTimeUp && this.setup.run.request.secondsEach !== undefined;
  }

  /** The run's clock goes at the share of the busy workers that are searching, less what compilers take from them. */
  private advanceClock(): void {
    const { run, clock, cores, interrupt } = this.setup;
    const step = Math.min(clock.now() - this.lastStep, LONGEST_STEP);
    this.lastStep = clock.now();
    this.awake += step;
    for (const [{ phase }, assignment] of this.working) {
      const had = step * cores.shareOfEach(this.working.size);
      assignment.had += had;
      if (phase === 'running') assignment.ran += had;
      // A crowd's processes start again and again, which would leave no time for the last in line.
      if (this.scheduler.isCrowded && (phase === 'starting' || assignment.kind === 'samples')) continue;
      if (phase === 'confirming' || (assignment.kind !== 'batch' && assignment.kind !== 'samples')) continue;
      const charged = Math.min(had / this.working.size, assignment.kind === 'samples' ? this.leftForSamples : Infinity);
      if (assignment.kind === 'samples') this.leftForSamples -= charged;
      assignment.charged += charged;
      run.seconds += charged;
    }
    this.timeUpAt = this.secondsLeft > 0 ? Infinity : Math.min(this.timeUpAt, this.awake);
    this.scheduler.isTimeUp = this.awake >= this.timeUpAt;
    const cause = interrupt.aborted ? 'interrupt' : clock.date() >= (run.request.until ?? Infinity) && 'until';
    if (!cause) return;
    this.stoppingAt = Math.min(this.stoppingAt, this.awake);
    this.closingAt = Math.min(this.closingAt, this.awake + GRACE_SECONDS[cause]);
  }

  private tick(): void {
    const { run, candidates, emit } = this.setup;
    this.advanceClock();
    this.recallWork();
    if (this.isBuilding) this.dispatch();
    if (this.isBuilding && this.working.size === 0) return;
    if (this.awake < this.toldAt + TELLING_SECONDS_EACH * candidates.length) return;
    this.toldAt = this.awake;
    emit({
      type: 'tick',
      cases: casesOf(candidates.map(({ who, tally }) => ({ problem: who.problem, counts: tally.counts }))),
      seconds: run.seconds,
      secondsLeft: this.secondsLeft,
      candidatesLeft: this.isSharing ? candidates.filter((each) => this.isUnfinished(each)).length : undefined,
      shrinking: [...this.working.values()].filter(({ kind }) => kind === 'shrink').length,
    });
  }

  /** Ends work that is no longer wanted. A candidate may finish the case that it is on: it may be a TLE. */
  private recallWork(): void {
    const { interrupt, policy } = this.setup;
    const timeIsUp = this.scheduler.isTimeUp && !this.isSharing;
    for (const [worker, assignment] of this.working) {
      const { members, kind } = assignment;
      // A cancelled batch says which of its members it was deciding on, but not what a climb had come to.
      if (this.awake >= this.closingAt || (interrupt.aborted && members.length === 1))
        this.noteUndecided(worker, assignment);
      if (this.awake >= this.closingAt) void worker.close();
      else if (kind === 'shrink') {
        if (this.awake >= this.stoppingAt) worker.stop();
      } else if (interrupt.aborted && kind !== 'batch') void worker.close();
      else if (interrupt.aborted) worker.cancel();
      else if (kind !== 'batch') continue;
      else if ((timeIsUp || policy.until === 'first-failure') && members.every(({ hasFailed }) => hasFailed))
        worker.cancel();
      else if (timeIsUp && this.awake >= this.timeUpAt + OVERTIME_SECONDS)
        this.cancelIfPreparing(worker, members[0].problem);
      else if (timeIsUp) worker.stop();
    }
  }

  private noteUndecided({ phase }: SearchWorker, { members, kind, ran }: Assignment): void {
    if (kind !== 'batch' && kind !== 'samples') return;
    for (const member of members) if (phase === 'confirming' || ran > member.who.limit) member.isUndecided = true;
  }

  private cancelIfPreparing(worker: SearchWorker, { faults }: ProblemState): void {
    if (worker.phase !== 'drawing' && worker.phase !== 'answering') return;
    const reason = `was still at work ${OVERTIME_SECONDS} s after the time was up`;
    faults.add({ who: worker.phase === 'drawing' ? 'generator' : 'oracle', code: 'timed-out', reason, input: '' });
    worker.cancel();
  }

  /** The samples run a second time for the sanitizers alone, which wait for the first small cases. */
  private hasDueJob(candidate: CandidateState): boolean {
    const { jobs } = candidate;
    const isRepeat = jobs.length === 1 && jobs[0].kind === 'samples' && this.sampled.has(candidate);
    return jobs.length > 0 && !(isRepeat && this.scheduler.isUnchecked(candidate) && this.hasCases(candidate));
  }

  private isDone(candidate: CandidateState): boolean {
    const { until, pace } = this.setup.policy;
    const stopsAtFailure = until === 'first-failure' || pace === 'counted' || candidate.role === 'reference';
    return candidate.findings.all.length >= (stopsAtFailure ? 1 : LIMITS.findingsPerCandidate);
  }

  private hasCases(candidate: CandidateState): boolean {
    return !this.isDone(candidate) && this.scheduler.strategiesOf(candidate).length > 0;
  }

  private isUnfinished(candidate: CandidateState): boolean {
    return candidate.canRun && (candidate.jobs.length > 0 || !!candidate.currentJob || this.hasCases(candidate));
  }

  private isAtWork(candidate: CandidateState): boolean {
    return [...this.working.values()].some(({ members }) => members.includes(candidate));
  }

  /** A candidate that was slow on a small case may well hang. In a crowd, only one worker waits to see that. */
  private isReady = (candidate: CandidateState): boolean =>
    candidate.canRun &&
    !candidate.currentJob &&
    !(candidate.deferred && this.scheduler.isCrowded && this.isAtWork(candidate)) &&
    (this.hasDueJob(candidate) ? candidate.hasReadyJob : this.hasCases(candidate));

  /** A slow case that was put off is run once the candidate has no other cases coming. */
  private takeUpDeferred(candidate: CandidateState): void {
    if (!candidate.deferred || !this.scheduler.isTimeUp || this.hasCases(candidate)) return;
    if (this.isSharing && this.isAtWork(candidate)) return;
    if (!candidate.hasFailed) candidate.jobs.push({ kind: 'input', text: candidate.deferred });
    candidate.deferred = undefined;
  }

  /** Once a candidate has all the findings that are wanted, more samples could only repeat a slow failure. */
  private dropSamples(candidate: CandidateState): void {
    const { jobs } = candidate;
    const at = jobs.findIndex(({ kind }) => kind === 'samples');
    if (at >= 0 && this.isDone(candidate) && this.sampled.has(candidate)) jobs.splice(at, 1);
  }

  private dispatch(): void {
    const { run, workers, candidates, interrupt, clock } = this.setup;
    if (this.isFinished) return;
    this.advanceClock();
    this.scheduler.isHeadStart = this.isBuilding;
    for (const candidate of candidates) {
      this.takeUpDeferred(candidate);
      this.dropSamples(candidate);
    }
    // Closed workers would give work back at once, for ever.
    const isOver = interrupt.aborted || this.awake >= this.closingAt || this.crash !== undefined;
    // A count of cases is the same on every run, whichever build ends first. A crowd's compilers need every core, and
    // its programs would only be started twice.
    const waits = this.isBuilding && (this.setup.policy.pace === 'counted' || this.scheduler.isCrowded);
    for (const worker of isOver || waits ? [] : workers.filter((each) => !this.working.has(each))) {
      const urgent = candidates.find((each) => each.jobs[0] && each.jobs[0].kind !== 'samples' && this.isReady(each));
      const active = urgent ? [] : this.scheduler.active(candidates, this.isReady);
      const withJob = urgent ?? active.find((each) => this.hasDueJob(each));
      const batch = withJob ? undefined : this.scheduler.nextBatch(active, this.secondsLeft);
      if (withJob) this.startJob(worker, withJob);
      else if (batch) this.assign(worker, batch.members, 'batch', (context) => doBatch(batch, context));
      else break;
    }
    const isLate = this.beganInTime && clock.date() >= (run.request.until ?? Infinity);
    if (this.working.size === 0 && (!this.isBuilding || isOver || isLate)) this.finish();
  }

  private startJob(worker: SearchWorker, candidate: CandidateState): void {
    const job = candidate.jobs.shift() as Job;
    candidate.currentJob = job;
    this.assign(worker, [candidate], job.kind, async (context) => {
      try {
        await doJob(candidate, job, context);
        // Samples whose runner broke are put back among the jobs.
        if (job.kind === 'samples' && !candidate.jobs.includes(job)) this.sampled.add(candidate);
      } catch (error) {
        candidate.jobs.unshift(job);
        throw error;
      } finally {
        candidate.currentJob = undefined;
      }
      admitHeld(candidate, context.emit);
    });
  }

  private assign(
    worker: SearchWorker,
    members: readonly CandidateState[],
    kind: Assignment['kind'],
    work: (context: JobContext) => Promise<void>,
  ): void {
    const { run, policy, emit } = this.setup;
    const assignment = { members, kind, charged: 0, had: 0, ran: 0 };
    const unfailed = members.filter(({ hasFailed }) => !hasFailed);
    const elapsed = (): number => {
      this.advanceClock();
      return assignment.had;
    };
    this.working.set(worker, assignment);
    const done = (error?: unknown): void =>
      this.guarded(() => {
        this.advanceClock();
        this.working.delete(worker);
        if (error) this.takeError(error, assignment);
        // A TLE takes seconds to show, which the other candidates must not pay for.
        if (unfailed.some(({ verdict }) => verdict === 'TLE') && this.setup.candidates.length > 1)
          this.giveBack(assignment.charged);
        this.recallWork();
        this.dispatch();
      });
    work({
      run,
      worker,
      policy,
      emit,
      elapsed,
      runnerFailed: (...given) => this.runnerFailed(...given),
    }).then(() => done(), done);
  }

  private giveBack(seconds: number): void {
    this.givenBack += seconds;
    this.advanceClock();
  }

  private takeError(error: unknown, { members, charged }: Assignment): void {
    const { problem } = members[0];
    // The other problems get back the time that this one held a worker for.
    if (error instanceof WorkerLost) this.setup.run.seconds -= charged;
    if (error instanceof ProblemError) problem.error ??= error.message;
    else if (!(error instanceof RunnerFailure)) throw error;
    else if (error.folder) {
      const owner = members.find((member) => member.owns(error.folder as string));
      if (owner) this.runnerFailed(owner, error);
      else if (this.isTooOften(problem.runnerFailures, RUNNER_FAILURES.problem))
        problem.error = `a program of ${titleOf(problem.plan)} itself keeps losing its runner: ${error.message}`;
    }
  }

  private runnerFailed(
    candidate: CandidateState,
    { message, isLasting }: Pick<RunnerFailure, 'message' | 'isLasting'>,
  ): void {
    if (isLasting) candidate.dropped = message;
    else if (this.isTooOften(candidate.runnerFailures, RUNNER_FAILURES.candidate))
      candidate.dropped = `it keeps crashing its runner: ${message}`;
  }

  private isTooOften(moments: number[], most: number): boolean {
    moments.push(this.awake);
    return this.awake - (moments.at(-most) ?? -Infinity) <= RUNNER_FAILURES.withinSeconds;
  }
}
