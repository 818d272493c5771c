import type { Finding } from '../model/finding.js';
import { hasExpected, type JudgedBy } from '../model/verdict.js';
import { type AnsweredCase, answeredBy, withoutAnswer } from './truth.js';

/** A case with its answer, which is undefined where no one has one. */
export interface KnownCase {
  readonly input: string;
  readonly expected?: string;
}

export const knownCaseOf = (
  { input, expected }: Pick<Finding, 'input' | 'expected'>,
  judgedBy: JudgedBy,
): KnownCase => ({ input, expected: hasExpected(judgedBy, expected) ? expected : undefined });

export function answeredOf({ input, expected }: KnownCase): AnsweredCase {
  const known = { text: input, value: input };
  return expected === undefined ? withoutAnswer(known) : answeredBy('given', known, { text: expected, tags: [] });
}
