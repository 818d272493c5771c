import type { Lane } from '../format/schedule.js';
import type { Case } from '../model/case.js';
import { type Fault, FaultLog } from '../model/fault.js';
import type { Judge } from '../model/verdict.js';
import type { Checker } from './checker.js';
import type { Solver } from './solvers.js';

/** A case with the answer to hold candidates to. */
export interface AnsweredCase extends Case {
  readonly expected: string;
  readonly judgedBy: Judge;
  readonly tags: readonly string[];
  /** How the reference differs from this answer, if it does. Such a case judges the reference and no one else. */
  readonly dispute?: 'wrong' | 'fault';
}

/** `final` is for a case that is about to accuse a candidate. */
export type Effort = Lane | 'final';

export interface Question {
  readonly effort: Effort;
  readonly fresh: boolean;
  /** False once the reference has been contradicted. From then on it answers nothing alone. */
  readonly trustReference: boolean;
}

/** Says what the right answer to a case is, and who says so. */
export interface Truth {
  readonly solvers: Partial<Record<Judge, Solver>>;
  /** An answer is undefined where no one could say. */
  answer(
    cases: readonly Case[],
    question: Question,
  ): Promise<{ answers: (AnsweredCase | undefined)[]; faults: Fault[] }>;
}

/** How many steps the oracle may take on a case. With no reference to turn to, it may take those of a large one. */
const ORACLE_STEPS: Record<Effort, number> = { small: 20_000, medium: 500_000, large: 30_000_000, final: 200_000_000 };

/** The oracle answers where it can afford to, and otherwise the reference does. */
export function oracleThenReference(solvers: Truth['solvers'], checker: Checker): Truth {
  return {
    solvers,
    async answer(cases, { effort, fresh, trustReference }) {
      const steps = Math.max(ORACLE_STEPS[effort], solvers.reference ? 0 : ORACLE_STEPS.large);
      const solved = {
        oracle: (await solvers.oracle?.solve(cases, steps, fresh)) ?? [],
        reference: (await solvers.reference?.solve(cases, Infinity, fresh)) ?? [],
      };
      const faults = new FaultLog();
      const answers: (AnsweredCase | undefined)[] = [];
      for (const [at, { text, value }] of cases.entries()) {
        for (const who of ['oracle', 'reference'] as const) {
          const solution = solved[who].at(at);
          if (solution && 'reason' in solution)
            faults.add({ who, code: solution.kind, reason: solution.reason, input: text });
        }
        const [oracle, reference] = [solved.oracle.at(at), solved.reference.at(at)];
        let dispute: AnsweredCase['dispute'];
        if (oracle?.kind === 'answer' && reference?.kind === 'failed') dispute = 'fault';
        if (oracle?.kind === 'answer' && reference?.kind === 'answer' && oracle.text !== reference.text) {
          const checked = await checker(text, oracle.text, reference.text);
          if (checked.kind === 'failed') faults.add(checkerFault(text, checked.reason));
          if (checked.kind === 'wrong') dispute = 'wrong';
        }
        // A crash of the oracle may mean that the input is not what it expects, so the reference does not stand in.
        const hasTried = oracle?.kind === 'answer' || oracle?.kind === 'failed';
        const judgedBy = hasTried || !trustReference ? 'oracle' : 'reference';
        const solution = solved[judgedBy].at(at);
        answers.push(
          solution?.kind === 'answer'
            ? { text, value, expected: solution.text, judgedBy, tags: solution.tags, dispute }
            : undefined,
        );
      }
      return { answers, faults: faults.all };
    },
  };
}

export const checkerFault = (input: string, reason: string): Fault => ({
  who: 'checker',
  code: 'failed',
  reason: `failed: ${reason}`,
  input,
});
