// Where the time of each batch went. It is printed on standard error if NODE_DEBUG names it, as a benchmark has it do.

import { debuglog } from 'node:util';

export const TIME_LOG = 'banrye-times';

/** The times are in seconds. */
export interface BatchTimes {
  readonly cases: number;
  /** The length of the longest input. */
  readonly longest: number;
  /** Drawing the cases and answering them. */
  readonly making: number;
  /** The candidate's own runs, outside the checks. */
  readonly own: number;
  /** Sanitizers and fresh repeats. */
  readonly checks: number;
  readonly all: number;
}

const log = debuglog(TIME_LOG);

export const logTimes = (times: BatchTimes): void => log('%j', times);

export const timesIn = (printed: string): BatchTimes[] =>
  [...printed.matchAll(new RegExp(`^${TIME_LOG} \\d+: (.*)$`, 'gim'))].map(([, json]) => JSON.parse(json));
