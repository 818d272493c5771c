import { IllegalInput } from '../base/errors.js';
import type { Inputs } from '../format/inputs.js';
import type { Failure, Outcome } from '../model/verdict.js';
import type { Examinee } from './examinee.js';
import type { Panel, Posed } from './panel.js';

interface Problem {
  readonly inputs: Inputs;
  readonly panel: Panel;
  distrustWarmJudges(): void;
}

/** The text read back by the validator, and answered anew with every judge at full effort. */
export async function poseFinally({ inputs, panel }: Problem, text: string): Promise<Posed | undefined> {
  try {
    return (await panel.pose([await inputs.accept(text)], 'final'))[0];
  } catch (error) {
    if (!(error instanceof IllegalInput)) throw error;
    panel.minutes.fault({ who: 'generator', reason: `made an illegal input (${error.message})`, input: text });
    return undefined;
  }
}

/**
 * The one way to a `Failure`: the input is legal, the answer is sure, and a fresh process fails.
 * `seen` is a failing fresh run already made on this case; otherwise up to `tries` runs look for one.
 */
export async function confirm(
  problem: Problem,
  examinee: Examinee,
  text: string,
  { seen, tries = 1 }: { seen?: { outcome: Outcome; expected: string }; tries?: number } = {},
): Promise<Failure | 'passes' | 'unjudged'> {
  const posed = await poseFinally(problem, text);
  if (!posed) return 'unjudged';
  if (seen && seen.expected !== posed.expected) problem.distrustWarmJudges();
  let outcome = seen?.expected === posed.expected && posed.text === text ? seen.outcome : await examinee.fresh(posed);
  let runs = 1;
  for (; runs < tries && outcome?.verdict === 'OK'; runs++) outcome = await examinee.fresh(posed);
  if (!outcome) return 'unjudged';
  const failure = outcome.verdict === 'OK' ? undefined : await examinee.repeat(posed, outcome);
  return failure ? { ...failure, flaky: failure.flaky || runs > 1 } : 'passes';
}

/** The same for the reference, which is examined by the oracle. */
export async function confirmDispute(
  { inputs, panel }: Problem,
  text: string,
): Promise<Failure | 'passes' | 'unjudged'> {
  const input = await inputs.accept(text);
  const [solved] = await panel.solve([input], 'final');
  return (await panel.disputeOf(input, solved)) ?? (solved.oracle?.kind === 'answer' ? 'passes' : 'unjudged');
}
