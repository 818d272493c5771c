import type { ConfirmedFailure, Outcome } from '../model/verdict.js';
import { confirm, type Judging } from './confirm.js';
import { outcomeIn, type Protocol } from './protocol.js';
import { fresh } from './question.js';
import { type AnsweredCase, isAnswered } from './truth.js';

/** Sanitizers slow a program down, so it gets this many times its limit. */
const SLOWDOWN = 2;

export const isSanitizerReport = (outcome: Outcome | undefined): boolean =>
  outcome?.verdict === 'RE' &&
  /runtime error: |AddressSanitizer: (?!ABRT|stack-overflow|alloc|out-of|hard|fail|requested)/.test(outcome.stderr);

/** One fresh run of the build with sanitizers. */
export async function runSanitized(
  { inputs, judges }: Judging,
  sanitized: Protocol,
  text: string,
): Promise<Outcome | undefined> {
  const [answered] = await judges.answer(sanitized.role, [await inputs.accept(text)], fresh('optional'));
  return isAnswered(answered) ? outcomeIn(await sanitized.judge(answered, SLOWDOWN * sanitized.limit)) : undefined;
}

/** What the sanitizers say of a case that the plain build passes. */
export async function sanitizerReport(
  judging: Judging,
  sanitized: Protocol,
  answered: AnsweredCase,
): Promise<ConfirmedFailure | undefined> {
  const outcome = outcomeIn(await sanitized.judge(answered, SLOWDOWN * sanitized.limit));
  if (!outcome || !isSanitizerReport(outcome)) return undefined;
  const result = await confirm(judging, sanitized, answered.text, { seen: { outcome, expected: answered.expected } });
  return result.kind === 'fails' ? { ...result.failure, sanitized: true, flaky: false } : undefined;
}
