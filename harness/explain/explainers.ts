import { present } from '../base/collections.js';
import type { Tape } from '../format/tape.js';
import type { Judging } from '../judge/confirm.js';
import type { Protocol } from '../judge/protocol.js';
import { isSanitizerReport, runSanitized } from '../judge/sanitizers.js';
import { type Explanation, UNEXPLAINED } from '../model/explanation.js';
import type { Failure } from '../model/verdict.js';
import { narrate, notesOn } from './narrate.js';
import type { Surroundings } from './surroundings.js';

/** A shrunk failure, and the means to learn more about it. */
export interface Evidence {
  readonly problem: Judging;
  readonly failure: Failure;
  /** Undefined for an input that is too long to vary, or that nothing can edit. */
  readonly tape: Tape | undefined;
  readonly surroundings: Surroundings;
  readonly sanitized?: Protocol;
  /** Whether a fresh process passes this text. */
  passes(text: string): Promise<boolean>;
}

export interface Explainer {
  /** Whether it runs the candidate, which is left out when the run is stopping. */
  readonly isSlow: boolean;
  explain(evidence: Evidence): Promise<Partial<Explanation>>;
}

const notes: Explainer = {
  isSlow: false,
  async explain({ problem: { inputs }, failure }) {
    return {
      notes: present([...notesOn(failure), inputs.remark?.(await inputs.accept(failure.input), failure.index)]),
    };
  },
};

const steps: Explainer = {
  isSlow: false,
  async explain({ problem: { inputs, judges }, failure }) {
    const narrator = judges.truth.solvers[failure.judgedBy]?.definition;
    return narrator ? { steps: narrate(narrator, await inputs.accept(failure.input)) } : {};
  },
};

const sanitizer: Explainer = {
  isSlow: true,
  async explain({ problem, sanitized, failure: { verdict, input, line } }) {
    if (!sanitized || (verdict !== 'WA' && verdict !== 'RE')) return {};
    const outcome = await runSanitized(problem, sanitized, input);
    const addsLine = verdict === 'RE' && outcome?.verdict === 'RE' && !line && !!outcome.line;
    return outcome && (isSanitizerReport(outcome) || addsLine)
      ? { cause: { message: outcome.detail, line: outcome.line } }
      : {};
  },
};

const traits: Explainer = {
  isSlow: true,
  explain: async ({ surroundings, tape }) => ({ shared: await surroundings.shared(tape) }),
};

const neighbour: Explainer = {
  isSlow: true,
  explain: async ({ surroundings, failure, tape, passes }) =>
    failure.verdict === 'TLE' || failure.flaky
      ? {}
      : { neighbour: await surroundings.neighbour(failure.input, tape, passes) },
};

/** Each fills its own fields of the explanation. */
const EXPLAINERS: readonly Explainer[] = [notes, steps, sanitizer, traits, neighbour];

export async function explain(evidence: Evidence, stopped: () => boolean): Promise<Explanation> {
  const explanation = { ...UNEXPLAINED };
  for (const explainer of EXPLAINERS)
    if (!explainer.isSlow || !stopped()) Object.assign(explanation, await explainer.explain(evidence));
  return explanation;
}
