// Several oracles. They must agree, and the quick ones answer what the others cannot afford.

import type { Case } from '../model/case.js';
import { FaultLog } from '../model/fault.js';
import type { Checker } from './checker.js';
import type { RationedSolver } from './rationing.js';
import type { Solution } from './solvers.js';
import {
  type Answer,
  answeredBy,
  checkerFault,
  noteFault,
  ORACLE_STEPS,
  solveLegal,
  type Truth,
  withoutAnswer,
} from './truth.js';

export interface NamedSolver {
  readonly name: string;
  readonly solver: RationedSolver;
}

/** With a quorum of `all`, as for a model's brute forces, a case that one oracle cannot afford has no answer. */
export function agreementOf(oracles: readonly NamedSolver[], checker: Checker, quorum: 'any' | 'all' = 'any'): Truth {
  const answerOne = async (input: Case, solutions: readonly Solution[], faults: FaultLog): Promise<Answer> => {
    const has = (kind: Solution['kind']): boolean => solutions.some((solution) => solution.kind === kind);
    if (has('illegal')) return 'illegal';
    for (const [at, solution] of solutions.entries()) noteFault(faults, 'oracle', input, solution, oracles[at].name);
    if (has('left')) return 'discarded';
    if (has('failed')) return 'oracle-failed';
    const [first, ...others] = solutions.flatMap((solution, at) =>
      solution.kind === 'answer' ? [{ ...solution, name: oracles[at].name }] : [],
    );
    if (!first) return withoutAnswer(input, has('unsound') ? 'oracle-unsound' : 'unanswered');
    for (const other of others.filter(({ text }) => text !== first.text)) {
      const checked = await checker(input.text, first.text, other.text);
      if (checked.kind === 'right') continue;
      if (checked.kind === 'failed') {
        faults.add(checkerFault(input.text, checked.reason));
        return 'checker-failed';
      }
      const detail = `${first.name} gives the expected answer, and ${other.name} the actual one`;
      return answeredBy('oracle', input, first, { dispute: 'wrong', dissent: { text: other.text, detail } });
    }
    if (1 + others.length === oracles.length) return answeredBy('oracle', input, first);
    if (quorum === 'any') return answeredBy('reference', input, first);
    return withoutAnswer(input, has('unsound') ? 'oracle-unsound' : 'unanswered');
  };
  return {
    solvers: Object.fromEntries(oracles.map(({ solver }, at) => [at === 0 ? 'oracle' : `oracle ${at + 1}`, solver])),
    async answer(cases, question) {
      const solved: Solution[][] = [];
      for (const { solver } of oracles)
        solved.push(await solveLegal(solver, cases, solved.at(-1) ?? [], ORACLE_STEPS.large, question));
      const faults = new FaultLog();
      const answers: Answer[] = [];
      for (const [at, input] of cases.entries())
        answers.push(
          await answerOne(
            input,
            solved.map((solutions) => solutions[at]),
            faults,
          ),
        );
      return { answers, faults: faults.all };
    },
  };
}
