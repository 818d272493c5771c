import type { Case } from '../model/case.js';
import type { NoVerdict, UnjudgedCode } from '../model/counts.js';
import { type Fault, FaultLog } from '../model/fault.js';
import type { Judge, JudgedBy } from '../model/verdict.js';
import type { Checker, Comparison } from './checker.js';
import type { Effort, Question } from './question.js';
import type { RationedSolver } from './rationing.js';
import { asGiven, type Solution } from './solvers.js';

/** A case that a program can be run on, with the answer to hold the program to. */
export interface AnsweredCase extends Case {
  readonly expected: string;
  readonly judgedBy: JudgedBy;
  readonly tags: readonly string[];
  /** Why there is no answer, for a case that is judged by none. */
  readonly why?: UnjudgedCode;
  /** How the reference differs from this answer, if it does. Such a case judges the reference and no one else. */
  readonly dispute?: 'wrong' | 'fault';
  /** What another oracle answers, where that is the dispute. */
  readonly dissent?: { readonly text: string; readonly detail: string };
}

/** Every case gets one: what to hold programs to, or why no program is run on the case. */
export type Answer = AnsweredCase | NoVerdict;

export const isAnswered = (answer: Answer): answer is AnsweredCase => typeof answer !== 'string';

export const hasAnswer = (answer: Answer): answer is AnsweredCase => isAnswered(answer) && answer.judgedBy !== 'none';

export const withoutAnswer = (input: Case, why: UnjudgedCode = 'unanswered'): AnsweredCase =>
  answeredBy('none', input, { text: '', tags: [] }, { why });

const UNDISPUTED = {};

/** The fields are named one by one, since spreading a case costs more than answering a small one. */
export const answeredBy = (
  judgedBy: JudgedBy,
  { text, value, ranges, recipe, beyond }: Case,
  answer: { readonly text: string; readonly tags: readonly string[] },
  { why, dispute, dissent }: Pick<AnsweredCase, 'why' | 'dispute' | 'dissent'> = UNDISPUTED,
): AnsweredCase => ({
  text,
  value,
  ranges,
  recipe,
  beyond,
  expected: answer.text,
  judgedBy,
  tags: answer.tags,
  why,
  dispute,
  dissent,
});

/** Says what the right answer to a case is, and who says so. */
export interface Truth {
  /** The oracle and the reference under those names, and any others. */
  readonly solvers: Partial<Record<string, RationedSolver>>;
  answer(cases: readonly Case[], question: Question): Promise<{ answers: Answer[]; faults: Fault[] }>;
}

/** How many steps the oracle may take on a case. With no reference to turn to, it may take those of a large one. */
export const ORACLE_STEPS: Record<Effort, number> = {
  small: 20_000,
  medium: 500_000,
  large: 30_000_000,
  sample: 30_000_000,
  optional: 200_000_000,
  final: 200_000_000,
};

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

export function noteFault(faults: FaultLog, who: Judge, input: Case, solution: Solution | undefined, name = ''): void {
  if (solution?.kind === 'failed' || solution?.kind === 'timed-out' || solution?.kind === 'unsound')
    faults.add({ who, code: solution.kind, reason: `${name} ${solution.reason}`.trim(), input: input.text });
}

/** A case that an earlier solver found illegal is given to no other, and keeps that solution. */
export async function solveLegal(
  solver: RationedSolver,
  cases: readonly Case[],
  earlier: readonly Solution[],
  steps: number,
  question: Question,
): Promise<Solution[]> {
  if (!earlier.some(({ kind }) => kind === 'illegal')) return solver.solve(cases, steps, question);
  const isIllegal = (at: number): boolean => earlier.at(at)?.kind === 'illegal';
  const solutions = await solver.solve(
    cases.filter((_, at) => !isIllegal(at)),
    steps,
    question,
  );
  let next = 0;
  return cases.map((_, at) => (isIllegal(at) ? earlier[at] : solutions[next++]));
}

/** The oracle answers where it can afford to, and otherwise the reference does. */
export function oracleThenReference(solvers: Truth['solvers'], checker: Checker): Truth {
  /** For a case that the oracle has not answered. */
  const otherwise = (input: Case, oracle: Solution | undefined, reference: Solution | undefined): Answer => {
    // A crash of the oracle may mean that the input is not what it expects, so the reference does not stand in.
    if (oracle?.kind === 'failed') return 'oracle-failed';
    if (reference?.kind === 'answer') return answeredBy('reference', input, reference);
    if (oracle?.kind === 'unsound' || reference?.kind === 'unsound') return withoutAnswer(input, 'oracle-unsound');
    // A case that is too much for a fast solution may well be illegal, so no program is run on it.
    if (reference) return 'reference-failed';
    return solvers.oracle?.isBruteForce ? withoutAnswer(input) : 'oracle-failed';
  };
  return {
    solvers,
    async answer(cases, question) {
      const steps = Math.max(ORACLE_STEPS[question.effort], solvers.reference ? 0 : ORACLE_STEPS.large);
      const byOracle = (await solvers.oracle?.solve(cases, steps, question)) ?? [];
      const solved = {
        oracle: byOracle,
        reference: solvers.reference ? await solveLegal(solvers.reference, cases, byOracle, Infinity, question) : [],
      };
      const agreed = await agreedWarm(cases, solved, question.fresh ? undefined : checker);
      const faults = new FaultLog();
      const answers: Answer[] = [];
      for (let at = 0; at < cases.length; at++) {
        const input = cases[at];
        const oracle = solved.oracle.at(at);
        const reference = solved.reference.at(at);
        noteFault(faults, 'oracle', input, oracle);
        noteFault(faults, 'reference', input, reference);
        const second = asGiven(reference);
        if (oracle?.kind === 'illegal') answers.push('illegal');
        else if (oracle?.kind === 'left' || reference?.kind === 'left') answers.push('discarded');
        else if (oracle?.kind !== 'answer') answers.push(otherwise(input, oracle, reference));
        else if (second?.kind === 'failed') answers.push(answeredBy('oracle', input, oracle, { dispute: 'fault' }));
        else if (second?.kind !== 'answer' || second.text === oracle.text || agreed.has(at))
          answers.push(answeredBy('oracle', input, oracle));
        else {
          const checked = await checker(input.text, oracle.text, second.text);
          if (checked.kind === 'failed') faults.add(checkerFault(input.text, checked.reason));
          const dispute = checked.kind === 'wrong' ? 'wrong' : undefined;
          answers.push(checked.kind === 'failed' ? 'checker-failed' : answeredBy('oracle', input, oracle, { dispute }));
        }
      }
      return { answers, faults: faults.all };
    },
  };
}

/** Once the oracle has contradicted the reference, the reference answers nothing alone. */
export const distrustingReference = (truth: Truth): Truth => ({
  solvers: truth.solvers,
  async answer(cases, question) {
    const { answers, faults } = await truth.answer(cases, question);
    const isAlone = (answer: Answer): boolean => isAnswered(answer) && answer.judgedBy === 'reference';
    return { faults, answers: answers.map((answer, at) => (isAlone(answer) ? withoutAnswer(cases[at]) : answer)) };
  },
});

export const checkerFault = (input: string, reason: string): Fault => ({
  who: 'checker',
  code: 'failed',
  reason: `failed: ${reason}`,
  input,
});

/** Programs still run, for crashes and limits, and against themselves. */
export const NO_ORACLE: Truth = {
  solvers: {},
  answer: async (cases) => ({ answers: cases.map((input) => withoutAnswer(input, 'no-oracle')), faults: [] }),
};
