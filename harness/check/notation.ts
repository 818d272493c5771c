// The notation that `check` would use. Unlike `check`, this needs neither a file nor an oracle.

import path from 'node:path';
import { UserError } from '../base/errors.js';
import { recall } from '../findings/remembered.js';
import type { ClassicOrigin } from '../model/problem.js';
import { originWithoutOracle } from '../problem/classic-origin.js';
import { withSettledCases } from './problem.js';
import type { Settling } from './settling.js';

/** With no file, samples and a statement are looked for beside the oracle, or else in `folder`. */
export async function notationFor(check: Settling, folder: string): Promise<ClassicOrigin & { format: string }> {
  const { reports, candidate, flags } = check;
  const file = candidate?.file ?? flags.oracles?.[0] ?? path.join(folder, 'your program');
  const remembered = candidate && recall(reports, file);
  const { origin } = await withSettledCases(check, originWithoutOracle(file, flags, remembered?.origin), remembered);
  if (origin.format !== undefined) return { ...origin, format: origin.format };
  throw new UserError(
    `${path.basename(file)} was last checked with --gen ${path.basename(origin.generator ?? '')}, so it has no format. Give --format guess to have one guessed.`,
  );
}
