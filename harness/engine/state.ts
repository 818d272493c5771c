// The problems and candidates of a run, as it goes on.

import { present } from '../base/collections.js';
import type { OpenFindings } from '../findings/open.js';
import type { Role } from '../judge/judges.js';
import type { Score } from '../model/class.js';
import { runIn } from '../model/counts.js';
import type { FaultLog } from '../model/fault.js';
import { faultWarning } from '../model/fault.js';
import type { Finding } from '../model/finding.js';
import { hasModelValidator, isAlone } from '../model/problem.js';
import { blankRecord, type CandidateRecord, type RunRequest } from '../model/run.js';
import type { ConfirmedFailure, Verdict } from '../model/verdict.js';
import { rejectionOf, type Warning } from '../model/warning.js';
import type { Candidate, Variants } from '../problem/candidate.js';
import type { ProblemPlan } from '../problem/plan.js';
import { hasVetoOnFormat } from '../problem/plan.js';
import type { SharedCounterexamples } from './counterexamples.js';
import { gapsOf } from './evidence.js';
import { allTurns, Progress } from './progress.js';
import { addChecks, type KeepInput, sanitizerWarningOf, type Tally, tallyOf } from './tally.js';
import type { BatchResult } from './worker/batch.js';
import type { CommonAnswer } from './worker/rare-answers.js';
import type { ShrinkOrder } from './worker/shrinking.js';
import type { CandidateSpec } from './worker/task.js';

/** A candidate that has failed gets a small share of the time. So does the reference, which every batch checks. */
const WEIGHTS = { failed: 0.04, reference: 0.1, contestant: 1 };

/** A program that has used this share of its limit may well have a slower shape still. */
const NEAR_LIMIT = 0.4;

export interface ProblemState {
  /** It may be a partial one while programs are being built. */
  plan: ProblemPlan;
  readonly faults: FaultLog;
  /** When the runners of its own programs broke. */
  readonly runnerFailures: number[];
  /** Why the run could not go on with it. */
  error?: string;
  reference?: CandidateState;
  commonAnswer?: CommonAnswer;
  hasHints?: boolean;
  /** The candidates that are said to be slow. An input that is too slow for one is put to the others. */
  saidSlow?: CandidateState[];
  /** Absent where a counterexample is not put to the other candidates. */
  readonly counterexamples?: SharedCounterexamples;
}

/** Work that must be done for a candidate before it searches on. */
export type Job =
  | { readonly kind: 'recheck'; readonly finding: Finding }
  | { readonly kind: 'samples' }
  | { readonly kind: 'copies' }
  | { readonly kind: 'counting' }
  /** With a `file` it is the user's own input, and otherwise a slow case that was put off. */
  | { readonly kind: 'input'; readonly text: string; readonly file?: string }
  | { readonly kind: 'shrink'; readonly failure: ConfirmedFailure; readonly finding: Finding };

export interface CandidateSetup {
  readonly problem: ProblemState;
  readonly role: Role;
  readonly source?: Candidate;
  /** Where it starts from: nothing, or where an earlier part of the run left it. */
  readonly record: CandidateRecord;
  readonly request: RunRequest;
  readonly findings: OpenFindings;
  readonly savedInputs: readonly string[];
  /** How many of the problem's own tests it is to run. */
  readonly tests?: number;
  readonly variants?: Variants;
  /** Whether it is to search, and not only to be judged on one input or on the cases of others. */
  readonly searches: boolean;
  /** Whether it was added or edited since the last run. */
  readonly isChanged?: boolean;
  readonly isSaidSlow?: boolean;
  readonly keepInput: KeepInput;
  buildCopies?(): Promise<Variants['copies']>;
  buildCounting?(): Promise<Variants['counting']>;
  /** Builds its source for a faster runtime of its language, if there is one. */
  buildFaster?(): Promise<ShrinkOrder['faster']>;
}

export class CandidateState {
  readonly problem: ProblemState;
  readonly role: Role;
  readonly progress: Progress;
  readonly tally: Tally;
  readonly findings: OpenFindings;
  readonly jobs: Job[] = [];
  /** The job that a worker is doing for it. */
  currentJob: Job | undefined;
  /** Failures that wait until the findings that they may repeat are rechecked or shrunk. */
  readonly heldFailures: ConfirmedFailure[] = [];
  /** A slow case that was put off. It is run even if the time ends first. */
  deferred: string | undefined;
  /** The search was stopped while a case was suspected, or had run past the limit. */
  isUndecided = false;
  /** When its own runner broke. */
  readonly runnerFailures: number[] = [];
  /** Why it is out of the run, with no verdict. */
  dropped: string | undefined;
  /** An expected failure's saved case now passes. */
  expectedPasses = false;
  /** Its plain build is ready, and its others are not. */
  isBuilding = false;
  /** The ids of the findings whose inputs it failed when it was grouped. */
  failsOn: string[] | undefined;
  score: Score | undefined;
  private level: number;
  private buildingCounting: Promise<unknown> | undefined;

  constructor(readonly setup: CandidateSetup) {
    ({ problem: this.problem, role: this.role, findings: this.findings } = setup);
    this.progress = new Progress(setup.record, setup.savedInputs);
    this.progress.open('tests', setup.tests ?? 0);
    this.tally = tallyOf(setup.record);
    this.level = setup.record.level;
    if (this.isSaidSlow) this.problem.saidSlow = [...(this.problem.saidSlow ?? []), this];
  }

  get who(): Pick<CandidateRecord, 'problem' | 'candidate' | 'hash' | 'expect' | 'limit'> {
    return this.setup.record;
  }

  get hasFailed(): boolean {
    return this.findings.all.length > 0;
  }

  get weight(): number {
    return WEIGHTS[this.hasFailed ? 'failed' : this.role];
  }

  get comesFirst(): boolean {
    return this.setup.isChanged === true && !this.hasFailed;
  }

  get isNearLimit(): boolean {
    return (this.tally.slowest?.seconds ?? 0) > NEAR_LIMIT * this.who.limit;
  }

  get isSaidSlow(): boolean {
    return this.setup.isSaidSlow === true;
  }

  get hasHints(): boolean {
    return this.problem.hasHints === true;
  }

  get canRun(): boolean {
    return !this.dropped && !this.problem.error && this.setup.record.compileError === undefined;
  }

  get verdict(): Verdict {
    if (this.setup.record.compileError !== undefined) return 'CE';
    const [rejection = 'OK'] = this.setup.request.strict ? present(this.tally.warnings.map(rejectionOf)) : [];
    return this.findings.counterexample?.record.verdict ?? rejection;
  }

  /** Whether a slow case that was put off, the user's input or a saved finding has yet to be run. */
  get hasWaitingSuspect(): boolean {
    return this.deferred !== undefined || this.jobs.some(({ kind }) => kind === 'input' || kind === 'recheck');
  }

  /** Whether a worker can take its next job. Most need every build, and the whole problem. */
  get hasReadyJob(): boolean {
    const [job] = this.jobs;
    if (!job || !(this.isBuilding || this.problem.plan.isPartial)) return job !== undefined;
    return (
      job.kind === 'samples' ||
      (job.kind === 'recheck' && !job.finding.record.sanitized && !job.finding.record.selfCheck)
    );
  }

  /** Samples that ran before the sanitizers were built are run again. */
  finishBuilding(all: Variants): void {
    // Its findings look at the same object.
    Object.assign(this.setup.variants ?? {}, all);
    this.isBuilding = false;
    const hasBegunSamples = this.setup.searches && !this.jobs.some(({ kind }) => kind === 'samples');
    if (all.sanitized && hasBegunSamples && !this.hasFailed) this.jobs.push({ kind: 'samples' });
  }

  get awaitsCopies(): boolean {
    return !!this.setup.buildCopies && !this.setup.variants?.copies;
  }

  async buildCopies(): Promise<void> {
    if (this.awaitsCopies) Object.assign(this.setup.variants ?? {}, { copies: await this.setup.buildCopies?.() });
  }

  get awaitsCounting(): boolean {
    return !!this.setup.buildCounting && !this.buildingCounting;
  }

  async buildCounting(): Promise<void> {
    const { buildCounting, variants = {} } = this.setup;
    this.buildingCounting ??= buildCounting?.().then((counting) => Object.assign(variants, { counting }));
    await this.buildingCounting;
  }

  owns(folder: string): boolean {
    const { plain, sanitized, copies, counting } = this.setup.variants ?? {};
    return [plain, sanitized, counting, copies?.wide, copies?.reporting, copies?.filled].some(
      (build) => build?.program.folder === folder,
    );
  }

  /** Once the sanitizers have had their say, they are only needed to explain findings. */
  spec(searching: boolean): CandidateSpec {
    const { strict } = this.setup.request;
    const programs = this.setup.variants && programsOf(this.setup.variants);
    const said = searching && !strict ? sanitizerWarningOf(this.tally) : undefined;
    return {
      programs: programs && said?.unanswered ? { ...programs, sanitized: undefined } : programs,
      awaitsCopies: this.awaitsCopies && !this.hasFailed,
      hasSanitizerWarning: said !== undefined,
      slowestSeconds: this.tally.slowest?.seconds ?? 0,
      isSaidSlow: this.isSaidSlow,
      level: this.level,
      strict,
      knownKinds: this.findings.kinds,
      awaitsLarge: searching && this.progress.spent.large === 0 && this.progress.unfinished('large').length > 0,
    };
  }

  stepDownTo(level: number): void {
    this.level = Math.max(level, this.level);
  }

  addResult(result: BatchResult): void {
    // What an unsound warm runner let pass means nothing.
    if (result.level > this.level && runIn(this.tally.counts.generated) > 0) {
      this.progress.restart(allTurns(this.setup.request));
      const { reaches, onlyRan, lengths, longestTest, sketch, largeCases } = blankRecord(this.setup.record);
      const counts = { ...this.tally.counts, generated: { failed: this.tally.counts.generated.failed ?? 0 } };
      Object.assign(this.tally, { counts, reaches, onlyRan, lengths, longestTest, sketch, largeCases });
    }
    this.stepDownTo(result.level);
    if (result.isUndecided) this.isUndecided = true;
    addChecks(this.tally, result, this.setup.record.limit, this.setup.keepInput);
    if (result.wantsCopies && !result.failure && !this.jobs.some(({ kind }) => kind === 'copies'))
      this.jobs.push({ kind: 'copies' });
    if (
      result.wantsCounting &&
      this.awaitsCounting &&
      !this.hasFailed &&
      !this.jobs.some(({ kind }) => kind === 'counting')
    )
      this.jobs.push({ kind: 'counting' });
    if (result.beyondStatement) this.progress.close('beyond');
  }

  private get otherWarnings(): Warning[] {
    const { expect } = this.who;
    const isUncaught = expect && this.verdict === 'OK' && !this.expectedPasses;
    return [
      ...(isUncaught
        ? [{ code: 'not-caught' as const, message: `it is expected to fail with ${expect}, but no failure was found` }]
        : []),
      ...this.problem.faults.all.map(faultWarning),
    ];
  }

  /** What the run state holds of it. */
  stored(): CandidateRecord {
    const { record, variants, searches } = this.setup;
    const stored = {
      ...record,
      ...this.tally,
      ...this.progress.stored(),
      verdict: this.verdict,
      failsOn: this.failsOn,
      otherWarnings: this.otherWarnings,
      setAside: this.findings.setAside,
      level: this.level,
      runner: variants ? (variants.plain.program.warm[this.level]?.name ?? 'fresh') : record.runner,
    };
    const circumstances = {
      searched: searches,
      inputs: this.problem.plan.inputs,
      hasValidator: !!this.problem.plan.validators?.length && !hasModelValidator(this.problem.plan.origin),
      isAlone: isAlone(this.problem.plan.origin),
      hasVeto: hasVetoOnFormat(this.problem.plan),
      isUndecided: this.isUndecided,
      savedInputsLeft: this.progress.countUnfinished('saved'),
      testsLeft: this.progress.countUnfinished('tests'),
      commonAnswer: this.problem.commonAnswer,
    };
    return {
      ...stored,
      gaps: stored.verdict === 'OK' && this.role === 'contestant' ? gapsOf(stored, circumstances) : [],
    };
  }
}

export const programsOf = ({ plain, sanitized, copies, counting }: Variants): CandidateSpec['programs'] => ({
  plain: plain.program,
  sanitized: sanitized?.program,
  counting: counting?.program,
  itself: copies && {
    wide: copies.wide?.program,
    reporting: (copies.reporting ?? sanitized)?.program,
    filled: copies.filled?.program,
    habits: copies.habits,
  },
});
