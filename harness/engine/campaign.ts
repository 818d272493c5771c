import { ProblemError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { RunnerFailure } from '../exec/program.js';
import type { Finding } from '../model/finding.js';
import type { RunRecord } from '../model/run.js';
import { type Failure, FLAKY_TRIES } from '../model/verdict.js';
import type { Chore, Entrant } from './entrant.js';
import type { Keeper } from './keeper.js';
import { placesOf } from './progress.js';
import { type Batch, costOf, nextBatch } from './scheduler.js';
import type { Hand } from './worker/pool.js';
import type { Sitting, Tasks } from './worker/tasks.js';

export type CampaignEvent =
  | { readonly type: 'notice'; readonly message: string }
  | { readonly type: 'building'; readonly left: number }
  | { readonly type: 'found' | 'shrunk'; readonly finding: Finding }
  | { readonly type: 'tick'; readonly run: RunRecord; readonly shrinking: number };

export interface CampaignSetup {
  readonly run: RunRecord;
  readonly entrants: readonly Entrant[];
  readonly hands: readonly Hand[];
  readonly keeper: Keeper;
  /** Whether a candidate's search ends at its first failure. */
  readonly firstOnly: boolean;
  readonly interrupt: AbortSignal;
  emit(event: CampaignEvent): void;
}

const TICK_MS = 50;
/** After Ctrl-C, shrinking has this long to confirm the best that it has. */
const GRACE_MS = 4000;
const MOST_RUNNER_FAILURES = 3;
/** With `--cases`, the sanitizers see this many of the first small cases, however quick the run. */
const THOROUGH = { small: 100, medium: 4, large: 3 };

/** Hands out work until the time or the cases run out. */
export class Campaign {
  private readonly working = new Map<Hand, { members: readonly Entrant[]; job: Chore['kind'] | 'search' }>();
  private lastTick = performance.now();
  private interruptedAt: number | undefined;
  private crash: unknown;
  private finish: (() => void) | undefined;

  constructor(private readonly setup: CampaignSetup) {}

  async run(): Promise<void> {
    this.lastTick = performance.now();
    const timer = setInterval(() => this.guarded(() => this.tick()), TICK_MS);
    await new Promise<void>((resolve) => {
      this.finish = resolve;
      this.dispatch();
    });
    clearInterval(timer);
    if (this.crash) throw this.crash;
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.crash ??= error;
      this.finish?.();
    }
  }

  /** The search's clock runs at the share of the workers that are not confirming or shrinking. */
  private advanceClock(): void {
    const now = performance.now();
    const busy = [...this.working.keys()];
    const share = busy.length === 0 ? 0 : busy.filter((hand) => !hand.offTheClock).length / busy.length;
    this.setup.run.seconds += (share * (now - this.lastTick)) / 1000;
    this.lastTick = now;
  }

  private get timeIsUp(): boolean {
    const { seconds, request } = this.setup.run;
    return seconds >= (request.seconds ?? Infinity) || Date.now() >= (request.until ?? Infinity);
  }

  private tick(): void {
    const { run, emit, interrupt } = this.setup;
    this.advanceClock();
    if (interrupt.aborted) this.interruptedAt ??= performance.now();
    this.rein();
    emit({
      type: 'tick',
      run,
      shrinking: [...this.working.values()].filter(({ job }) => job === 'investigate').length,
    });
  }

  /** Calls back work that is no longer wanted. A case that is under way is let finish: it may be a TLE. */
  private rein(): void {
    const graceIsOver = this.interruptedAt !== undefined && performance.now() - this.interruptedAt > GRACE_MS;
    for (const [hand, { members, job }] of this.working) {
      const isMoot =
        job === 'search' && members.every((member) => member.hasFailed && (this.timeIsUp || this.setup.firstOnly));
      if (graceIsOver) void hand.close();
      else if (isMoot || (this.interruptedAt !== undefined && job !== 'investigate')) hand.cancel();
      else if (this.interruptedAt !== undefined || (job === 'search' && this.timeIsUp)) hand.hurry();
    }
  }

  private canWork = (entrant: Entrant): boolean =>
    !entrant.busy && !entrant.dropped && !entrant.problem.error && entrant.record.compileError === undefined;

  private canSearch = (entrant: Entrant): boolean => {
    const { firstOnly, run } = this.setup;
    const stopsAtFailure = firstOnly || run.request.cases !== undefined || !entrant.built;
    const isDone = entrant.findings.length >= (stopsAtFailure ? 1 : LIMITS.findingsPerCandidate);
    return this.canWork(entrant) && entrant.chores.length === 0 && !isDone;
  };

  private dispatch(): void {
    const { hands, entrants, interrupt, run } = this.setup;
    this.advanceClock();
    // After a crash the workers are closed, and work given to them would come back at once, for ever.
    const isOver = interrupt.aborted || this.crash !== undefined;
    for (const hand of isOver ? [] : hands.filter((each) => !this.working.has(each))) {
      const withChores = entrants.filter((entrant) => this.canWork(entrant) && entrant.chores.length > 0);
      const batch =
        withChores.length > 0 || this.timeIsUp
          ? undefined
          : nextBatch(entrants.filter(this.canSearch), run.request.cases !== undefined);
      if (batch) this.assign(hand, batch.members, 'search', () => this.search(hand, batch));
      else if (withChores.length > 0) this.startChore(hand, withChores[0]);
    }
    if (this.working.size === 0) this.finish?.();
  }

  private startChore(hand: Hand, entrant: Entrant): void {
    const chore = entrant.chores.shift() as Chore;
    entrant.busy = true;
    this.assign(hand, [entrant], chore.kind, () =>
      this.doChore(hand, entrant, chore).finally(() => Object.assign(entrant, { busy: false })),
    );
  }

  private assign(
    hand: Hand,
    members: readonly Entrant[],
    job: Chore['kind'] | 'search',
    work: () => Promise<void>,
  ): void {
    this.working.set(hand, { members, job });
    const done = (error?: unknown): void =>
      this.guarded(() => {
        if (error instanceof RunnerFailure)
          for (const member of members) this.runnerFailed(hand, member, error.message);
        else if (error instanceof ProblemError) members[0].problem.error = error.message;
        else if (error) throw error;
        this.advanceClock();
        this.working.delete(hand);
        this.rein();
        this.dispatch();
      });
    work().then(() => done(), done);
  }

  private runnerFailed(hand: Hand, entrant: Entrant, reason: string): void {
    if (hand.wasCancelled || ++entrant.runnerFailures < MOST_RUNNER_FAILURES) return;
    entrant.dropped = `it keeps crashing its runner: ${reason}`;
  }

  private async ask<Name extends keyof Tasks>(
    hand: Hand,
    { problem }: Entrant,
    name: Name,
    given: Tasks[Name]['given'],
  ): Promise<Tasks[Name]['result']> {
    const { result, faults, dispute } = await hand.ask(name, problem.plan, given, !problem.reference?.hasFailed);
    for (const fault of faults) {
      const isKnown = problem.faults.some(
        ({ who, reason }) => who === fault.who && reason.slice(0, 6) === fault.reason.slice(0, 6),
      );
      if (!isKnown) problem.faults.push(fault);
    }
    const { reference } = problem;
    if (dispute && reference && !reference.hasFailed && !reference.busy && reference.chores.length === 0)
      this.failed(reference, dispute);
    return result;
  }

  private failed(entrant: Entrant, failure: Failure): void {
    const { keeper, run, emit } = this.setup;
    this.advanceClock();
    entrant.record.firstFailure ??= { cases: entrant.record.cases, seconds: run.seconds };
    const finding = keeper.admit(entrant, failure);
    if (finding) emit({ type: 'found', finding });
  }

  private conclude(hand: Hand, entrant: Entrant, sitting: Sitting): void {
    entrant.note(sitting);
    if (sitting.runnerFailure) this.runnerFailed(hand, entrant, sitting.runnerFailure);
    // While one failure is being shrunk, another is most likely the same, and will turn up again if it is not.
    if (sitting.failure && !(entrant.busy && entrant.hasFailed)) this.failed(entrant, sitting.failure);
  }

  private async search(hand: Hand, { lane, range, members }: Batch): Promise<void> {
    const { seed, request } = this.setup.run;
    const loans = members.map((member) =>
      member.progress.lend(lane, range, (range[1] - range[0]) * costOf(member, lane)),
    );
    const thorough = range[0] < THOROUGH[lane] && (lane === 'large' || request.cases !== undefined);
    const given = {
      seed,
      lane,
      places: placesOf(range, request.shard),
      subjects: members.map((member) => member.subject(true)),
      thorough,
    };
    const { sittings, reaches, tags, sharedSeconds } = await this.ask(hand, members[0], 'search', given).catch(
      (error) => {
        for (const [at, member] of members.entries()) member.progress.settle(loans[at], 0, 0);
        throw error;
      },
    );
    members.forEach((member, at) => {
      const sitting = sittings[at];
      // A candidate that has failed need not go back for the cases that it left.
      const done = member.hasFailed && !hand.wasCancelled ? given.places.length : sitting.done;
      if (member.progress.settle(loans[at], done, sitting.seconds + sharedSeconds))
        member.record.cases += sitting.judged;
      if (sitting.done === given.places.length) member.noteTried(reaches, tags);
      this.conclude(hand, member, sitting);
    });
  }

  private async doChore(hand: Hand, entrant: Entrant, chore: Chore): Promise<void> {
    const { run, keeper, emit } = this.setup;
    const subject = entrant.subject(false);
    if (chore.kind === 'recheck') return this.recheck(hand, entrant, chore.finding);
    if (chore.kind === 'investigate') {
      const { failure, finding } = chore;
      const found = await this.ask(hand, entrant, 'investigate', {
        subject,
        failure,
        seed: run.seed,
        seconds: run.request.shrinkSeconds,
      });
      entrant.stepDownTo(found.level);
      emit({ type: 'shrunk', finding: keeper.save(entrant, found, finding) });
      for (const other of found.others) this.failed(entrant, other);
    } else if (chore.kind === 'input') {
      const result = await this.ask(hand, entrant, 'recheck', { subject, input: chore.text, tries: 1 });
      if (result === 'unjudged') throw new ProblemError(`no one could say what the answer to ${chore.file} is`);
      if (result !== 'passes' && 'illegal' in result)
        throw new ProblemError(`${chore.file} is not a legal input: ${result.illegal}`);
      entrant.record.cases = 1;
      if (result !== 'passes') this.failed(entrant, result);
    } else {
      const { plan, corpus } = entrant.problem;
      const own = new Set(entrant.findings.map(({ input }) => input));
      const given = {
        subject,
        samples: plan.samples,
        saved: corpus.filter((input) => !own.has(input)),
        thorough: run.request.cases !== undefined,
      };
      const { sitting, declaredTags } = await this.ask(hand, entrant, 'known', given);
      Object.assign(entrant.record, { knownCases: sitting.judged, declaredTags });
      entrant.note(sitting);
      if (sitting.failure) this.failed(entrant, sitting.failure);
      if (!sitting.runnerFailure) return;
      this.runnerFailed(hand, entrant, sitting.runnerFailure);
      entrant.chores.push(chore);
    }
  }

  private async recheck(hand: Hand, entrant: Entrant, finding: Finding): Promise<void> {
    const { keeper, run } = this.setup;
    const { record, input } = finding;
    const subject = { ...entrant.subject(false), strict: record.sanitized, known: [] };
    const result = await this.ask(hand, entrant, 'recheck', { subject, input, tries: record.flaky ? FLAKY_TRIES : 1 });
    const isExpected = record.verdict === entrant.record.expect;
    const isUnedited = record.candidateHash === entrant.record.hash;
    if (result === 'unjudged' || (result !== 'passes' && 'illegal' in result)) {
      const why =
        result === 'unjudged' ? 'no one can say what its answer is' : `it is no longer legal: ${result.illegal}`;
      entrant.setAside(finding);
      entrant.warn({ code: 'stale-finding', message: `the finding ${record.id} was passed over, since ${why}` });
    } else if (result !== 'passes' && result.verdict === record.verdict) {
      if (record.sanitized && !run.request.strict) return;
      entrant.record.firstFailure ??= { cases: entrant.record.cases, seconds: run.seconds };
      entrant.findings.push(finding);
      const hasNewAnswer = result.expected !== finding.expected;
      if (isExpected && hasNewAnswer) keeper.correct(entrant, result, finding);
      if (!isExpected && (hasNewAnswer || !isUnedited || record.shrinking === 'unfinished'))
        keeper.reopen(entrant, result, finding);
    } else if (
      result === 'passes' &&
      record.verdict === 'TLE' &&
      isUnedited &&
      run.request.timeFactor > record.timeFactor
    ) {
      // More time has not fixed it.
      entrant.setAside(finding);
    } else {
      if (isExpected && result === 'passes') {
        entrant.slippedThrough = true;
        entrant.warn({
          code: 'expected-passes',
          message: `it is expected to fail with ${record.verdict}, but now passes its saved case ${record.id}`,
        });
      }
      if (!isExpected) keeper.markFixed(finding);
      if (result !== 'passes') this.failed(entrant, result);
    }
  }
}
