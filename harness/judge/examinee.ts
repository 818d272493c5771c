import { LIMITS } from '../base/limits.js';
import { classify } from '../exec/classify.js';
import type { Runner } from '../exec/runner.js';
import type { WarmResult } from '../exec/warm.js';
import type { Failure, Outcome } from '../model/verdict.js';
import { TIME_MARGIN } from '../model/verdict.js';
import type { Panel, Posed } from './panel.js';

const TLE_RUNS = 3;
/** A failure is repeated this often, or for this long, to see whether the output changes. */
const REPEATS = { runs: 5, milliseconds: 300 };
/** How long a warm runner may spend on one case before a fresh process takes over. */
const WARM_SECONDS = 1;

/** What a warm runner makes of a case. `unknown` means that it had no look at it. */
export type Suspicion = 'pass' | 'wrong' | 'fault' | 'slow' | 'unknown';

export function failureOf(outcome: Outcome, { text, expected, judgedBy, tags }: Posed): Failure {
  return { ...outcome, actual: outcome.actual.slice(0, LIMITS.keptOutputBytes), input: text, expected, judgedBy, tags };
}

/** One built program under examination. */
export class Examinee {
  /** Told of each fresh run that passes. */
  onPass: ((posed: Posed, seconds: number) => void) | undefined;

  constructor(
    readonly runner: Runner,
    private readonly panel: Panel,
  ) {}

  get limit(): number {
    return this.runner.program.allowance.seconds;
  }

  /** The truth about one case. Undefined if the checker failed. */
  async fresh(posed: Posed, cpuSeconds: number = TIME_MARGIN * this.limit): Promise<Outcome | undefined> {
    const outcome = classify(await this.runner.fresh({ input: posed.text, cpuSeconds }), this.runner.program);
    if (outcome.verdict !== 'OK') return outcome;
    const objection = await this.panel.object(posed, posed.expected, outcome.actual);
    if (objection === null) return undefined;
    if (objection !== undefined) return { ...outcome, verdict: 'WA', detail: objection };
    this.onPass?.(posed, outcome.seconds);
    return outcome;
  }

  /** Suspicions of the first cases: at least one. With `untilFailure`, none after the first that does not pass. */
  async glance(
    cases: readonly Posed[],
    untilFailure: boolean,
    patience: number = Math.min(WARM_SECONDS, this.limit),
  ): Promise<Suspicion[]> {
    const glimpses: WarmResult[] = await this.runner.warm(
      cases.map(({ text }) => text),
      patience,
    );
    if (glimpses.length === 0) return ['unknown'];
    const suspicions: Suspicion[] = [];
    for (const glimpse of glimpses) {
      const posed = cases[suspicions.length];
      if (glimpse.kind !== 'output') suspicions.push(glimpse.kind === 'stuck' ? 'slow' : 'fault');
      else if (glimpse.seconds > patience) suspicions.push('slow');
      else if (glimpse.stdout === posed.expected) suspicions.push('pass');
      else
        suspicions.push(
          (await this.panel.object(posed, posed.expected, glimpse.stdout)) === undefined ? 'pass' : 'wrong',
        );
      if (untilFailure && suspicions.at(-1) !== 'pass') break;
    }
    return suspicions;
  }

  /** Repeats a failing run. A TLE must repeat; any other failure stands, and is marked if the runs differ. */
  async repeat(posed: Posed, first: Outcome): Promise<Failure | undefined> {
    const isSlow = first.verdict === 'TLE';
    const end = performance.now() + REPEATS.milliseconds;
    for (
      let runs = 1;
      isSlow ? runs < TLE_RUNS : runs < 2 || (runs < REPEATS.runs && performance.now() < end);
      runs++
    ) {
      const again = await this.fresh(posed);
      if (again?.verdict === first.verdict && (first.verdict !== 'WA' || again.actual === first.actual)) continue;
      if (isSlow && (!again || again.verdict === 'OK')) return undefined;
      if (isSlow && again) return failureOf(again, posed);
      // Memory near the limit, or a hog that is stopped for time, is no sign of a changing output.
      return { ...failureOf(first, posed), flaky: first.verdict === 'WA' || first.verdict === 'RE' };
    }
    return failureOf(first, posed);
  }
}
