// The notation that `check` would use. Unlike `check`, this needs neither a file nor an oracle.

import path from 'node:path';
import { UserError } from '../base/errors.js';
import { recall } from '../findings/remembered.js';
import type { Candidate } from '../problem/candidate.js';
import { originWithoutOracle } from '../problem/classic-origin.js';
import { type FileCheck, withSettledCases } from './problem.js';

/** With no file, samples are looked for beside the oracle, or else in `folder`. */
export async function notationFor(
  check: Omit<FileCheck, 'candidate' | 'say'> & { readonly candidate?: Candidate },
  folder: string,
): Promise<string> {
  const { reports, candidate, flags } = check;
  const file = candidate?.file ?? flags.oracles?.[0] ?? path.join(folder, 'your program');
  const remembered = candidate && recall(reports, file);
  const { origin } = await withSettledCases(check, originWithoutOracle(file, flags, remembered?.origin), remembered);
  if (origin.format !== undefined) return origin.format;
  throw new UserError(
    `${path.basename(file)} was last checked with --gen ${path.basename(origin.generator ?? '')}, so it has no format. Give --format guess to have one guessed.`,
  );
}
