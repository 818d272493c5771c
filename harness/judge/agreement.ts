// Several oracles. They must agree, and the quick ones answer what the others cannot afford.

import type { Case } from '../model/case.js';
import { FaultLog } from '../model/fault.js';
import type { Checker } from './checker.js';
import type { RationedSolver } from './rationing.js';
import type { Solution } from './solvers.js';
import type { AnsweredCase, Question, Truth } from './truth.js';
import { checkerFault, ORACLE_STEPS } from './truth.js';
export interface NamedSolver {
  readonly name: string;
  readonly solver: RationedSolver;
}

type Answer = Solution & { kind: 'answer'; name: string };

export function agreementOf(oracles: readonly NamedSolver[], checker: Checker): Truth {
  const answerOne = async (
    input: Case,
    solutions: readonly Solution[],
    question: Question,
    faults: FaultLog,
  ): Promise<AnsweredCase | undefined> => {
    const answers: Answer[] = [];
    for (const [at, solution] of solutions.entries()) {
      const { name } = oracles[at];
      if (solution.kind === 'answer') answers.push({ ...solution, name });
      if (solution.kind === 'failed' || solution.kind === 'timed-out')
        faults.add({ who: 'oracle', code: solution.kind, reason: `${name} ${solution.reason}`, input: input.text });
    }
    if (solutions.some(({ kind }) => kind === 'left' || kind === 'failed')) return undefined;
    const [first, ...others] = answers;
    for (const other of others.filter(({ text }) => text !== first.text)) {
      const checked = await checker(input.text, first.text, other.text);
      if (checked.kind === 'right') continue;
      if (checked.kind === 'failed') return void faults.add(checkerFault(input.text, checked.reason));
      const dissent = {
        text: other.text,
        detail: `${first.name} gives the expected answer, and ${other.name} the actual one`,
      };
      return { ...input, expected: first.text, judgedBy: 'oracle', tags: first.tags, dispute: 'wrong', dissent };
    }
    if (answers.length === oracles.length)
      return { ...input, expected: first.text, judgedBy: 'oracle', tags: first.tags };
    // Once they have differed, none of them is trusted without the others.
    return first && question.trustReference
      ? { ...input, expected: first.text, judgedBy: 'reference', tags: first.tags }
      : { ...input, expected: '', judgedBy: 'none', tags: [] };
  };
  return {
    solvers: Object.fromEntries(oracles.map(({ solver }, at) => [at === 0 ? 'oracle' : `oracle ${at + 1}`, solver])),
    async answer(cases, question) {
      const solved: Solution[][] = [];
      for (const { solver } of oracles) solved.push(await solver.solve(cases, ORACLE_STEPS.large, question));
      const faults = new FaultLog();
      const answers: (AnsweredCase | undefined)[] = [];
      for (const [at, input] of cases.entries())
        answers.push(
          await answerOne(
            input,
            solved.map((solutions) => solutions[at]),
            question,
            faults,
          ),
        );
      return { answers, faults: faults.all };
    },
  };
}
