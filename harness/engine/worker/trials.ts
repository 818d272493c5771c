// The question that shrinking asks: does this case fail in the same way?

import { Budget } from '../../base/clock.js';
import type { Lane } from '../../format/schedule.js';
import { clamp } from '../../format/tape.js';
import { failureOf, SLOW_MARGIN } from '../../judge/confirm.js';
import type { Judges, Role } from '../../judge/judges.js';
import { outcomeIn, type Protocol } from '../../judge/protocol.js';
import { warm } from '../../judge/question.js';
import { type Screened, screenEach } from '../../judge/screen.js';
import type { AnsweredCase } from '../../judge/truth.js';
import { type Failure, type Outcome, TIME_MARGIN } from '../../model/verdict.js';
import type { Trial } from '../../shrink/state.js';

/** `warm` trusts the warm runner where it can; `quick` also takes a short run for a hang. */
export type TrialMode = 'warm' | 'fresh' | 'quick';

/** How many failures with another verdict are looked at, in case they are other mistakes. */
const MOST_SIDE_LOOKS = 3;
/** The oracle answers this long's worth of cases at a time, since those after the first failure are wasted. */
const PART = { seconds: 0.04, first: 4, growth: 4 };
/** Only the oracle can judge the reference, so it has to take larger cases for that. */
const EFFORT: Record<Role, Lane> = { contestant: 'small', reference: 'large' };

export interface ShrinkTarget {
  readonly failure: Failure;
  /** Told of fresh failures with another verdict or place. */
  other(failure: Failure): void;
}

export function trialOf(
  protocol: Protocol,
  judges: Judges,
  target: ShrinkTarget,
  mode: TrialMode,
  stopped: () => boolean,
): Trial {
  const { verdict, place } = target.failure;
  const quickSeconds = Math.max(0.05, protocol.limit / 40);
  const freshSeconds = verdict === 'TLE' ? SLOW_MARGIN * TIME_MARGIN * protocol.limit : undefined;
  const sideLooks = { wrong: 0, fault: 0 };
  let someHang = false;

  const matches = (outcome: Outcome | undefined, answered: AnsweredCase): boolean => {
    if (!outcome || outcome.verdict === 'OK') return false;
    if (outcome.verdict !== verdict || outcome.place !== place) {
      // Confirming and shrinking a TLE on the side would take far longer than the failure at hand.
      if (outcome.verdict !== 'TLE') target.other(failureOf(outcome, answered));
      return false;
    }
    return !freshSeconds || outcome.seconds >= freshSeconds * 0.99 || outcome.seconds < protocol.limit;
  };
  const fails = async ({ kind: screening, answered }: Screened): Promise<boolean> => {
    if (screening === 'pass') return false;
    if (mode === 'quick') {
      // A fresh process also pays for starting its runtime.
      return (
        screening === 'slow' ||
        (screening === 'unknown' && outcomeIn(await protocol.judge(answered, 4 * quickSeconds))?.verdict === 'TLE')
      );
    }
    if (screening === 'wrong' && verdict === 'WA') return true;
    const mayMatch =
      screening === 'unknown' ||
      (screening === 'fault' ? verdict !== 'WA' : screening === 'slow' && (verdict === 'OLE' || verdict === 'TLE'));
    someHang ||= !mayMatch && screening === 'slow';
    if (!mayMatch && (screening === 'slow' || sideLooks[screening]++ >= MOST_SIDE_LOOKS)) return false;
    return matches(outcomeIn(await protocol.judge(answered, freshSeconds)), answered);
  };

  const tryPart: Trial = async (cases, untilFailure) => {
    const answers = await judges.answer(protocol.role, cases, warm(EFFORT[protocol.role]));
    const results = cases.map(() => false);
    // Once some inputs are known to hang, waiting long for each would eat the time for shrinking.
    const patience = (): number | undefined => (verdict === 'TLE' || someHang ? quickSeconds : undefined);
    await screenEach(protocol, answers, { fresh: () => mode === 'fresh', patience }, async (screened) => {
      const { kind, at } = screened;
      results[at] = await fails(screened);
      const isLast = kind !== 'pass' && ((results[at] && untilFailure) || stopped());
      if (isLast) results.length = at + 1;
      return isLast;
    });
    return results;
  };
  return inParts(tryPart, stopped);
}

/** The same trial, put to as many cases at a time as take a moment. It ends early if `stopped`. */
export function inParts(trial: Trial, stopped: () => boolean): Trial {
  let size = PART.first;
  return async (cases, untilFailure) => {
    const results: boolean[] = [];
    while (results.length < cases.length) {
      const part = cases.slice(results.length, results.length + size);
      const budget = new Budget(PART.seconds);
      const fails = await trial(part, untilFailure);
      // A short part that was quick says little of how long a longer one would take.
      if (budget.isSpent || part.length === size)
        size = clamp(Math.floor((part.length * PART.seconds) / budget.used), 1, PART.growth * size);
      results.push(...fails);
      if ((untilFailure && fails.includes(true)) || stopped()) break;
    }
    return results;
  };
}
