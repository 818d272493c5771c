/** `reading` is blocked on a pipe. `polling` may wait for a pipe or for a timer. */
export type Activity = 'working' | 'reading' | 'polling' | 'asleep' | 'unknown';

/** The pipes of a dialogue. */
export interface Pipes {
  activityBelow(pid: number | undefined): Activity;
}
