import { describeThrow } from '../base/errors.js';
import { classify } from '../exec/classify.js';
import type { Call, Ending } from '../exec/program.js';
import type { Runner } from '../exec/runner.js';
import type { CheckerDefinition, ProblemDefinition } from '../inputs/definition.js';
import { tokensOf, trimLines } from '../model/case.js';

export type CheckerResult =
  | { readonly kind: 'right' }
  /** `reason` may be empty. */
  | { readonly kind: 'wrong'; readonly reason: string; readonly firstDifference?: number }
  /** The checker could not say. That is never held against a candidate. */
  | { readonly kind: 'failed'; readonly reason: string };

export type Comparison = readonly [input: string, expected: string, actual: string];

export interface Checker {
  (...comparison: Comparison): CheckerResult | Promise<CheckerResult>;
  /** For a program: which of these it accepts on its warm runner. That is a filter, like any warm result. */
  screen?(comparisons: readonly Comparison[]): Promise<boolean[]>;
}

/** Reads a text anew, for code that may change the value that it is given. */
export type ReadValue = (text: string) => Promise<unknown>;

const RIGHT: CheckerResult = { kind: 'right' };
const CHECKER_SECONDS = 20;
const WARM_CHECKER_SECONDS = 2;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$/;

/** The place of the first token that differs, from 0. */
export function firstDifference(
  expected: string,
  actual: string,
  same = (a: string, b: string): boolean => a === b,
): number | undefined {
  if (expected === actual) return undefined;
  const [wanted, got] = [tokensOf(expected), tokensOf(actual)];
  const at = wanted.findIndex((token, place) => place >= got.length || !same(token, got[place]));
  return at >= 0 ? at : got.length > wanted.length ? wanted.length : undefined;
}

export const sameTokens = (expected: string, actual: string): boolean =>
  firstDifference(expected, actual) === undefined;

const within = (tolerance: number) => (expected: string, actual: string) =>
  expected === actual ||
  (DECIMAL.test(expected) &&
    DECIMAL.test(actual) &&
    // The slack keeps an answer exactly at the tolerance from failing by rounding.
    Math.abs(+expected - +actual) <= tolerance * Math.max(1, Math.abs(+expected)) * (1 + 1e-6));

/** Whether answers are compared digit for digit. */
export const isExact = <T>({ checker = 'tokens' }: ProblemDefinition<T>): boolean => checker === 'tokens';

export function definedChecker<T>(definition: CheckerDefinition<T> | undefined, readValue: ReadValue): Checker {
  if (typeof definition === 'function') {
    return async (text, expected, actual) => {
      try {
        const said = definition({ input: (await readValue(text)) as T, expected, actual });
        if (typeof said !== 'boolean' && typeof said !== 'string')
          throw new Error('it must return true, false or a reason, and not a promise');
        return said === true ? RIGHT : { kind: 'wrong', reason: said || '' };
      } catch (error) {
        return { kind: 'failed', reason: describeThrow(error) };
      }
    };
  }
  const same = typeof definition === 'object' && 'tolerance' in definition ? within(definition.tolerance) : undefined;
  return (_, expected, actual) => {
    const at = firstDifference(expected, actual, same);
    return at === undefined ? RIGHT : { kind: 'wrong', reason: '', firstDifference: at };
  };
}

function callOf(...[input, answer, output]: Comparison): Call {
  const files = { input, output: trimLines(output), answer: trimLines(answer) };
  return { input: '', files, arguments: Object.keys(files) };
}

export function testlibChecker(runner: Runner): Checker {
  const run = (...comparison: Comparison): Promise<Ending> =>
    runner.fresh({ ...callOf(...comparison), cpuSeconds: CHECKER_SECONDS });
  let hasAcceptedWarm = false;
  const screen: Checker['screen'] = async (comparisons) => {
    const calls = comparisons.map((comparison) => callOf(...comparison));
    const accepted: boolean[] = [];
    while (accepted.length < calls.length && runner.isWarm) {
      const results = await runner.warmCalls(calls.slice(accepted.length), WARM_CHECKER_SECONDS);
      accepted.push(...(results.length > 0 ? results.map(({ kind }) => kind === 'output') : [false]));
    }
    hasAcceptedWarm ||= accepted.includes(true);
    // A checker that cannot work on this runner refuses everything there.
    if (!hasAcceptedWarm && accepted.length > 0 && (await check(...comparisons[0])).kind === 'right') runner.stepDown();
    return accepted;
  };
  const check = async (...[input, answer, output]: Comparison): Promise<CheckerResult> => {
    const ending = await run(input, answer, output);
    const said = ending.stderr.trim().slice(0, 300);
    const hasRuled = ending.stop === 'none' && !ending.signal && ending.code <= 2;
    if (hasRuled && ending.code === 0) return RIGHT;
    // An uncaught exception exits with 1 too. It is the output's fault only if the right answer does not cause one.
    const threw = runner.program.crash.what.test(ending.stderr);
    if (hasRuled && (!threw || (await run(input, answer, answer)).code === 0)) return { kind: 'wrong', reason: said };
    return { kind: 'failed', reason: `${classify(ending, runner.program).detail}${said && `: ${said}`}` };
  };
  return Object.assign(check, { screen });
}
