import vm from 'node:vm';
import { codeOf, describeThrow } from '../base/errors.js';
import { classify } from '../exec/classify.js';
import type { Runner } from '../exec/runner.js';
import type { SolverDefinition, Story } from '../inputs/definition.js';
import { type Case, tokensOf } from '../model/case.js';

export type Solution =
  | { readonly kind: 'answer'; readonly text: string; readonly tags: string[] }
  | { readonly kind: 'fault'; readonly reason: string; readonly timedOut: boolean };

/** An oracle or a reference. */
export interface Solver {
  readonly name: string;
  readonly definition?: SolverDefinition<unknown>;
  affords(input: Case, steps: number): boolean;
  solve(cases: readonly Case[], fresh: boolean): Promise<Solution[]>;
}

/** The shapes of the inputs on which a solver timed out. It is spared those as large in both respects. */
class TooLarge {
  private readonly shapes: [tokens: number, widest: number][] = [];

  private static shapeOf(text: string): [number, number] {
    const tokens = tokensOf(text);
    return [tokens.length, tokens.reduce((widest, token) => Math.max(widest, token.length), 0)];
  }

  add(text: string): void {
    this.shapes.push(TooLarge.shapeOf(text));
  }

  has(text: string): boolean {
    if (this.shapes.length === 0) return false;
    const [tokens, widest] = TooLarge.shapeOf(text);
    return this.shapes.some((shape) => tokens >= shape[0] && widest >= shape[1]);
  }
}

const timeout = (seconds: number): Solution => ({
  kind: 'fault',
  reason: `timed out after ${seconds} s`,
  timedOut: true,
});
const SPARED: Solution = { kind: 'fault', reason: 'timed out on a smaller case', timedOut: true };

const MODULE_SECONDS = 3;
const SLICE_MS = 250;
// Only vm can stop a function that never returns.
const timed = { context: vm.createContext({ work: () => {} }), script: new vm.Script('work()') };

export function answerOf(definition: SolverDefinition<unknown>, input: Case, step?: Story['step']): Solution {
  const tags: string[] = [];
  try {
    const answer = definition.solve(input.value, {
      tag: (name) => void (tags.includes(name) || tags.push(name)),
      step,
    });
    if (!['string', 'number', 'bigint'].includes(typeof answer))
      throw new Error('solve must return a string or a number');
    const text = String(answer);
    return { kind: 'answer', text: text.endsWith('\n') ? text : `${text}\n`, tags };
  } catch (error) {
    return { kind: 'fault', reason: `crashed: ${describeThrow(error)}`, timedOut: false };
  }
}

export function moduleSolver(name: string, definition: SolverDefinition<unknown>): Solver {
  const tooLarge = new TooLarge();
  return {
    name,
    definition,
    affords: (input, steps) => (definition.cost?.(input.value) ?? 0) <= steps && !tooLarge.has(input.text),
    async solve(cases, fresh) {
      const seconds = fresh ? 4 * MODULE_SECONDS : MODULE_SECONDS;
      const solutions: Solution[] = [];
      timed.context.work = (): void => {
        const end = performance.now() + SLICE_MS;
        while (solutions.length < cases.length && performance.now() < end) {
          const input = cases[solutions.length];
          solutions.push(tooLarge.has(input.text) ? SPARED : answerOf(definition, input));
        }
      };
      while (solutions.length < cases.length) {
        try {
          timed.script.runInContext(timed.context, { timeout: seconds * 1000 + SLICE_MS });
        } catch (error) {
          if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
          if (solutions.length === cases.length) break;
          tooLarge.add(cases[solutions.length].text);
          solutions.push(timeout(seconds));
        }
      }
      return solutions;
    },
  };
}

export function programSolver(name: string, runner: Runner, seconds: number): Solver {
  const tooLarge = new TooLarge();
  const timedOutOn = (input: string): Solution => {
    tooLarge.add(input);
    return timeout(seconds);
  };
  const solveFresh = async (input: string): Promise<Solution> => {
    const ending = await runner.fresh({ input, cpuSeconds: seconds });
    if (ending.stop === 'time' || ending.stop === 'asleep') return timedOutOn(input);
    const { verdict, detail, actual } = classify({ ...ending, seconds: 0 }, runner.program);
    return verdict === 'OK'
      ? { kind: 'answer', text: actual, tags: [] }
      : { kind: 'fault', reason: `crashed: ${detail}`, timedOut: false };
  };
  return {
    name,
    affords: ({ text }) => !tooLarge.has(text),
    async solve(cases, fresh) {
      const texts = cases.map(({ text }) => text);
      const solutions: Solution[] = [];
      while (solutions.length < texts.length) {
        const rest = texts.slice(solutions.length);
        const spared = rest.findIndex((text) => tooLarge.has(text));
        const glimpses =
          fresh || spared === 0 ? [] : await runner.warm(spared < 0 ? rest : rest.slice(0, spared), seconds);
        if (glimpses.length === 0) solutions.push(spared === 0 ? SPARED : await solveFresh(rest[0]));
        for (const [at, glimpse] of glimpses.entries()) {
          if (glimpse.kind === 'output') solutions.push({ kind: 'answer', text: glimpse.stdout, tags: [] });
          else if (glimpse.kind === 'stuck') solutions.push(timedOutOn(rest[at]));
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
