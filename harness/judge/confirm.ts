// The one way to a `ConfirmedFailure`.

import { Budget } from '../base/clock.js';
import { IllegalInput } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import type { Inputs } from '../format/inputs.js';
import type { Case } from '../model/case.js';
import { illegalInput } from '../model/fault.js';
import type { ConfirmedFailure, Failure, Outcome, Rerun } from '../model/verdict.js';
import type { Judges, Role } from './judges.js';
import { type Protocol, referenceProtocol } from './protocol.js';
import type { AnsweredCase } from './truth.js';

/** What it takes to judge a text. */
export interface Judging {
  readonly inputs: Inputs;
  readonly judges: Judges;
}

export interface Attempt {
  /** A failing fresh run that was already made on this case, and the answer that it was held to. */
  readonly seen?: { readonly outcome: Outcome; readonly expected: string };
  /** How many runs may look for a failure. */
  readonly tries?: number;
  /** False where the failure that is looked for is not a wrong answer. A run that ends well then passes with none. */
  readonly needsAnswer?: boolean;
}

const TLE_RUNS = 3;
/** Any other failure is run again at least once, and then within these bounds, to see whether the output changes. */
const REPEATS = { runs: 5, seconds: 0.3 };
const UNANSWERED: Rerun = { kind: 'unanswered' };

export function failureOf(outcome: Outcome, { text, expected, judgedBy, tags }: AnsweredCase): Failure {
  return { ...outcome, actual: outcome.actual.slice(0, LIMITS.keptOutputBytes), input: text, expected, judgedBy, tags };
}

export const caseOrIllegal = (inputs: Inputs, text: string): Promise<Case | IllegalInput> =>
  inputs.accept(text).catch((error) => (error instanceof IllegalInput ? error : Promise.reject(error)));

/** A TLE must repeat. Any other failure stands, and is marked if the runs differ. */
async function repeat(
  protocol: Protocol,
  answered: AnsweredCase,
  first: Outcome,
): Promise<{ outcome?: Outcome; flaky: boolean }> {
  const isSlow = first.verdict === 'TLE';
  const budget = new Budget(REPEATS.seconds);
  for (let runs = 1; isSlow ? runs < TLE_RUNS : runs < 2 || (runs < REPEATS.runs && !budget.isSpent); runs++) {
    const again = await protocol.judge(answered);
    if (again?.verdict === first.verdict && (first.verdict !== 'WA' || again.actual === first.actual)) continue;
    // Memory near the limit, or a hog that is stopped for time, is no sign of a changing output.
    return isSlow
      ? { outcome: again, flaky: false }
      : { outcome: first, flaky: first.verdict === 'WA' || first.verdict === 'RE' };
  }
  return { outcome: first, flaky: false };
}

/** After a judge has given two answers to one case: whether it is only its warm runner that cannot be trusted. */
async function answersAlike(judges: Judges, role: Role, first: AnsweredCase): Promise<boolean> {
  const [second] = await judges.answer(role, [first], 'final');
  if (!second || second.judgedBy === 'none') return false;
  if ((await judges.check(first.text, first.expected, second.expected)).kind === 'right') return true;
  judges.faults.add({
    who: second.judgedBy,
    code: 'failed',
    reason: 'gives a different answer each time',
    input: first.text,
  });
  return false;
}

/** Reads the text back, has it answered anew at full effort, and runs it in fresh processes. */
export async function rerun(
  { inputs, judges }: Judging,
  protocol: Protocol,
  text: string,
  { seen, tries = 1, needsAnswer = !seen || seen.outcome.verdict === 'WA' }: Attempt = {},
): Promise<Rerun> {
  if ((await inputs.isReproducible?.(text)) === false) return UNANSWERED;
  const input = await caseOrIllegal(inputs, text);
  if (input instanceof IllegalInput) return { kind: 'illegal', reason: input.message };
  const [answered] = await judges.answer(protocol.role, [input], 'final', needsAnswer);
  if (!answered) return UNANSWERED;
  if (seen?.expected && answered.judgedBy !== 'none' && seen.expected !== answered.expected) {
    judges.stepDown();
    if (!(await answersAlike(judges, protocol.role, answered))) return UNANSWERED;
  }
  const stillHolds =
    seen && (seen.outcome.verdict !== 'WA' || (seen.expected === answered.expected && answered.judgedBy !== 'none'));
  let first = stillHolds && answered.text === text ? seen.outcome : await protocol.judge(answered);
  let runs = 1;
  for (; runs < tries && first?.verdict === 'OK'; runs++) first = await protocol.judge(answered);
  const { outcome, flaky } =
    first && first.verdict !== 'OK' ? await repeat(protocol, answered, first) : { outcome: first, flaky: false };
  if (!outcome) return UNANSWERED;
  if (outcome.verdict === 'OK')
    return needsAnswer && answered.judgedBy === 'none' ? UNANSWERED : { kind: 'passes', seconds: outcome.seconds };
  return { kind: 'fails', failure: { ...failureOf(outcome, answered), flaky: flaky || runs > 1 } as ConfirmedFailure };
}

/** The same for a text that was drawn or edited in this run, where an illegal one is the generator's fault. */
export async function confirm(judging: Judging, protocol: Protocol, text: string, attempt?: Attempt): Promise<Rerun> {
  const result = await rerun(judging, protocol, text, attempt);
  if (result.kind === 'illegal') judging.judges.faults.add(illegalInput(text, result.reason));
  return result;
}

/** The reference's failure on this text. If fresh judges agree on it, the warm ones were at fault. */
export async function confirmDispute(judging: Judging, text: string): Promise<ConfirmedFailure | undefined> {
  const result = await confirm(judging, referenceProtocol(judging.judges), text);
  if (result.kind === 'passes') judging.judges.stepDown();
  return result.kind === 'fails' ? result.failure : undefined;
}
