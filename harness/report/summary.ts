import { counted } from '../base/text.js';
import type { RunRecord } from '../model/run.js';

/** What to say of a run in which no candidate failed. It is good news only if the run judged what it set out to. */
export function summaryWithoutFailures(runs: readonly RunRecord[]): string {
  const broken = new Set(runs.flatMap(({ errors }) => errors).map(({ problem }) => problem));
  if (broken.size > 0) return `${counted(broken.size, 'problem')} could not be judged`;
  if (runs.some(({ status }) => status !== 'finished')) return 'No failure so far, but the run is unfinished';
  return runs.length > 0 && runs.every(({ entrants }) => entrants.length === 0)
    ? 'Nothing was judged'
    : 'Nothing unexpected';
}
