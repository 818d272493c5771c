// A finding belongs to one problem, and other judges or limits make another. Its input is still worth trying there.

import path from 'node:path';
import { namesIn } from '../base/files.js';
import type { Reports } from '../findings/store.js';
import type { Finding } from '../model/finding.js';
import { type ClassicOrigin, originKey } from '../model/problem.js';
import type { Candidate } from '../problem/candidate.js';

/** The file's findings in other problems that have the same format and generator, and so draw the same inputs. */
export function earlierFindings(
  reports: Pick<Reports, 'checksFolder' | 'read'>,
  { file, name }: Pick<Candidate, 'file' | 'name'>,
  origin: ClassicOrigin,
): Finding[] {
  const isEarlier = ({ record: { checked } }: Finding): boolean =>
    checked?.file === file &&
    checked.origin.kind === 'classic' &&
    checked.origin.format === origin.format &&
    checked.origin.generator === origin.generator &&
    originKey(checked.origin) !== originKey(origin);
  return namesIn(reports.checksFolder)
    .filter((problem) => namesIn(path.join(reports.checksFolder, problem)).some((each) => each.startsWith(name)))
    .flatMap((problem) => reports.read(problem).findings.filter(isEarlier));
}
