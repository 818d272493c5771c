import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isWithin, slashed } from '../base/files.js';
import { editedBytes, patchOf } from '../edits/patch.js';
import type { Session } from '../engine/session.js';
import { locateFault } from '../locate/locate.js';
import type { Finding } from '../model/finding.js';
import { originOfFinding } from '../model/finding.js';
import { PATCH_FILE } from '../model/location.js';
import type { Located } from '../model/result.js';
import type { RunRequest } from '../model/run.js';
import type { Candidate } from '../problem/candidate.js';
import type { Invocation } from './invocation.js';
/** Locates a finding's mistake in `candidate`, and saves that with the finding. */
export async function locateFinding(
  invocation: Invocation,
  session: Session,
  finding: Finding,
  candidate: Candidate,
  request: RunRequest,
): Promise<Located> {
  const { reports, interrupt, progress, here } = invocation;
  const origin = originOfFinding(finding.record);
  const saved = reports.readFor(origin).findings;
  const { candidateHash, ...located } = await locateFault({
    session,
    origin,
    candidate,
    finding,
    saved,
    request,
    interrupt,
    say: progress.showStatus,
  });
  const edit = located.edit ?? located.partialEdit;
  const name = isWithin(here, candidate.file) ? slashed(path.relative(here, candidate.file)) : candidate.name;
  const patch = edit && patchOf(name, candidate.bytes, editedBytes(candidate.bytes, edit));
  if (!finding.folder) return located;
  try {
    reports.addLocation(finding, { candidateHash, ...located }, patch);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    progress.notice(error.message);
    return located;
  }
  return { ...located, patch: patch && path.join(finding.folder, PATCH_FILE) };
}
