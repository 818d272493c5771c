// A failed assertion in an oracle means that the input is illegal. Such an oracle is a guard: it is the only one to
// know which inputs are legal, so a case that it has not run to the end accuses no one.

import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import type { Case } from '../model/case.js';
import type { Sample } from '../model/problem.js';
import { sameTokens } from './checker.js';
import { isLane } from './question.js';
import type { Solution, SolveOptions, Solver } from './solvers.js';
import type { Answer, Truth } from './truth.js';

/** At a `glance`, a case that takes long stays, to be answered if that can be afforded. To be `sure`, it goes. */
export type Care = 'glance' | 'sure';

/** How long a guard may take over a case that is merely proposed. */
const SECONDS: Record<Care, number> = { glance: 0.2, sure: 0.6 };

export class Guard {
  /** Whether an assertion has failed on some case, which shows that the problem's inputs need the guard. */
  hasRefused = false;
  /** The oracle. The guard learns from all that it is asked. */
  readonly solver: Solver;
  private readonly passed = new WeakSet<Case>();
  /** Inputs from this length on are taken to need more than those seconds, and are not run. */
  private readonly tooLong: Record<Care, number> = { glance: Infinity, sure: Infinity };

  constructor(
    readonly name: string,
    private readonly oracle: Solver,
  ) {
    this.solver = { ...oracle, solveSome: (cases, options) => this.solveSome(cases, options) };
  }

  hasPassed(input: Case): boolean {
    return this.passed.has(input);
  }

  /** Leaves a gap for each case that it refuses. */
  async sift(cases: readonly (Case | undefined)[], care: Care): Promise<(Case | undefined)[]> {
    const kinds = new Map<Case, Solution['kind']>();
    const isQuick = ({ text }: Case): boolean => text.length < this.tooLong[care];
    let left = present(cases)
      .filter(isQuick)
      .sort((a, b) => a.text.length - b.text.length);
    while (left.length > 0) {
      const solutions = await this.solveSome(left, { steps: Infinity, fresh: false, seconds: SECONDS[care] });
      for (const [at, { kind }] of solutions.entries()) {
        kinds.set(left[at], kind);
        if (kind === 'timed-out') this.tooLong[care] = Math.min(this.tooLong[care], left[at].text.length / 2);
      }
      left = left.slice(solutions.length).filter(isQuick);
    }
    const stays = (input: Case): boolean =>
      care === 'sure' ? kinds.get(input) === 'answer' : kinds.get(input) !== 'illegal';
    return cases.map((input) => (input && stays(input) ? input : undefined));
  }

  /** One fresh run, with the oracle's full time. Returns the failed assertion, if there is one. */
  async objection(input: Case): Promise<string | undefined> {
    const [solution] = await this.solveSome([input], { steps: Infinity, fresh: true });
    return solution.kind === 'illegal' ? solution.reason : undefined;
  }

  private async solveSome(cases: readonly Case[], options: SolveOptions): Promise<Solution[]> {
    const solutions = await this.oracle.solveSome(cases, options);
    for (const [at, { kind }] of solutions.entries()) {
      if (kind === 'answer') this.passed.add(cases[at]);
      this.hasRefused ||= kind === 'illegal';
    }
    return solutions;
  }
}

export async function siftedBy(
  guards: readonly Guard[],
  cases: readonly (Case | undefined)[],
  care: Care,
): Promise<(Case | undefined)[]> {
  let left = [...cases];
  for (const guard of guards) left = await guard.sift(left, care);
  return left;
}

export interface Guarding {
  readonly guards: readonly Guard[];
  readonly samples: readonly Sample[];
  /** Whether a validator has accepted every case, so that one which is too large for the guards is legal all the same. */
  readonly isValidated: boolean;
  smallCases(): Promise<readonly Case[]>;
}

export function withGuards(truth: Truth, { guards, samples, isValidated, smallCases }: Guarding): Truth {
  let hasSiftedSmall = false;

  const refuseIfSample = async (input: Case): Promise<void> => {
    const sample = samples.find((each) => sameTokens(each.input, input.text));
    for (const guard of sample ? guards : []) {
      const objection = await guard.objection(input);
      if (objection !== undefined)
        throw new UserError(
          `the oracle ${guard.name} fails an assertion on the sample ${sample?.name} (${objection}). A failed assertion means that an input is illegal, so correct the assertion or the sample.`,
        );
    }
  };

  /** For a case that is about to accuse a candidate, every guard gets its full time. */
  const isRefused = async (input: Case): Promise<boolean> => {
    for (const guard of guards)
      if (!guard.hasPassed(input) && (await guard.objection(input)) !== undefined) return true;
    if (!hasSiftedSmall && guards.some((guard) => !guard.hasPassed(input) && !guard.hasRefused)) {
      await siftedBy(guards, await smallCases(), 'glance');
      hasSiftedSmall = true;
    }
    return false;
  };

  const isInDoubt = (input: Case): boolean =>
    !isValidated && guards.some((guard) => guard.hasRefused && !guard.hasPassed(input));

  return {
    solvers: truth.solvers,
    async answer(cases, question) {
      const said = await truth.answer(cases, question);
      const answers: Answer[] = [];
      const unvouched: string[] = [];
      for (const [at, input] of cases.entries()) {
        let answer = said.answers[at];
        if (answer === 'illegal' && !isLane(question.effort)) await refuseIfSample(input);
        const isSettled = answer === 'illegal' || answer === 'discarded' || answer === 'oracle-failed';
        if (!isSettled && question.effort !== 'sample') {
          if (!isLane(question.effort) && (await isRefused(input))) answer = 'illegal';
          else if (isInDoubt(input)) answer = 'unvetted';
        }
        if (answer !== said.answers[at]) unvouched.push(input.text);
        answers.push(answer);
      }
      // Another judge may well crash on an illegal input.
      return { answers, faults: said.faults.filter(({ input }) => !unvouched.some((text) => text.startsWith(input))) };
    },
  };
}
