import { compareInputs } from '../model/case.js';
import { type Finding, type FindingRecord, sanitizerCauseOf } from '../model/finding.js';
import type { Verdict } from '../model/verdict.js';
// The one rule for which failures of one program are taken for the same mistake.

/** The failures with this verdict and place. */
export interface FailureKind {
  readonly verdict: Verdict;
  readonly place?: string;
  /** The smallest input that is known to show it. Without one, no failure of this kind is wanted. */
  readonly input?: string;
}

type Traits = Pick<FindingRecord, 'verdict' | 'place'>;

export const isOfKind = (failure: Traits, kind: FailureKind): boolean =>
  failure.verdict === kind.verdict && (kind.place === undefined || failure.place === kind.place);

export const kindOf = ({ record: { verdict, place }, input }: Finding): FailureKind => ({ verdict, place, input });

/** Whether a failure is of a new kind, or smaller than every known one of its kind. */
export const isWanted = (failure: Traits & { input: string }, known: readonly FailureKind[]): boolean =>
  known.every(
    (kind) => !isOfKind(failure, kind) || (kind.input !== undefined && compareInputs(failure.input, kind.input) < 0),
  );

const faultyLineOf = ({ record }: Finding): number | undefined => sanitizerCauseOf(record)?.line ?? record.line;

/** One bad index may give a wrong answer on one input and a crash on the next. The sanitizers show that it is one. */
export const haveOneCause = (a: Finding, b: Finding): boolean =>
  faultyLineOf(a) !== undefined && faultyLineOf(a) === faultyLineOf(b);
