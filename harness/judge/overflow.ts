import { classify } from '../exec/classify.js';
import type { Runner } from '../exec/runner.js';
import type { Case } from '../model/case.js';
import type { Solution, Solver } from './solvers.js';

/** How long the check of one answer may take. A case that needs longer is taken at the solver's word. */
const CHECK_SECONDS = 2;

/** A brute force that overflows still prints a number, which would accuse a right program. */
export function withOverflowCheck(solver: Solver, sanitized: Runner): Solver {
  const checked = async ({ text }: Case, solution: Solution): Promise<Solution> => {
    if (solution.kind !== 'answer') return solution;
    const { detail } = classify(await sanitized.fresh({ input: text, cpuSeconds: CHECK_SECONDS }), sanitized.program);
    const overflow = /signed integer overflow.*/.exec(detail);
    return overflow ? { kind: 'failed', reason: `has a ${overflow[0]}` } : solution;
  };
  return {
    ...solver,
    async solveSome(cases, options) {
      const solutions = await solver.solveSome(cases, options);
      // Only a fresh answer can accuse anyone.
      if (options.fresh)
        for (const [at, solution] of solutions.entries()) solutions[at] = await checked(cases[at], solution);
      return solutions;
    },
  };
}
