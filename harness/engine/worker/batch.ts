// Puts one batch of cases to one candidate. Every case that it is done with has one ending.

import { Budget } from '../../base/clock.js';
import { leastBy } from '../../base/collections.js';
import { sketchOf } from '../../base/distinct.js';
import { RunnerFailure } from '../../exec/program.js';
import { growthOf } from '../../explain/growth.js';
import { isWanted } from '../../findings/kind.js';
import { confirm, failureOf } from '../../judge/confirm.js';
import { answerFor } from '../../judge/judges.js';
import { type Protocol, UNSCREENED } from '../../judge/protocol.js';
import { sanitizerReport } from '../../judge/sanitizers.js';
import { type Screened, screenEach } from '../../judge/screen.js';
import type { Answer, AnsweredCase } from '../../judge/truth.js';
import type { Recipe } from '../../model/case.js';
import { bytesPerTest } from '../../model/case.js';
import { type CaseEnding, type Counts, countsOf } from '../../model/counts.js';
import { type FieldRange, type FieldRanges, widen } from '../../model/coverage.js';
import { type ConfirmedFailure, endingOf } from '../../model/verdict.js';
import type { OpenCandidate, Task } from './task.js';

/** For each second of warm running, this much goes to fresh repeats and sanitizers. A fresh batch needs fewer. */
const CHECK_SHARE = { warm: 0.18, fresh: 0.07 };
/** The sanitizers' part of that share, where there are any. */
const SANITIZER_PART = 0.6;
/** A batch returns after this long, so that one slow candidate holds no one up. */
const BATCH_SECONDS = 1;
/** A warm runner that calls quick cases slow this often is given up. */
const MOST_FALSE_ALARMS = 3;
/** Past this share of the limit, a case would only time out under the sanitizers. */
const SANITIZED_UP_TO = 0.4;
const MOST_TIMINGS = 16;
/** A warm run that is the slowest yet, and takes this share of the limit, is timed in a fresh process. */
const TIMED_FROM = 0.02;
/** Growth is measured for a slowest run that takes this share of the limit. */
const GROWTH_FROM = 0.1;

export interface BatchOptions {
  /** Which cases skip the warm runner. */
  readonly fresh?: 'first' | 'all';
  readonly isLarge?: boolean;
  /** Whether some cases that pass are repeated fresh and with sanitizers. */
  readonly withChecks?: boolean;
  /** Gives every case that passes to the sanitizers. */
  readonly thorough?: boolean;
  /** Whether a failure beyond the statement is only a warning, as it is on a generated case. */
  readonly excusesBeyond?: boolean;
  readonly seconds?: number;
  /** This candidate's part of the time that making the cases took, which the checks get a share of too. */
  readonly drawSeconds?: number;
}

export interface BatchResult {
  /** How many of the cases, from the first, the candidate is done with, and how those ended. */
  done: number;
  counts: Counts;
  /** The values of the fields in the cases that it passed, and in those that it only ran. */
  ranges: { compared: FieldRanges; onlyRan: FieldRanges };
  /** The longest of those inputs. */
  lengths: { compared: number; onlyRan: number };
  longestTest: number;
  tags: string[];
  /** For counting the distinct inputs. */
  sketch: number[];
  /** Runs that ended well: the input's bytes and the CPU seconds. */
  timings: [number, number][];
  slowest?: { input: string; seconds: number; shape?: string; growth?: string };
  seconds: number;
  /** The part of `seconds` spent on sanitizers and fresh repeats. */
  checkSeconds: number;
  /** What the program itself took, outside those checks. No harness could save this part. */
  ownSeconds?: number;
  /** What making and answering the cases took, before `seconds` began. */
  drawSeconds?: number;
  /** The part spent on the program's copies. */
  selfSeconds?: number;
  level: number;
  failure?: ConfirmedFailure;
  sanitizerReport?: ConfirmedFailure;
  /** A failure on a generated case that the statement rules out. */
  beyondStatement?: { failure: ConfirmedFailure; why: string };
  /** A case that was slow when warm, and is put off until a large case has run. */
  deferred?: string;
  /** The batch was cancelled on a case that was suspected, or had run past the limit. */
  isUndecided?: boolean;
  /** The batch stopped at a case with no answer, which waits for the candidate's copies. */
  wantsCopies?: boolean;
  /** The climb has gone on long enough to pay for a copy that counts its work. */
  wantsCounting?: boolean;
  excused?: Protocol['excused'];
  /** Why the candidate's own runner broke. */
  runnerFailure?: Pick<RunnerFailure, 'message' | 'isLasting'>;
}

class BatchRun {
  private readonly result: Partial<BatchResult> & Pick<BatchResult, 'timings'> = { timings: [] };
  /** By each case's place, as far as the batch has come. */
  private readonly endings: CaseEnding[] = [];
  /** The cases on which the program ended well, and its output was not refused. */
  private readonly ran: Screened[] = [];
  private readonly slowCases = new Set<AnsweredCase>();
  private slowestRecipe: Recipe | undefined;
  /** The case that fresh processes are deciding on. */
  private deciding: { isSuspected: boolean; readonly limit: Budget } | undefined;
  private confirmSeconds = 0;
  private ownSeconds = 0;

  constructor(
    private readonly task: Task,
    private readonly candidate: OpenCandidate,
    private readonly answers: readonly Answer[],
    private readonly options: BatchOptions,
  ) {}

  async run(): Promise<BatchResult> {
    const { withChecks = true, seconds = BATCH_SECONDS, drawSeconds = 0 } = this.options;
    const { result, endings } = this;
    const { plain, spec, checks } = this.candidate;
    const selfBefore = checks.itself.seconds;
    this.task.enter('running');
    const budget = new Budget(seconds);
    let checkSeconds = 0;
    try {
      await this.screenAll(budget);
      const { used } = budget;
      Object.assign(result, { ownSeconds: this.ownSeconds, drawSeconds });
      if (withChecks && !result.failure) await this.checkPassed(drawSeconds + used - this.confirmSeconds);
      checkSeconds = budget.used - used;
      await this.measureGrowth();
    } catch (error) {
      // Any other runner is the problem's, and its failure is not this candidate's.
      const own = [spec.programs?.plain.folder, spec.programs?.sanitized?.folder];
      if (!(error instanceof RunnerFailure) || (error.folder && !own.includes(error.folder))) throw error;
      if (error.folder) result.runnerFailure = { message: error.message, isLasting: error.isLasting };
      else if (this.deciding && this.task.stopped())
        result.isUndecided = this.deciding.isSuspected || this.deciding.limit.isSpent;
    }
    result.selfSeconds = checks.itself.seconds - selfBefore;
    const ended = { done: endings.length, counts: countsOf(endings), seconds: budget.used, checkSeconds };
    return { ...result, ...ended, ...this.coverage(), level: plain.runner.level, excused: plain.excused };
  }

  /** The cases that no program is run on end as the truth says. */
  private passOver(upTo: number): void {
    while (this.endings.length < upTo) this.endings.push(this.answers[this.endings.length] as CaseEnding);
  }

  private async screenAll(budget: Budget): Promise<void> {
    const { result, endings, answers, task } = this;
    const { plain, spec, checks } = this.candidate;
    const fresh = (at: number): boolean => this.options.fresh === 'all' || (this.options.fresh === 'first' && at === 0);
    const stopped = (): boolean => budget.isSpent || task.stopped();
    const isWhole = await screenEach(plain, answers, { fresh, stopped }, (screened) => {
      this.passOver(screened.at);
      this.ownSeconds += screened.seconds ?? 0;
      if (screened.kind !== 'pass') return this.lookInto(screened);
      this.ran.push(screened);
      endings.push(screened.answered.why ?? 'passed');
      return false;
    });
    if (isWhole) this.passOver(answers.length);
    // In a crowd even large cases run warm, so the slowest warm run is timed too.
    const timed = this.ran.filter(({ kind, seconds }) => kind === 'pass' && seconds !== undefined);
    const slowest = timed.length > 0 ? leastBy(timed, ({ seconds = 0 }) => -seconds) : undefined;
    const { seconds = 0 } = slowest ?? {};
    // A warm time leaves out what the program does before it reads, so it is compared only with warm times.
    const isSlowest =
      spec.slowestSeconds !== undefined && seconds > Math.max(TIMED_FROM * plain.limit, checks.slowestWarm);
    if (slowest && !result.failure && isSlowest) {
      checks.slowestWarm = seconds;
      endings[slowest.at] = await this.judgeFresh(slowest);
    } else if (slowest && this.options.isLarge) result.timings.push([slowest.answered.text.length, seconds]);
  }

  /** For a case that the warm runner has not passed. Returns whether the batch ends here. */
  private async lookInto(screened: Screened): Promise<boolean> {
    const { text } = screened.answered;
    // A slow case that passes in the end could use up a short run. A large one is likelier to be too slow.
    if (screened.kind === 'slow' && this.candidate.spec.awaitsLarge) {
      // Another worker may run the case, and would not know where it came from.
      if ((await this.task.inputs.isReproducible?.(text)) !== false) this.result.deferred = text;
      return true;
    }
    this.endings.push(await this.judgeFresh(screened));
    return this.result.failure !== undefined;
  }

  private coverage(): Pick<BatchResult, 'ranges' | 'lengths' | 'longestTest' | 'tags' | 'sketch'> {
    const ranges = { compared: new Map(), onlyRan: new Map() };
    const lengths = { compared: 0, onlyRan: 0 };
    const tags = new Set<string>();
    const ran = this.ran.filter(({ at, answered }) => this.endings[at] === (answered.why ?? 'passed'));
    const widenCompared = (range: FieldRange, field: string): void => widen(ranges.compared, field, range);
    const widenOnlyRan = (range: FieldRange, field: string): void => widen(ranges.onlyRan, field, range);
    for (const { answered } of ran) {
      if (answered.why) lengths.onlyRan = Math.max(lengths.onlyRan, answered.text.length);
      else lengths.compared = Math.max(lengths.compared, answered.text.length);
      answered.ranges?.forEach(answered.why ? widenOnlyRan : widenCompared);
      for (const tag of answered.tags) tags.add(tag);
    }
    const longestTest = ran.reduce(
      (most, { answered: { text } }) => (text.length > most ? Math.max(most, bytesPerTest(text)) : most),
      0,
    );
    return {
      ranges,
      lengths,
      longestTest,
      tags: [...tags],
      sketch: sketchOf(ran.map(({ answered }) => answered.text)),
    };
  }

  private noteTime({ text, recipe }: AnsweredCase, seconds: number): void {
    const { plain, spec } = this.candidate;
    const { result } = this;
    if (!Number.isFinite(plain.limit)) return;
    const isSlowest = seconds > (result.slowest?.seconds ?? spec.slowestSeconds ?? Infinity);
    if (isSlowest || result.timings.length < MOST_TIMINGS || seconds > plain.limit / 10)
      result.timings.push([text.length, seconds]);
    if (!isSlowest) return;
    result.slowest = { input: text, seconds, shape: recipe?.shape };
    this.slowestRecipe = recipe;
  }

  private async measureGrowth(): Promise<void> {
    const { slowestRecipe: recipe, task } = this;
    const { plain, checks } = this.candidate;
    const { slowest, failure } = this.result;
    if (!slowest || !recipe || failure) return;
    checks.climb.lead = recipe;
    const isWorthIt = slowest.seconds > GROWTH_FROM * plain.limit && !task.stopped();
    if (isWorthIt && task.inputs.scaler && plain.time && this.options.withChecks !== false)
      slowest.growth = (
        await growthOf(task.inputs.scaler, plain.time, recipe, slowest.input.length, this.candidate.count)
      )?.words;
  }

  /** Lets a fresh process decide. */
  private async judgeFresh(screened: Screened): Promise<CaseEnding> {
    const isSuspected = screened.kind !== 'pass' && screened.kind !== 'unknown';
    this.deciding = { isSuspected, limit: new Budget(this.candidate.plain.limit) };
    const ending = await this.decide(screened, this.deciding);
    this.deciding = undefined;
    return ending;
  }

  private async decide(screened: Screened, deciding: { isSuspected: boolean }): Promise<CaseEnding> {
    const { plain, spec, checks } = this.candidate;
    const { knownKinds = [] } = spec;
    const { kind, answered } = screened;
    const { text: input, expected } = answered;
    if (kind === 'wrong' && !isWanted({ verdict: 'WA', place: '', input }, knownKinds)) return 'failed';
    const outcome = await plain.judge(answered);
    if (typeof outcome === 'string') return outcome;
    this.ownSeconds += outcome.seconds;
    if (outcome.verdict === 'OK') {
      if (kind !== 'pass') this.ran.push(screened);
      this.noteTime(answered, outcome.seconds);
      if (outcome.seconds > SANITIZED_UP_TO * plain.limit) this.slowCases.add(answered);
      const wasQuick = kind === 'slow' && outcome.seconds < Math.min(1, plain.limit) / 4;
      if (kind === 'wrong' || kind === 'fault' || (wasQuick && ++checks.falseAlarms >= MOST_FALSE_ALARMS))
        plain.runner.stepDown();
      return answered.why ?? 'passed';
    }
    const why = this.options.excusesBeyond ? answered.beyond : undefined;
    if (why && this.result.beyondStatement) return 'discarded';
    if (!isWanted(failureOf(outcome, answered), knownKinds)) return 'failed';

    deciding.isSuspected = true;
    this.task.enter('confirming');
    const confirming = new Budget();
    const confirmed = await confirm(this.task, plain, input, { seen: { outcome, expected } });
    this.confirmSeconds += confirming.used;
    this.task.enter('running');
    if ('seconds' in confirmed) this.noteTime(answered, confirmed.seconds);
    if (confirmed.kind !== 'fails') return confirmed.kind === 'illegal' ? 'validator-failed' : endingOf(confirmed);
    if (kind === 'pass') plain.runner.stepDown();
    const failure = { ...confirmed.failure, recipe: answered.recipe };
    if (why) this.result.beyondStatement = { failure, why };
    else if (isWanted(failure, knownKinds)) this.result.failure = failure;
    return why ? 'discarded' : 'failed';
  }

  /** Spends the checks' share of the time on cases that passed. */
  private async checkPassed(seconds: number): Promise<void> {
    const { ran, result, options } = this;
    const { sanitized, checks, spec } = this.candidate;
    const { owed } = checks;
    const ranWarm = ran.filter(({ kind }) => kind === 'pass');
    const earned = seconds * CHECK_SHARE[ranWarm.length > 0 ? 'warm' : 'fresh'];
    const pay = async <T>(check: keyof typeof owed, work: () => Promise<T>): Promise<T> => {
      const working = new Budget();
      const done = await work();
      owed[check] -= working.used;
      return done;
    };
    const goesOn = (): boolean => !result.failure && !this.task.stopped();

    if (ranWarm.length > 0) owed.fresh += earned * (sanitized ? 1 - SANITIZER_PART : 1);
    // The last case goes first, since leaked state has had the longest to build up there.
    for (let at = ranWarm.length - 1; at >= 0 && owed.fresh > 0 && goesOn(); at--)
      this.endings[ranWarm[at].at] = await pay('fresh', () => this.judgeFresh(ranWarm[at]));
    if (!sanitized) return;
    owed.sanitized += earned * SANITIZER_PART;
    const quick = ran.filter(({ answered }) => !this.slowCases.has(answered));
    const unanswered = quick.filter(({ answered: { why, beyond } }) => why && !beyond);
    const compared = quick.filter(({ answered: { why, beyond } }) => !why && !(beyond && options.excusesBeyond));
    const cases = spec.hasSanitizerWarning ? unanswered : [...unanswered, ...compared];
    const isOwed = (): boolean => options.thorough === true || owed.sanitized > 0;
    // Where there is no answer, the sanitizers are the only check, so a large case of that kind always gets them.
    if (ranWarm.length === 0 && unanswered.length > 0 && goesOn())
      await this.sanitize(sanitized, cases.splice(0, 1), true);
    for (let at = 0; at < cases.length && isOwed() && goesOn() && !result.sanitizerReport; )
      at += await pay('sanitized', () => this.sanitize(sanitized, cases.slice(at, at + 4)));
  }

  /** Returns how many of the cases it looked at. */
  private async sanitize(sanitized: Protocol, cases: readonly Screened[], fresh = false): Promise<number> {
    const screenings = fresh ? [UNSCREENED] : await sanitized.screen(cases.map(({ answered }) => answered));
    const suspect = screenings.findIndex(({ kind }) => kind === 'fault' || kind === 'unknown');
    if (suspect < 0) return screenings.length;
    const report = await sanitizerReport(this.task, sanitized, cases[suspect].answered);
    const { strict, knownKinds = [] } = this.candidate.spec;
    if (report) this.result.sanitizerReport = report;
    if (report && strict) this.endings[cases[suspect].at] = 'failed';
    if (report && strict && isWanted(report, knownKinds)) this.result.failure = report;
    return suspect + 1;
  }
}

export const runBatch = (
  task: Task,
  candidate: OpenCandidate,
  answers: readonly Answer[],
  options: BatchOptions,
): Promise<BatchResult> =>
  new BatchRun(
    task,
    candidate,
    answers.map((answer) => answerFor(candidate.plain.role, answer)),
    options,
  ).run();
