// Which cases a solver is given, so that the search is not spent waiting for it.

import type { Case } from '../model/case.js';
import type { Affordability } from './affordability.js';
import { isLane, type Question } from './question.js';
import { type Solution, type Solver, SPARED } from './solvers.js';
import { Timeouts } from './timeouts.js';

export interface RationedSolver {
  readonly solver: Solver;
  /** Whether it is expected to be too slow for large cases. A right solution that is too slow casts doubt on the case. */
  readonly isBruteForce: boolean;
  solve(cases: readonly Case[], steps: number, question: Question): Promise<Solution[]>;
}

const LEFT: Solution = { kind: 'left' };

/** Solves what `admit` lets through, asking it again after each part. The rest is spared, or left if it is to stop. */
async function solveAdmitted(
  cases: readonly Case[],
  admit: (left: readonly Case[]) => readonly Case[],
  solveSome: (admitted: readonly Case[]) => Promise<Solution[]>,
  stopped = (): boolean => false,
): Promise<Solution[]> {
  const solved = new Map<Case, Solution>();
  for (
    let admitted = admit(cases);
    admitted.length > 0;
    admitted = admit(admitted.filter((input) => !solved.has(input)))
  ) {
    const solutions = await solveSome(admitted);
    if (solutions.length === cases.length && admitted === cases) return solutions;
    for (const [at, solution] of solutions.entries()) solved.set(admitted[at], solution);
    if (stopped()) return cases.map((input) => solved.get(input) ?? LEFT);
  }
  return cases.map((input) => solved.get(input) ?? SPARED);
}

/** For a solver that should manage every case that it is given: a right solution, or an oracle that states its cost. */
export function withFullTime(solver: Solver, isBruteForce: boolean, stopped?: () => boolean): RationedSolver {
  const timeouts = new Timeouts();
  return {
    solver,
    isBruteForce,
    solve: (cases, steps, { effort, ...care }) =>
      solveAdmitted(
        cases,
        (left) =>
          left.some(({ text }) => timeouts.spares(text)) ? left.filter(({ text }) => !timeouts.spares(text)) : left,
        async (admitted) => {
          const solutions = await solver.solveSome(admitted, { steps, ...care });
          solutions.forEach(({ kind }, at) => {
            if (kind === 'timed-out') timeouts.add(admitted[at].text, solver.seconds(care.fresh));
          });
          return solutions.map((solution) =>
            solution.kind === 'too-large' && !isBruteForce ? { ...solution, kind: 'failed' } : solution,
          );
        },
        // A sample, or a case that is about to accuse someone, is answered even after the time is up.
        isLane(effort) ? stopped : undefined,
      ),
  };
}

/** For a brute force. It gets its full time only for a sample, and for a case that is about to accuse a candidate. */
export function withLearnedLimits(
  solver: Solver,
  affordability: Affordability,
  stopped?: () => boolean,
): RationedSolver {
  return {
    solver,
    isBruteForce: true,
    solve(cases, steps, { effort, ...care }) {
      if (effort === 'sample')
        return solveAdmitted(
          cases,
          (left) => left,
          (admitted) => solver.solveSome(admitted, { steps, ...care }),
        );
      const lane = isLane(effort) ? effort : undefined;
      const admit = (left: readonly Case[]): readonly Case[] =>
        lane
          ? affordability.admit(left, lane)
          : left.filter((input) => effort === 'final' || !affordability.isBeyond(input));
      return solveAdmitted(
        cases,
        admit,
        async (admitted) => {
          const seconds = effort === 'final' ? undefined : affordability.limit(lane ?? 'large');
          const solutions = await solver.solveSome(affordability.isUntried ? admitted.slice(0, 1) : admitted, {
            steps,
            seconds,
            ...care,
          });
          for (const [at, first] of solutions.entries()) {
            if (!lane || first.kind !== 'answer' || !affordability.isDoubtful(admitted[at], lane, first.seconds))
              continue;
            // The text is read anew, since the first run may have changed the value.
            const [again] = await solver.solveSome([admitted[at]], {
              steps,
              fresh: care.fresh || !!solver.definition,
              seconds,
            });
            if (again.kind === 'answer') solutions[at] = { ...first, seconds: Math.min(first.seconds, again.seconds) };
          }
          return solutions.map((solution, at) => {
            if (solution.kind === 'unsound' || solution.kind === 'illegal') return solution;
            // A brute force often has arrays for small cases only. Any other crash is a fault of its own.
            if (solution.kind === 'failed' && (effort === 'small' || !affordability.isLongest(admitted[at])))
              return solution;
            affordability.record(admitted[at], lane, solution.kind === 'answer' ? solution.seconds : Infinity);
            return solution.kind === 'answer' ? solution : SPARED;
          });
        },
        lane && stopped,
      );
    },
  };
}
