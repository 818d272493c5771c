// The question that shrinking asks: does this case fail in the same way?
import { type Examinee, failureOf, type Suspicion } from '../../judge/examinee.js';
import type { Panel, Posed } from '../../judge/panel.js';
import { type Failure, isOfKind, type Kind, type Outcome, TIME_MARGIN } from '../../model/verdict.js';
import type { Trial } from '../../shrink/state.js';

/** `warm` trusts the warm runner where it can; `hasty` also takes a short run for a hang. */
export type Manner = 'warm' | 'fresh' | 'hasty';

/** A slow case must be this far past the verdict's threshold, or it might not repeat. */
const SLOW_MARGIN = 1.2;
const MOST_SIDE_LOOKS = 3;

export interface Quarry {
  readonly failure: Failure;
  /** Kinds that are not this one, so that shrinking does not slip into a mistake that is known. */
  readonly avoided: readonly Kind[];
  /** Told of fresh failures with another verdict or place. */
  other(failure: Failure): void;
}

export function candidateTrial(
  examinee: Examinee,
  panel: Panel,
  quarry: Quarry,
  manner: Manner,
  stopped: () => boolean,
): Trial {
  const { verdict, place } = quarry.failure;
  const hastySeconds = Math.max(0.05, examinee.limit / 40);
  const freshSeconds = verdict === 'TLE' ? SLOW_MARGIN * TIME_MARGIN * examinee.limit : undefined;
  const sideLooks = { wrong: 0, fault: 0 };
  let someHang = false;

  const matches = (outcome: Outcome | undefined, posed: Posed): boolean => {
    if (!outcome || outcome.verdict === 'OK') return false;
    if (outcome.verdict !== verdict || outcome.place !== place) {
      // Confirming and shrinking a TLE on the side would take far longer than the failure at hand.
      if (outcome.verdict !== 'TLE') quarry.other(failureOf(outcome, posed));
      return false;
    }
    return !freshSeconds || outcome.seconds >= freshSeconds * 0.99 || outcome.seconds < examinee.limit;
  };
  const fails = async (posed: Posed, suspicion: Suspicion): Promise<boolean> => {
    if (suspicion === 'pass') return false;
    if (manner === 'hasty') {
      // A fresh process also pays for starting its runtime.
      return (
        suspicion === 'slow' ||
        (suspicion === 'unknown' && (await examinee.fresh(posed, 4 * hastySeconds))?.verdict === 'TLE')
      );
    }
    if (suspicion === 'wrong' && verdict === 'WA') return true;
    const mayMatch =
      suspicion === 'unknown' ||
      (suspicion === 'fault' ? verdict !== 'WA' : suspicion === 'slow' && (verdict === 'OLE' || verdict === 'TLE'));
    someHang ||= !mayMatch && suspicion === 'slow';
    if (!mayMatch && (suspicion === 'slow' || sideLooks[suspicion]++ >= MOST_SIDE_LOOKS)) return false;
    return matches(await examinee.fresh(posed, freshSeconds), posed);
  };

  return async (cases, untilFailure) => {
    const posed = await panel.pose(cases, 'small');
    const isWanted = (input?: Posed): boolean =>
      !!input &&
      !quarry.avoided.some((kind) => isOfKind({ verdict, place, tags: input.tags, judgedBy: input.judgedBy }, kind));
    const places = [...cases.keys()].filter((at) => isWanted(posed[at]));
    const wanted = places.map((at) => posed[at] as Posed);
    const results = cases.map(() => false);
    // Once some inputs are known to hang, waiting long for each would eat the time for shrinking.
    const patience = (): number | undefined => (verdict === 'TLE' || someHang ? hastySeconds : undefined);
    for (let next = 0; next < wanted.length; ) {
      const suspicions: Suspicion[] =
        manner === 'fresh' ? ['unknown'] : await examinee.glance(wanted.slice(next), false, patience());
      for (const suspicion of suspicions) {
        const at = places[next];
        results[at] = await fails(wanted[next++], suspicion);
        if (suspicion !== 'pass' && ((results[at] && untilFailure) || stopped())) return results.slice(0, at + 1);
      }
    }
    return results;
  };
}

export const referenceTrial =
  (panel: Panel, { failure }: Quarry): Trial =>
  async (cases) => {
    const results: boolean[] = [];
    for (const [at, solved] of (await panel.solve(cases, 'large')).entries()) {
      results.push((await panel.disputeOf(cases[at], solved))?.verdict === failure.verdict);
    }
    return results;
  };
