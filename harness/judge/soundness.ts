// A brute force that is taken past its range may answer quickly and wrongly. So a fresh answer stands only if the
// solver's checked copy has nothing against it, and further runs give it again.

import { Budget } from '../base/clock.js';
import type { Case } from '../model/case.js';
import type { CheckedCopy, Complaint } from './checked-copy.js';
import type { Checker } from './checker.js';
import type { Solution, SolveOptions, Solver } from './solvers.js';

/** Further runs end after this long, though there is always one. */
const REPEAT_SECONDS = 0.2;
/** What a solver must go through once it has given two answers to some case. */
const UNSTEADY = { runs: 24, seconds: 2 };
/** The copy gets so many times as long as the solver took, and this much on top. */
const COPY = { times: 6, seconds: 1 };
/** The copy is slow, so it sees a few cases of this warm call, and of each call that is twice as late. */
const SPOT_CHECK = { firstCall: 4, cases: 4 };
/** With no sample, a report is harmless if this share of the least cases has it, since no range is passed there. */
const LEAST = { cases: 8, share: 0.75 };
const OTHER_ANSWER: Complaint = {
  place: 'answer',
  reason: 'gives another answer when it is built another way, as it would if it read memory that it never set',
};

export interface Checks {
  readonly checker: Checker;
  readonly copy?: CheckedCopy;
  /** Where inputs may well be illegal, crashes are many, and their causes are not worth a run of the copy each. */
  readonly expectsCrashes?: boolean;
  /** The samples that have answers. */
  samples(): Promise<readonly (Case & { readonly expected: string })[]>;
  /** Some small cases, the least first. */
  smallCases(): Promise<readonly Case[]>;
}

const isBlank = (solution: Solution): boolean => solution.kind === 'answer' && !/\S/.test(solution.text);

class SoundnessCheck {
  private isUnsteady = false;
  private hasHadComplaints = false;
  private harmless: Set<string> | undefined;
  private warmCalls = 0;
  private nextSpotCheck = SPOT_CHECK.firstCall;
  private isBlankUsual: boolean | undefined;

  constructor(
    private readonly solver: Solver,
    private readonly checks: Checks,
  ) {}

  async solveSome(cases: readonly Case[], options: SolveOptions): Promise<Solution[]> {
    const solutions = await this.solver.solveSome(cases, options);
    const stopped = options.fresh ? new Set<number>() : await this.screen(cases, solutions);
    for (let at = 0; at < solutions.length; at++) {
      const given = solutions[at];
      if (given.kind !== 'answer' && (given.kind !== 'failed' || this.checks.expectsCrashes)) continue;
      const isDoubted = options.fresh || given.kind === 'failed' || stopped.has(at);
      if (!isDoubted && !isBlank(given)) continue;
      const reason =
        stopped.has(at) && this.screensAll
          ? 'is stopped by its own checks'
          : (await this.doubtOfBlank(given, options)) || (isDoubted && (await this.doubtOf(cases[at], given, options)));
      if (reason) solutions[at] = { kind: 'unsound', reason, given };
    }
    return solutions;
  }

  /** A copy with a harmless report stops on sound cases too, so its ending alone then says nothing. */
  private get screensAll(): boolean {
    return this.hasHadComplaints && this.harmless?.size === 0;
  }

  /** The places of the warm answers on whose cases the copy does not end well. */
  private async screen(cases: readonly Case[], solutions: readonly Solution[]): Promise<Set<number>> {
    const { copy } = this.checks;
    if (!copy || (!this.screensAll && ++this.warmCalls < this.nextSpotCheck)) return new Set();
    let answers = solutions.flatMap((each, at) => (each.kind === 'answer' ? [{ at, seconds: each.seconds }] : []));
    if (!this.screensAll && answers.length > 0) {
      this.nextSpotCheck *= 2;
      // The longest inputs have the largest numbers.
      answers = answers.sort((a, b) => cases[b.at].text.length - cases[a.at].text.length).slice(0, SPOT_CHECK.cases);
    }
    const longest = answers.reduce((most, { seconds }) => Math.max(most, seconds), 0);
    const ends = await copy.screen(
      answers.map(({ at }) => cases[at]),
      COPY.seconds + COPY.times * longest,
    );
    return new Set(answers.filter((_, rank) => ends[rank] === false).map(({ at }) => at));
  }

  /** A brute force may give up in silence past some size. A blank answer is usual if a larger case has another. */
  private async doubtOfBlank(given: Solution, { fresh }: SolveOptions): Promise<string | undefined> {
    if (!isBlank(given) || (!fresh && this.isBlankUsual === undefined)) return undefined;
    if (this.isBlankUsual === undefined) {
      const [samples, small] = [await this.checks.samples(), await this.checks.smallCases()];
      const solutions = await this.solveQuickly(small);
      const firstBlank = solutions.findIndex(isBlank);
      this.isBlankUsual =
        samples.some(({ expected }) => expected.trim() === '') ||
        (firstBlank >= 0 && solutions.slice(firstBlank).some((each) => each.kind === 'answer' && !isBlank(each)));
    }
    return this.isBlankUsual ? undefined : 'prints nothing, as if it gave up';
  }

  /** Ends at the first case that takes long. */
  private async solveQuickly(cases: readonly Case[]): Promise<Solution[]> {
    const solutions: Solution[] = [];
    const options = { steps: Infinity, fresh: false, seconds: REPEAT_SECONDS };
    while (solutions.length < cases.length && solutions.at(-1)?.kind !== 'timed-out')
      solutions.push(...(await this.solver.solveSome(cases.slice(solutions.length), options)));
    return solutions;
  }

  private async doubtOf(input: Case, given: Solution, options: SolveOptions): Promise<string | undefined> {
    const complaints = await this.complaintsOn(input, given);
    if (complaints.length > 0) this.harmless ??= await this.harmlessPlaces();
    const complaint = complaints.find(({ place }) => !this.harmless?.has(place));
    this.hasHadComplaints ||= complaint !== undefined;
    if (complaint || given.kind !== 'answer') return complaint?.reason;
    return (await this.repeats(input, given.text, options)) ? undefined : 'gives different answers from run to run';
  }

  private async complaintsOn(input: Case, given: Solution): Promise<Complaint[]> {
    const { copy, checker } = this.checks;
    const seconds = COPY.seconds + (given.kind === 'answer' ? COPY.times * given.seconds : 0);
    const { complaints = [], output } = (await copy?.run(input, seconds)) ?? {};
    if (given.kind !== 'answer' || output === undefined || output === given.text) return complaints;
    return (await checker(input.text, given.text, output)).kind === 'wrong'
      ? [...complaints, OTHER_ANSWER]
      : complaints;
  }

  /** What the copy says of a sample that the solver answers rightly does no harm. */
  private async harmlessPlaces(): Promise<Set<string>> {
    const samples = await this.checks.samples();
    if (samples.length === 0) return this.placesOfLeastCases();
    const places = new Set<string>();
    for (const sample of samples) {
      const [given] = await this.solver.solveSome([sample], { steps: Infinity, fresh: true, seconds: COPY.seconds });
      if (
        given.kind !== 'answer' ||
        (await this.checks.checker(sample.text, sample.expected, given.text)).kind !== 'right'
      )
        continue;
      for (const { place } of await this.complaintsOn(sample, given)) places.add(place);
    }
    return places;
  }

  private async placesOfLeastCases(): Promise<Set<string>> {
    const cases = (await this.checks.smallCases()).slice(0, LEAST.cases);
    const places: string[] = [];
    for (const [at, given] of (await this.solveQuickly(cases)).entries())
      if (given.kind === 'answer')
        places.push(...new Set((await this.complaintsOn(cases[at], given)).map(({ place }) => place)));
    if (places.includes(OTHER_ANSWER.place)) return new Set();
    return new Set(
      places.filter((place) => places.filter((each) => each === place).length >= LEAST.share * LEAST.cases),
    );
  }

  private async repeats(input: Case, answer: string, options: SolveOptions): Promise<boolean> {
    const { runs = 1, seconds } = this.isUnsteady ? UNSTEADY : { runs: options.runs, seconds: REPEAT_SECONDS };
    const budget = new Budget(seconds);
    for (let run = 1; run < runs && !budget.isSpent; run++) {
      const [again] = await this.solver.solveSome([input], options);
      // A run that is stopped for time says nothing against the answer.
      if (again.kind === 'timed-out') break;
      if (again.kind === 'answer' && again.text === answer) continue;
      if (again.kind === 'answer' && (await this.checks.checker(input.text, answer, again.text)).kind !== 'wrong')
        continue;
      this.isUnsteady = true;
      return false;
    }
    return true;
  }
}

export function withSoundnessCheck(solver: Solver, checks: Checks): Solver {
  const check = new SoundnessCheck(solver, checks);
  return { ...solver, solveSome: (cases, options) => check.solveSome(cases, options) };
}
