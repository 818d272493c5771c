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
const OTHER_ANSWER: Complaint = {
  place: 'answer',
  reason: 'gives another answer when it is built another way, as it would if it read memory that it never set',
};

export interface Checks {
  readonly checker: Checker;
  readonly copy?: CheckedCopy;
  /** The samples that have answers. */
  samples(): Promise<readonly (Case & { readonly expected: string })[]>;
}

class SoundnessCheck {
  private isUnsteady = false;
  private hasHadComplaints = false;
  private harmless: Set<string> | undefined;

  constructor(
    private readonly solver: Solver,
    private readonly checks: Checks,
  ) {}

  async solveSome(cases: readonly Case[], options: SolveOptions): Promise<Solution[]> {
    const solutions = await this.solver.solveSome(cases, options);
    const { copy } = this.checks;
    // The copy is slow, so warm answers go unchecked until it has had a complaint.
    const isScreened = copy && !options.fresh && this.hasHadComplaints && this.harmless?.size === 0;
    const longest = Math.max(0, ...(isScreened ? solutions.map((each) => ('seconds' in each ? each.seconds : 0)) : []));
    const ends = isScreened
      ? await copy.screen(cases.slice(0, solutions.length), COPY.seconds + COPY.times * longest)
      : [];
    for (const [at, given] of solutions.entries()) {
      if (given.kind !== 'answer' && given.kind !== 'failed') continue;
      const reason =
        ends[at] === false
          ? 'is stopped by its own checks'
          : (options.fresh || given.kind === 'failed') && (await this.doubtOf(cases[at], given, options));
      if (reason) solutions[at] = { kind: 'unsound', reason, given };
    }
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
    const places = new Set<string>();
    for (const sample of await this.checks.samples()) {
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
