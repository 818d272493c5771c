import { describeThrow } from '../base/errors.js';
import { classify } from '../exec/classify.js';
import type { Ending } from '../exec/program.js';
import type { Runner } from '../exec/runner.js';
import type { CheckerDefinition } from '../inputs/definition.js';
import { type Case, tokensOf, trimLines } from '../model/case.js';

/** Undefined for a right answer; otherwise why it is wrong, which may be empty. */
export type Objection = string | undefined;
export type Checker = (input: Case, expected: string, actual: string) => Objection | Promise<Objection>;

const CHECKER_SECONDS = 20;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$/;

export function sameTokens(
  expected: string,
  actual: string,
  same = (a: string, b: string): boolean => a === b,
): boolean {
  if (expected === actual) return true;
  const [wanted, got] = [tokensOf(expected), tokensOf(actual)];
  return wanted.length === got.length && wanted.every((token, at) => same(token, got[at]));
}

const within = (tolerance: number) => (expected: string, actual: string) =>
  expected === actual ||
  (DECIMAL.test(expected) &&
    DECIMAL.test(actual) &&
    // The slack keeps an answer exactly at the tolerance from failing by rounding.
    Math.abs(+expected - +actual) <= tolerance * Math.max(1, Math.abs(+expected)) * (1 + 1e-6));

export function definedChecker<T>(definition: CheckerDefinition<T> = 'tokens'): Checker {
  if (typeof definition === 'function') {
    return ({ value }, expected, actual) => {
      try {
        const ruling = definition({ input: value as T, expected, actual });
        if (typeof ruling !== 'boolean' && typeof ruling !== 'string')
          throw new Error('it must return true, false or a reason, and not a promise');
        return ruling === true ? undefined : ruling || '';
      } catch (error) {
        throw new CheckerFailure(describeThrow(error));
      }
    };
  }
  const same = typeof definition === 'object' && 'tolerance' in definition ? within(definition.tolerance) : undefined;
  return (_, expected, actual) => (sameTokens(expected, actual, same) ? undefined : '');
}

export function testlibChecker(runner: Runner): Checker {
  const run = (input: string, answer: string, output: string): Promise<Ending> => {
    const files = { input, output: trimLines(output), answer: trimLines(answer) };
    return runner.fresh({ input: '', cpuSeconds: CHECKER_SECONDS, files, arguments: Object.keys(files) });
  };
  return async ({ text }, answer, output) => {
    const ending = await run(text, answer, output);
    const said = ending.stderr.trim().slice(0, 300);
    const hasRuled = ending.stop === 'none' && !ending.signal && ending.code <= 2;
    if (hasRuled && ending.code === 0) return undefined;
    // An uncaught exception exits with 1 too. It is the output's fault only if the right answer does not cause one.
    const threw = runner.program.crash.what.test(ending.stderr);
    if (hasRuled && (!threw || (await run(text, answer, answer)).code === 0)) return said;
    throw new CheckerFailure(`${classify(ending, runner.program).detail}${said && `: ${said}`}`);
  };
}

/** The checker could not rule on one case. That is never held against a candidate. */
export class CheckerFailure extends Error {}
