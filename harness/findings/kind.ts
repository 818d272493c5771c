// The one rule for which failures are taken for the same mistake.

import { compareInputs } from '../model/case.js';
import type { Finding, FindingRecord } from '../model/finding.js';
import type { Failure, Verdict } from '../model/verdict.js';

/** The failures with this verdict and place, and with all of these tags. */
export interface FailureKind {
  readonly verdict: Verdict;
  readonly place?: string;
  readonly tags: readonly string[];
  /** The smallest input that is known to show it. Without one, no failure of this kind is wanted. */
  readonly input?: string;
}

type Traits = Pick<FindingRecord, 'verdict' | 'place' | 'judgedBy'> & Pick<Failure, 'tags'>;

/** A case that the oracle did not see lacks its tags, so nothing sets it apart. */
export const isOfKind = (failure: Traits, kind: FailureKind): boolean =>
  failure.verdict === kind.verdict &&
  (kind.place === undefined || failure.place === kind.place) &&
  (failure.judgedBy !== 'oracle' || kind.tags.every((tag) => failure.tags.includes(tag)));

export const kindOf = ({ record: { verdict, place, kindTags }, input }: Finding): FailureKind => ({
  verdict,
  place,
  tags: kindTags,
  input,
});

/** Whether a failure is of a new kind, or smaller than every known one of its kind. */
export const isWanted = (failure: Traits & { input: string }, known: readonly FailureKind[]): boolean =>
  known.every(
    (kind) => !isOfKind(failure, kind) || (kind.input !== undefined && compareInputs(failure.input, kind.input) < 0),
  );
