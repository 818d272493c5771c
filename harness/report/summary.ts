import { counted } from '../base/text.js';
import { evidenceOf, type RunRecord } from '../model/run.js';

/** What to say of a run in which no candidate failed. It is good news only if the run judged what it set out to. */
export function summaryWithoutFailures(runs: readonly RunRecord[]): string {
  const broken = new Set(runs.flatMap(({ errors }) => errors).map(({ problem }) => problem));
  if (broken.size > 0) return `${counted(broken.size, 'problem')} could not be judged`;
  if (runs.some(({ status }) => status !== 'finished')) return 'No failure so far, but the run is unfinished';
  const partial = new Set(
    runs.flatMap(({ entrants }) =>
      entrants
        .filter((each) => evidenceOf(each) === 'partial')
        .map(({ problem, candidate }) => `${problem}/${candidate}`),
    ),
  );
  if (partial.size > 0)
    return `Nothing unexpected, but the evidence for ${counted(partial.size, 'candidate')} is partial`;
  return runs.length > 0 && runs.every(({ entrants }) => entrants.length === 0)
    ? 'Nothing was judged'
    : 'Nothing unexpected';
}
