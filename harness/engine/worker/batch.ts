import { Budget } from '../../base/clock.js';
import { present } from '../../base/collections.js';
import { sketchOf } from '../../base/distinct.js';
import { RunnerFailure } from '../../exec/program.js';
import { growthOf } from '../../explain/growth.js';
import { isWanted } from '../../findings/kind.js';
import { confirm, failureOf } from '../../judge/confirm.js';
import { answersFor } from '../../judge/judges.js';
import type { Protocol, Screening } from '../../judge/protocol.js';
import { sanitizerReport } from '../../judge/sanitizers.js';
import type { AnsweredCase } from '../../judge/truth.js';
import type { Recipe } from '../../model/case.js';
import { widen } from '../../model/coverage.js';
import type { OpenCandidate, Task } from './task.js';
import type { BatchResult } from './tasks.js';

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
/** Growth is measured for a slowest run that takes this share of the limit. */
const GROWTH_FROM = 0.1;

export interface BatchOptions {
  /** Skips the warm runner. */
  readonly fresh?: boolean;
  readonly withChecks?: boolean;
  /** Gives every case that passes to the sanitizers. */
  readonly thorough?: boolean;
  /** Whether a failure beyond the statement is only a warning, as it is on a generated case. */
  readonly excusesBeyond?: boolean;
  /** Does not return early when the cases are slow. */
  readonly whole?: boolean;
  /** This candidate's part of the time that making the cases took, which the checks get a share of too. */
  readonly drawSeconds?: number;
}

/** Puts one batch of cases to one candidate. */
class BatchRun {
  private readonly result: BatchResult = {
    done: 0,
    judged: 0,
    unanswered: 0,
    seconds: 0,
    checkSeconds: 0,
    level: 0,
    timings: [],
    tags: [],
    sketch: [],
    ranges: { compared: new Map(), onlyRan: new Map() },
    lengths: { compared: 0, onlyRan: 0 },
  };
  private excusesBeyond = false;
  private slowestRecipe: Recipe | undefined;
  private readonly passedWarm: AnsweredCase[] = [];
  private readonly passed: AnsweredCase[] = [];
  private readonly slowCases = new Set<AnsweredCase>();
  private confirmSeconds = 0;

  constructor(
    private readonly task: Task,
    private readonly candidate: OpenCandidate,
  ) {}

  async run(cases: readonly (AnsweredCase | undefined)[], options: BatchOptions): Promise<BatchResult> {
    const { fresh = false, withChecks = true, thorough = false, whole = false, drawSeconds = 0 } = options;
    const { result, task } = this;
    const { plain, spec } = this.candidate;
    this.excusesBeyond = options.excusesBeyond === true;
    task.enter('running');
    const budget = new Budget(whole ? Infinity : BATCH_SECONDS);
    try {
      await this.screenAll(cases, fresh, budget);
      const { used } = budget;
      if (withChecks && !result.failure) await this.checkPassed(drawSeconds + used - this.confirmSeconds, thorough);
      result.checkSeconds = budget.used - used;
      await this.measureGrowth();
    } catch (error) {
      // Any other runner is the problem's, and its failure is not this candidate's.
      const own = [spec.programs?.plain.folder, spec.programs?.sanitized?.folder];
      if (!(error instanceof RunnerFailure) || (error.folder && !own.includes(error.folder))) throw error;
      if (error.folder) result.runnerFailure = { message: error.message, isLasting: error.isLasting };
    }
    this.noteCoverage();
    return Object.assign(result, { seconds: budget.used, level: plain.runner.level, misspaced: plain.misspaced });
  }

  private async screenAll(cases: readonly (AnsweredCase | undefined)[], fresh: boolean, budget: Budget): Promise<void> {
    const { result } = this;
    const { plain, spec } = this.candidate;
    const places = [...cases.keys()].filter((at) => cases[at]);
    const answered = present(cases);
    let next = 0;
    const goesOn = (): boolean => !result.failure && (next === 0 || (!budget.isSpent && !this.task.stopped()));
    while (next < answered.length && goesOn()) {
      const { level } = plain.runner;
      const screenings: Screening[] = fresh ? ['unknown'] : await plain.screen(answered.slice(next), false);
      for (const screening of screenings) {
        // A slow case that passes in the end could use up a short run. A large one is likelier to be too slow.
        if (screening === 'slow' && spec.awaitsLarge) {
          const { text } = answered[next];
          // Another worker may run it, and would not know where it came from.
          if ((await this.task.inputs.isReproducible?.(text)) !== false) result.deferred = text;
          return;
        }
        if (screening === 'pass') for (const list of [this.passedWarm, this.passed]) list.push(answered[next]);
        const ran = screening === 'pass' || (await this.judgeFresh(answered[next], screening));
        result.judged += Number(ran);
        result.unanswered += Number(ran && answered[next].judgedBy === 'none');
        result.done = places[next++] + 1;
        if (screening !== 'pass' && (!goesOn() || plain.runner.level !== level)) break;
      }
    }
    if (next === answered.length && !result.failure) result.done = cases.length;
  }

  private noteCoverage(): void {
    const { result, passed } = this;
    const tags = new Set<string>();
    for (const answered of passed) {
      const side = answered.judgedBy === 'none' ? 'onlyRan' : 'compared';
      result.lengths[side] = Math.max(result.lengths[side], answered.text.length);
      answered.ranges?.forEach((range, field) => void widen(result.ranges[side], field, range));
      for (const tag of answered.tags) tags.add(tag);
    }
    Object.assign(result, { tags: [...tags], sketch: sketchOf(passed.map(({ text }) => text)) });
  }

  private noteTime({ text, recipe }: AnsweredCase, seconds: number): void {
    const { plain, spec } = this.candidate;
    const { result } = this;
    if (!Number.isFinite(plain.limit)) return;
    this.candidate.checks.climb.noteLength(text.length);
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
    if (isWorthIt && task.inputs.scaler && plain.time)
      slowest.growth = (await growthOf(task.inputs.scaler, plain.time, recipe, slowest.input.length))?.words;
  }

  /** Lets a fresh process decide. Returns whether the case could be judged. */
  private async judgeFresh(answered: AnsweredCase, screening: Screening): Promise<boolean> {
    const { plain, spec, checks } = this.candidate;
    const { text: input, expected } = answered;
    if (screening === 'wrong' && !isWanted({ verdict: 'WA', place: '', input }, spec.knownKinds)) return true;
    const outcome = await plain.judge(answered);
    if (!outcome) return false;
    if (outcome.verdict === 'OK') {
      this.passed.push(answered);
      this.noteTime(answered, outcome.seconds);
      if (outcome.seconds > SANITIZED_UP_TO * plain.limit) this.slowCases.add(answered);
      const wasQuick = screening === 'slow' && outcome.seconds < Math.min(1, plain.limit) / 4;
      if (screening === 'wrong' || screening === 'fault' || (wasQuick && ++checks.falseAlarms >= MOST_FALSE_ALARMS))
        plain.runner.stepDown();
      return true;
    }
    const why = this.excusesBeyond ? answered.beyond : undefined;
    if (!isWanted(failureOf(outcome, answered), spec.knownKinds) || (why && this.result.beyondStatement)) return true;

    this.task.enter('confirming');
    const confirming = new Budget();
    const confirmed = await confirm(this.task, plain, input, { seen: { outcome, expected } });
    this.confirmSeconds += confirming.used;
    this.task.enter('running');
    if (confirmed.kind === 'passes') this.noteTime(answered, confirmed.seconds);
    if (confirmed.kind !== 'fails') return confirmed.kind === 'passes';
    if (screening === 'pass') plain.runner.stepDown();
    const failure = { ...confirmed.failure, recipe: answered.recipe };
    if (why) this.result.beyondStatement = { failure, why };
    else if (isWanted(failure, spec.knownKinds)) this.result.failure = failure;
    return true;
  }

  /** Spends the checks' share of the time on cases that passed. */
  private async checkPassed(seconds: number, thorough: boolean): Promise<void> {
    const { passed, passedWarm, result } = this;
    const { sanitized, checks, spec } = this.candidate;
    const { owed } = checks;
    const earned = seconds * CHECK_SHARE[passedWarm.length > 0 ? 'warm' : 'fresh'];
    const pay = async <T>(check: keyof typeof owed, work: () => Promise<T>): Promise<T> => {
      const working = new Budget();
      const done = await work();
      owed[check] -= working.used;
      return done;
    };
    const goesOn = (): boolean => !result.failure && !this.task.stopped();

    if (passedWarm.length > 0) owed.fresh += earned * (sanitized ? 1 - SANITIZER_PART : 1);
    // From the last: leaked state has had the longest to build up there.
    for (let at = passedWarm.length - 1; at >= 0 && owed.fresh > 0 && goesOn(); at--)
      await pay('fresh', () => this.judgeFresh(passedWarm[at], 'pass'));
    if (!sanitized) return;
    owed.sanitized += earned * SANITIZER_PART;
    // Where there is no answer, the sanitizers are the only check, so a large case of that kind always gets them.
    const quick = passed.filter((answered) => !this.slowCases.has(answered));
    const unanswered = quick.filter(({ judgedBy, beyond }) => judgedBy === 'none' && !beyond);
    const cases = spec.hasSanitizerWarning
      ? unanswered
      : [
          ...unanswered,
          ...quick.filter(({ judgedBy, beyond }) => judgedBy !== 'none' && !(beyond && this.excusesBeyond)),
        ];
    const isOwed = (): boolean => thorough || owed.sanitized > 0;
    if (passedWarm.length === 0 && unanswered.length > 0 && goesOn())
      await this.sanitize(sanitized, cases.splice(0, 1), true);
    for (let at = 0; at < cases.length && isOwed() && goesOn() && !result.sanitizerReport; )
      at += await pay('sanitized', () => this.sanitize(sanitized, cases.slice(at, at + 4)));
  }

  /** Returns how many of the cases it looked at. */
  private async sanitize(sanitized: Protocol, cases: readonly AnsweredCase[], fresh = false): Promise<number> {
    const screenings = fresh ? ['unknown'] : await sanitized.screen(cases, true);
    const last = screenings.length - 1;
    const isSuspect = screenings[last] === 'fault' || screenings[last] === 'unknown';
    const report = isSuspect ? await sanitizerReport(this.task, sanitized, cases[last]) : undefined;
    const { strict, knownKinds } = this.candidate.spec;
    if (report) this.result.sanitizerReport = report;
    if (report && strict && isWanted(report, knownKinds)) this.result.failure = report;
    return screenings.length;
  }
}

export const runBatch = (
  task: Task,
  candidate: OpenCandidate,
  answers: readonly (AnsweredCase | undefined)[],
  options: BatchOptions,
): Promise<BatchResult> => new BatchRun(task, candidate).run(answersFor(candidate.plain.role, answers), options);
