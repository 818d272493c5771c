import { threadCrashIn } from '../exec/thread-crash.js';
import type { FindingRecord } from '../model/finding.js';

/** How shells and interpreters complain of something that a script needs, before they go on without it. */
const COMPLAINT =
  /No such file|not found|Permission denied|(cannot|can't|could not|failed to) (open|find|locate|load)/i;

/** With a wrong answer, standard error is mostly debug prints. It is shown only if it tells of a failure. */
export const isStderrShown = ({ verdict, stderr }: Pick<FindingRecord, 'verdict' | 'stderr'>): boolean =>
  stderr !== '' && (verdict !== 'WA' || threadCrashIn(stderr) !== undefined || COMPLAINT.test(stderr));
