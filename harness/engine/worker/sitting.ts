import { RunnerFailure } from '../../exec/program.js';
import { confirm } from '../../judge/confirm.js';
import { type Examinee, failureOf, type Suspicion } from '../../judge/examinee.js';
import type { Posed } from '../../judge/panel.js';
import { compareInputs } from '../../model/case.js';
import { isOfKind, type Outcome, type Traits } from '../../model/verdict.js';
import type { Problem } from '../../problem/load.js';
import type { Desk, KnownKind, Sitting, Subject } from './tasks.js';

/** For each second of warm running, this much goes to fresh repeats and sanitizers. */
const CHECK_SHARE = 0.27;
/** A task returns after this long, so that one slow candidate holds no one up. */
const SITTING_MS = 1000;
const MOST_STRIKES = 3;
const MOST_TIMINGS = 16;

/** What a worker keeps about one candidate from task to task. */
export class Standing {
  /** Seconds owed to each check. They start in credit, so that the first cases are not held up. */
  readonly owed = { fresh: -0.01, sanitized: -0.03 };
  /** How often a case that was slow when warm was quick when fresh. */
  strikes = 0;
}

export interface Seat {
  readonly subject: Subject;
  readonly examinee: Examinee;
  readonly sanitized?: Examinee;
  readonly standing: Standing;
}

/** What a task has to work with. */
export interface Context {
  readonly problem: Problem;
  readonly desk: Desk;
  /** Undefined for the reference. */
  seatOf(subject: Subject): Seat | undefined;
}

export const isNews = (failure: Traits & { input: string }, known: readonly KnownKind[]): boolean =>
  known.every(
    (kind) => !isOfKind(failure, kind) || (kind.input !== undefined && compareInputs(failure.input, kind.input) < 0),
  );

export const isSanitizerReport = (outcome: Outcome | undefined): boolean =>
  outcome?.verdict === 'RE' &&
  /runtime error: |AddressSanitizer: (?!ABRT|stack-overflow|alloc|out-of|hard|fail|requested)/.test(outcome.stderr);

const secondsSince = (began: number): number => (performance.now() - began) / 1000;

/** Puts one batch of cases to one candidate. */
class Examination {
  readonly sitting: Sitting = { done: 0, judged: 0, seconds: 0, checkSeconds: 0, level: 0, timings: [] };
  private readonly passedWarm: Posed[] = [];
  private readonly passed: Posed[] = [];
  private confirmSeconds = 0;

  constructor(
    private readonly problem: Problem,
    private readonly seat: Seat,
    private readonly desk: Desk,
  ) {}

  async run(
    cases: readonly (Posed | undefined)[],
    { fresh = false, thorough = false, whole = false, drawSeconds = 0 },
  ): Promise<Sitting> {
    const { sitting, seat } = this;
    const began = performance.now();
    seat.examinee.onPass = (posed, seconds) => {
      if (sitting.timings.length < MOST_TIMINGS || seconds > seat.examinee.limit / 10)
        sitting.timings.push([posed.text.length, seconds]);
    };
    try {
      await this.examine(cases, fresh, whole ? Infinity : began + SITTING_MS);
      const checksBegan = performance.now();
      if (!sitting.failure) await this.check(drawSeconds + secondsSince(began) - this.confirmSeconds, thorough);
      sitting.checkSeconds = secondsSince(checksBegan);
    } catch (error) {
      if (!(error instanceof RunnerFailure)) throw error;
      sitting.runnerFailure = error.message;
    }
    seat.examinee.onPass = undefined;
    return Object.assign(sitting, { seconds: secondsSince(began), level: seat.examinee.runner.level });
  }

  private async examine(cases: readonly (Posed | undefined)[], fresh: boolean, end: number): Promise<void> {
    const { sitting, seat } = this;
    const places = [...cases.keys()].filter((at) => cases[at]);
    const posed = places.map((at) => cases[at] as Posed);
    const goesOn = (): boolean => !sitting.failure && (next === 0 || (performance.now() < end && !this.desk.hurried()));
    let next = 0;
    while (next < posed.length && goesOn()) {
      const { level } = seat.examinee.runner;
      const suspicions: Suspicion[] = fresh ? ['unknown'] : await seat.examinee.glance(posed.slice(next), false);
      for (const suspicion of suspicions) {
        // A slow case that passes in the end could use up a short run. A large one is likelier to be too slow.
        if (suspicion === 'slow' && seat.subject.awaitsLarge) return;
        if (suspicion === 'pass') this.passedWarm.push(posed[next]);
        const judged = suspicion === 'pass' || (await this.settle(posed[next], suspicion));
        if (suspicion === 'pass') this.passed.push(posed[next]);
        sitting.judged += Number(judged);
        sitting.done = places[next++] + 1;
        if (suspicion !== 'pass' && (!goesOn() || seat.examinee.runner.level !== level)) break;
      }
    }
    if (next === posed.length && !sitting.failure) sitting.done = cases.length;
  }

  /** Lets a fresh process decide. Returns whether the case could be judged. */
  private async settle(posed: Posed, suspicion: Suspicion): Promise<boolean> {
    const { examinee, subject, standing } = this.seat;
    const { text: input, tags, expected, judgedBy } = posed;
    if (suspicion === 'wrong' && !isNews({ verdict: 'WA', place: '', tags, input, judgedBy }, subject.known))
      return true;
    const outcome = await examinee.fresh(posed);
    if (!outcome) return false;
    if (outcome.verdict === 'OK') {
      this.passed.push(posed);
      const wasQuick = suspicion === 'slow' && outcome.seconds < Math.min(1, examinee.limit) / 4;
      if (suspicion === 'wrong' || suspicion === 'fault' || (wasQuick && ++standing.strikes >= MOST_STRIKES)) {
        examinee.runner.stepDown();
      }
      return true;
    }
    if (!isNews(failureOf(outcome, posed), subject.known)) return true;

    this.desk.confirming();
    const began = performance.now();
    const confirmed = await confirm(this.problem, examinee, input, { seen: { outcome, expected } });
    this.confirmSeconds += secondsSince(began);
    if (typeof confirmed === 'string') return confirmed === 'passes';
    if (suspicion === 'pass') examinee.runner.stepDown();
    if (isNews(confirmed, subject.known)) this.sitting.failure = confirmed;
    return true;
  }

  /** Spends the checks' share of the time on cases that passed. `thorough` gives every one to the sanitizers. */
  private async check(seconds: number, thorough: boolean): Promise<void> {
    const { sanitized, standing } = this.seat;
    const { owed } = standing;
    const share = this.passedWarm.length > 0 ? CHECK_SHARE : CHECK_SHARE / 4;
    const pay = async (check: keyof typeof owed, work: () => Promise<number>): Promise<number> => {
      const began = performance.now();
      const done = await work();
      owed[check] -= secondsSince(began);
      return done;
    };
    const goesOn = (): boolean => !this.sitting.failure && !this.desk.hurried();

    if (this.passedWarm.length > 0) owed.fresh += seconds * share * (sanitized ? 0.4 : 1);
    // From the last: leaked state has had the longest to build up there.
    for (let at = this.passedWarm.length - 1; at >= 0 && owed.fresh > 0 && goesOn(); at--) {
      await pay('fresh', async () => Number(await this.settle(this.passedWarm[at], 'pass')));
    }
    if (!sanitized) return;
    owed.sanitized += seconds * share * 0.6;
    for (
      let at = 0;
      at < this.passed.length && (thorough || owed.sanitized > 0) && goesOn() && !this.sitting.sanitizerReport;
    ) {
      at += await pay('sanitized', () => this.sanitize(sanitized, this.passed.slice(at, at + 4)));
    }
  }

  /** Returns how many of the cases it looked at. */
  private async sanitize(sanitized: Examinee, cases: readonly Posed[]): Promise<number> {
    const suspicions = await sanitized.glance(cases, true);
    const posed = cases[suspicions.length - 1];
    const last = suspicions.at(-1);
    const outcome =
      last === 'fault' || last === 'unknown' ? await sanitized.fresh(posed, 2 * sanitized.limit) : undefined;
    if (!outcome || !isSanitizerReport(outcome)) return suspicions.length;
    const report = await confirm(this.problem, sanitized, posed.text, { seen: { outcome, expected: posed.expected } });
    const { strict, known } = this.seat.subject;
    if (typeof report === 'string') return suspicions.length;
    this.sitting.sanitizerReport = { ...report, sanitized: true, flaky: false };
    if (strict && isNews(report, known)) this.sitting.failure = this.sitting.sanitizerReport;
    return suspicions.length;
  }
}

/**
 * `fresh` skips the warm runner; `whole` does not return early when the cases are slow.
 * `drawSeconds` is this candidate's part of the time that making the cases took, which the checks get a share of too.
 */
export const sit = (
  problem: Problem,
  seat: Seat,
  desk: Desk,
  cases: readonly (Posed | undefined)[],
  options: { fresh?: boolean; thorough?: boolean; whole?: boolean; drawSeconds?: number },
): Promise<Sitting> => new Examination(problem, seat, desk).run(cases, options);
