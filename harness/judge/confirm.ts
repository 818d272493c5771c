// The one way to a `ConfirmedFailure`.

import { Budget } from '../base/clock.js';
import { IllegalInput } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import type { Inputs } from '../format/inputs.js';
import type { Case } from '../model/case.js';
import { illegalInput } from '../model/fault.js';
import {
  type ConfirmedFailure,
  type Failure,
  type Outcome,
  type Rerun,
  TIME_MARGIN,
  type Verdict,
} from '../model/verdict.js';
import type { Judges } from './judges.js';
import { type Judgement, type Protocol, referenceProtocol } from './protocol.js';
import { fresh } from './question.js';
import { type AnsweredCase, isAnswered } from './truth.js';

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
  /** The verdict that is looked for, if one is. Only a wrong answer is worth a long wait for the oracle. */
  readonly sought?: Verdict;
  /** The program has a confirmed TLE on another case, so one run that is well past the margin is enough. */
  readonly isKnownSlow?: boolean;
}

const FAILS_ASSERTION = 'an assertion of the oracle fails on it';
/** A slow run is repeated twice, or once if it took `longSeconds`, since noise does not last so long. */
const TLE = { runs: 3, longRuns: 2, longSeconds: 2 };
/** A slow case must be this far past the verdict's threshold, or it might not repeat. */
export const SLOW_MARGIN = 1.2;
/** Any other failure is run again at least once, and then within these bounds, to see whether the output changes. */
const REPEATS = { runs: 5, seconds: 0.3 };

export function failureOf(outcome: Outcome, { text, expected, judgedBy, tags }: AnsweredCase): Failure {
  const judged = outcome.itself
    ? ({ expected: outcome.itself.expected, judgedBy: 'itself' } as const)
    : { expected, judgedBy };
  return { ...outcome, actual: outcome.actual.slice(0, LIMITS.keptOutputBytes), input: text, ...judged, tags };
}

export const caseOrIllegal = (inputs: Pick<Inputs, 'accept'>, text: string): Promise<Case | IllegalInput> =>
  inputs.accept(text).catch((error) => (error instanceof IllegalInput ? error : Promise.reject(error)));

const verdictIn = (judgement: Judgement): Verdict | undefined =>
  typeof judgement === 'string' ? undefined : judgement.verdict;

/** A process is stopped a moment before or after its time. */
const isSurelySlow = ({ verdict, seconds }: Outcome, sureSeconds = Infinity): boolean =>
  verdict === 'TLE' && seconds >= 0.99 * sureSeconds;

/** A TLE must repeat. Any other failure stands, and is marked if the runs differ. */
async function repeat(
  { judges }: Judging,
  protocol: Protocol,
  answered: AnsweredCase,
  first: Outcome,
): Promise<{ judgement: Judgement; flaky?: boolean }> {
  const isSlow = first.verdict === 'TLE';
  const budget = new Budget(REPEATS.seconds);
  const slowRuns = TIME_MARGIN * protocol.limit >= TLE.longSeconds ? TLE.longRuns : TLE.runs;
  for (let runs = 1; isSlow ? runs < slowRuns : runs < 2 || (runs < REPEATS.runs && !budget.isSpent); runs++) {
    const again = await protocol.judge(answered);
    if (typeof again === 'string') return { judgement: again };
    if (again.verdict === first.verdict && (first.verdict !== 'WA' || again.actual === first.actual)) continue;
    // With no oracle to say that it is wrong, a difference that comes and goes accuses no one.
    if (first.itself && again.verdict !== 'WA') return { judgement: again };
    if (first.verdict === 'WA' && again.verdict === 'OK' && again.actual === first.actual) {
      const who = first.turns ? 'interactor' : 'checker';
      judges.faults.add({
        who,
        code: 'failed',
        reason: 'refuses an output that it also accepts',
        input: answered.text,
      });
      return { judgement: `${who}-failed` };
    }
    // Memory near the limit, or a hog that is stopped for time, is no sign of a changing output.
    return isSlow
      ? { judgement: again }
      : { judgement: first, flaky: first.verdict === 'WA' || first.verdict === 'RE' };
  }
  return { judgement: first };
}

/** Reads the text back, has it answered anew, and runs it in fresh processes. */
export async function rerun(
  judging: Judging,
  protocol: Protocol,
  text: string,
  { seen, tries = 1, sought = seen?.outcome.verdict ?? 'WA', isKnownSlow }: Attempt = {},
): Promise<Rerun> {
  const { inputs, judges } = judging;
  if ((await inputs.isReproducible?.(text)) === false) return { kind: 'unjudged', why: 'discarded' };
  const input = await caseOrIllegal(inputs, text);
  if (input instanceof IllegalInput) return { kind: 'illegal', reason: input.message };
  const [answered] = await judges.answer(protocol.role, [input], fresh(sought === 'WA' ? 'final' : 'optional'));
  if (answered === 'illegal') return { kind: 'illegal', reason: FAILS_ASSERTION };
  if (!isAnswered(answered)) return { kind: 'unjudged', why: answered };
  const isSameAnswer = seen?.expected === answered.expected && answered.judgedBy !== 'none';
  // The fresh answer has been repeated, so it is the judges' warm runners that cannot be trusted.
  if (seen?.expected && !isSameAnswer && answered.judgedBy !== 'none' && answered.judgedBy !== 'given')
    judges.stepDown();
  const stillHolds = seen && (seen.outcome.verdict !== 'WA' || isSameAnswer) && answered.text === text;
  const sureSeconds = isKnownSlow ? SLOW_MARGIN * TIME_MARGIN * protocol.limit : undefined;
  let first = stillHolds ? seen.outcome : await protocol.judge(answered, sureSeconds);
  let runs = 1;
  for (; runs < tries && verdictIn(first) === 'OK'; runs++) first = await protocol.judge(answered);
  const { judgement, flaky = false } =
    typeof first === 'string' || first.verdict === 'OK' || isSurelySlow(first, sureSeconds)
      ? { judgement: first }
      : await repeat(judging, protocol, answered, first);
  if (typeof judgement === 'string') return { kind: 'unjudged', why: judgement };
  const { verdict, seconds, heldTo } = judgement;
  if (verdict === 'OK')
    return answered.why ? { kind: 'ran', why: answered.why, seconds, heldTo } : { kind: 'passes', seconds };
  const [ofInput, ofCheck] = [inputs.assumptions?.of(answered.text), judgement.itself?.assumes];
  const assumes = ofCheck ? [ofCheck, ...(ofInput ?? [])] : ofInput;
  return {
    kind: 'fails',
    failure: { ...failureOf(judgement, answered), assumes, flaky: flaky || runs > 1 } as ConfirmedFailure,
  };
}

/** The same for a text that was drawn or edited in this run, where an illegal one is the generator's fault. */
export async function confirm(judging: Judging, protocol: Protocol, text: string, attempt?: Attempt): Promise<Rerun> {
  const result = await rerun(judging, protocol, text, attempt);
  if (result.kind === 'illegal' && result.reason === FAILS_ASSERTION) return { kind: 'unjudged', why: 'illegal' };
  if (result.kind === 'illegal') judging.judges.faults.add(illegalInput(text, result.reason));
  return result;
}

/** The reference's failure on this text. If fresh judges agree on it, the warm ones were at fault. */
export async function confirmDispute(judging: Judging, text: string): Promise<ConfirmedFailure | undefined> {
  const result = await confirm(judging, referenceProtocol(judging.judges), text);
  if (result.kind === 'passes') judging.judges.stepDown();
  return result.kind === 'fails' ? result.failure : undefined;
}
