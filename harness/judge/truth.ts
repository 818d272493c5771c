import type { Lane } from '../format/schedule.js';
import type { Case } from '../model/case.js';
import { type Fault, FaultLog } from '../model/fault.js';
import type { Judge, JudgedBy } from '../model/verdict.js';
import type { Checker, Comparison } from './checker.js';
import type { RationedSolver } from './rationing.js';
import type { Solution } from './solvers.js';

/** A case with the answer to hold candidates to, which is empty if it is judged by none. */
export interface AnsweredCase extends Case {
  readonly expected: string;
  readonly judgedBy: JudgedBy;
  readonly tags: readonly string[];
  /** How the reference differs from this answer, if it does. Such a case judges the reference and no one else. */
  readonly dispute?: 'wrong' | 'fault';
  /** What another oracle answers, where that is the dispute. */
  readonly dissent?: { readonly text: string; readonly detail: string };
}

/** `final` is for a case that is about to accuse a candidate. */
export type Effort = Lane | 'sample' | 'final';

export interface Question {
  readonly effort: Effort;
  readonly fresh: boolean;
  /** False for a crash or a TLE, whose answer is only for show and not worth a long wait. */
  readonly needsAnswer: boolean;
  /** False once the reference has been contradicted. From then on it answers nothing alone. */
  readonly trustReference: boolean;
  /** Whether a failure on it would be kept without a further look, as in shrinking and confirming. */
  readonly mayAccuse?: boolean;
}

/** Says what the right answer to a case is, and who says so. */
export interface Truth {
  /** The oracle and the reference under those names, and any others. */
  readonly solvers: Partial<Record<string, RationedSolver>>;
  /** An answer is undefined where the case cannot be trusted at all. */
  answer(
    cases: readonly Case[],
    question: Question,
  ): Promise<{ answers: (AnsweredCase | undefined)[]; faults: Fault[] }>;
}

/** How many steps the oracle may take on a case. With no reference to turn to, it may take those of a large one. */
export const ORACLE_STEPS: Record<Effort, number> = {
  small: 20_000,
  medium: 500_000,
  large: 30_000_000,
  sample: 30_000_000,
  final: 200_000_000,
};

const NO_ANSWER = { text: '', tags: [] };

/** The places of the cases whose two answers differ, though the checker accepts that on its warm runner. */
async function agreedWarm(
  cases: readonly Case[],
  solved: Record<Judge, Solution[]>,
  checker: Checker | undefined,
): Promise<Set<number>> {
  if (!checker?.screen) return new Set();
  const differing = new Map<number, Comparison>();
  for (const [at, reference] of solved.reference.entries()) {
    const oracle = solved.oracle.at(at);
    if (oracle?.kind === 'answer' && reference.kind === 'answer' && oracle.text !== reference.text)
      differing.set(at, [cases[at].text, oracle.text, reference.text]);
  }
  const accepted = await checker.screen([...differing.values()]);
  return new Set([...differing.keys()].filter((_, rank) => accepted[rank]));
}

/** The oracle answers where it can afford to, and otherwise the reference does. */
export function oracleThenReference(solvers: Truth['solvers'], checker: Checker): Truth {
  return {
    solvers,
    async answer(cases, question) {
      const { effort, trustReference } = question;
      const steps = Math.max(ORACLE_STEPS[effort], solvers.reference ? 0 : ORACLE_STEPS.large);
      const solved = {
        oracle: (await solvers.oracle?.solve(cases, steps, question)) ?? [],
        reference: (await solvers.reference?.solve(cases, Infinity, question)) ?? [],
      };
      const agreed = await agreedWarm(cases, solved, question.fresh ? undefined : checker);
      const faults = new FaultLog();
      const answers: (AnsweredCase | undefined)[] = [];
      for (const [at, { text, value, ranges, recipe, beyond }] of cases.entries()) {
        for (const who of ['oracle', 'reference'] as const) {
          const solution = solved[who].at(at);
          if (solution?.kind === 'failed' || solution?.kind === 'timed-out')
            faults.add({ who, code: solution.kind, reason: solution.reason, input: text });
        }
        const [oracle, reference] = [solved.oracle.at(at), solved.reference.at(at)];
        if (oracle?.kind === 'left' || reference?.kind === 'left') {
          answers.push(undefined);
          continue;
        }
        let dispute: AnsweredCase['dispute'];
        if (oracle?.kind === 'answer' && reference?.kind === 'failed') dispute = 'fault';
        if (
          oracle?.kind === 'answer' &&
          reference?.kind === 'answer' &&
          oracle.text !== reference.text &&
          !agreed.has(at)
        ) {
          const checked = await checker(text, oracle.text, reference.text);
          if (checked.kind === 'failed') faults.add(checkerFault(text, checked.reason));
          if (checked.kind === 'wrong') dispute = 'wrong';
        }
        // A crash of the oracle may mean that the input is not what it expects, so the reference does not stand in.
        const hasTried = oracle?.kind === 'answer' || oracle?.kind === 'failed';
        const judgedBy = hasTried || !trustReference ? 'oracle' : 'reference';
        const solution = solved[judgedBy].at(at);
        const isUnanswerable = solvers.oracle?.isBruteForce && !hasTried && (!reference || !trustReference);
        const answer = solution?.kind === 'answer' ? solution : isUnanswerable ? NO_ANSWER : undefined;
        answers.push(
          answer && {
            text,
            value,
            ranges,
            recipe,
            beyond,
            expected: answer.text,
            judgedBy: answer === NO_ANSWER ? 'none' : judgedBy,
            tags: answer.tags,
            dispute,
          },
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
