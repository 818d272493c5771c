import type { Lane } from '../format/schedule.js';

/**
 * How much time an answer is worth. `final` is for a case that is about to accuse a candidate of a wrong answer.
 * `optional` is for a verdict that needs no answer, such as a crash, where the answer is only shown.
 */
export type Effort = Lane | 'sample' | 'final' | 'optional';

/** How an answer is to be had. */
export interface Question {
  readonly effort: Effort;
  readonly fresh: boolean;
  /** How many fresh runs should agree on the answer. */
  readonly runs?: number;
}

export const isLane = (effort: Effort): effort is Lane =>
  effort === 'small' || effort === 'medium' || effort === 'large';

/** For the search, which only filters. */
export const warm = (effort: Lane | 'sample'): Question => ({ effort, fresh: false });

/** For an answer that people will see or keep. */
export const fresh = (effort: Effort): Question => ({ effort, fresh: true, runs: effort === 'final' ? 8 : 2 });
