import vm from 'node:vm';
import { Budget } from '../base/clock.js';
import { codeOf, describeThrow } from '../base/errors.js';
import { classify } from '../exec/classify.js';
import type { Runner } from '../exec/runner.js';
import type { SolverDefinition } from '../inputs/definition.js';
import type { Case } from '../model/case.js';
import type { ReadValue } from './checker.js';
import { Timeouts } from './timeouts.js';

export type Solution =
  | { readonly kind: 'answer'; readonly text: string; readonly tags: string[] }
  | { readonly kind: 'failed' | 'timed-out'; readonly reason: string }
  /** The case is beyond what the solver can afford. */
  | { readonly kind: 'spared' };

/** An oracle or a reference. */
export interface Solver {
  readonly definition?: SolverDefinition<unknown>;
  /** With `fresh`, nothing that was done for another case or another solver can reach the answer. */
  solve(cases: readonly Case[], steps: number, fresh: boolean): Promise<Solution[]>;
  /** Makes it run more safely, after it gave an answer warm that it did not give fresh. */
  stepDown(): void;
}

const SPARED: Solution = { kind: 'spared' };
const timeout = (seconds: number): Solution => ({ kind: 'timed-out', reason: `timed out after ${seconds} s` });

const MODULE_SECONDS = { warm: 3, fresh: 12 };
/** Many cases share one timer, since starting it costs more than a small case does. */
const SLICE_SECONDS = 0.25;
// Only vm can stop a function that never returns.
const timed = { context: vm.createContext({ work: () => {} }), script: new vm.Script('work()') };

/** What `solve` returned, as output. `exact` says that answers are compared digit for digit. */
export function answerText(answer: unknown, exact: boolean): string {
  if (!['string', 'number', 'bigint'].includes(typeof answer))
    throw new Error('solve must return a string or a number');
  if (Number.isNaN(answer)) throw new Error('solve returned NaN');
  if (exact && Number.isInteger(answer) && !Number.isSafeInteger(answer))
    throw new Error(`solve returned ${answer}, but a number past 2^53 has lost digits. Compute it as a bigint`);
  return String(answer);
}

function solutionOf(definition: SolverDefinition<unknown>, value: unknown, steps: number, exact: boolean): Solution {
  const tags: string[] = [];
  try {
    if ((definition.cost?.(value) ?? 0) > steps) return SPARED;
    const tag = (name: string): void => void (tags.includes(name) || tags.push(name));
    const text = answerText(definition.solve(value, { tag }), exact);
    return { kind: 'answer', text: text.endsWith('\n') ? text : `${text}\n`, tags };
  } catch (error) {
    return { kind: 'failed', reason: `crashed: ${describeThrow(error)}` };
  }
}

export interface ModuleSetting {
  readonly readValue: ReadValue;
  readonly exact: boolean;
  /** Called between slices of work. It throws if the work is no longer wanted. */
  checkpoint(): void;
}

/** Warm, it is given the very value that other solvers get. Fresh, it gets its own, which it may change. */
export function moduleSolver(
  definition: SolverDefinition<unknown>,
  { readValue, exact, checkpoint }: ModuleSetting,
): Solver {
  const timeouts = new Timeouts();
  let shares = true;
  return {
    definition,
    stepDown() {
      shares = false;
    },
    async solve(cases, steps, fresh) {
      const seconds = MODULE_SECONDS[fresh ? 'fresh' : 'warm'];
      const values = cases.map(({ value }) => value);
      if (fresh || !shares) for (const [at, { text }] of cases.entries()) values[at] = await readValue(text);
      const solutions: Solution[] = [];
      timed.context.work = (): void => {
        for (const slice = new Budget(SLICE_SECONDS); solutions.length < cases.length && !slice.isSpent; ) {
          const { text } = cases[solutions.length];
          solutions.push(
            timeouts.spares(text) ? SPARED : solutionOf(definition, values[solutions.length], steps, exact),
          );
        }
      };
      while (solutions.length < cases.length) {
        checkpoint();
        try {
          timed.script.runInContext(timed.context, { timeout: 1000 * (seconds + SLICE_SECONDS) });
        } catch (error) {
          if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
          if (solutions.length === cases.length) break;
          timeouts.add(cases[solutions.length].text, seconds);
          solutions.push(timeout(seconds));
        }
      }
      return solutions;
    },
  };
}

export function programSolver(runner: Runner, seconds: number): Solver {
  const timeouts = new Timeouts();
  const timedOut = (input: string): Solution => {
    timeouts.add(input, seconds);
    return timeout(seconds);
  };
  const solveFresh = async (input: string): Promise<Solution> => {
    const ending = await runner.fresh({ input, cpuSeconds: seconds });
    if (ending.stop === 'time' || ending.stop === 'asleep') return timedOut(input);
    const { verdict, detail, actual } = classify({ ...ending, seconds: 0 }, runner.program);
    return verdict === 'OK'
      ? { kind: 'answer', text: actual, tags: [] }
      : { kind: 'failed', reason: `crashed: ${detail}` };
  };
  return {
    stepDown: () => runner.stepDown(),
    async solve(cases, _, fresh) {
      const texts = cases.map(({ text }) => text);
      const solutions: Solution[] = [];
      while (solutions.length < texts.length) {
        const rest = texts.slice(solutions.length);
        const spared = rest.findIndex((text) => timeouts.spares(text));
        const results =
          fresh || spared === 0 ? [] : await runner.warm(spared < 0 ? rest : rest.slice(0, spared), seconds);
        if (results.length === 0) solutions.push(spared === 0 ? SPARED : await solveFresh(rest[0]));
        for (const [at, result] of results.entries()) {
          if (result.kind === 'output') solutions.push({ kind: 'answer', text: result.stdout, tags: [] });
          else if (result.kind === 'stuck') solutions.push(timedOut(rest[at]));
          else {
            const solution = await solveFresh(rest[at]);
            if (solution.kind === 'answer') runner.stepDown();
            solutions.push(solution);
          }
        }
      }
      return solutions;
    },
  };
}
