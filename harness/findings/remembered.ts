// The problem that a file was last checked against.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { messageOf, UserError } from '../base/errors.js';
import { ignoredFolder, readStored, toJson, writeAtomic } from '../base/files.js';
import { digest } from '../bundle.js';
import { LATEST_VERSION, originSchema, versionFor, versionSchema } from '../model/finding.js';
import { migrateRemembered } from '../model/migrations.js';
import type { ClassicOrigin } from '../model/problem.js';
import type { Reports } from './store.js';

const PASTED = 'pasted-';
const schema = z.preprocess(
  migrateRemembered,
  z.looseObject({
    version: versionSchema,
    origin: originSchema,
    source: z.string().optional(),
    answers: z.array(z.object({ input: z.string(), expected: z.string() })),
  }),
);

/** People reuse a file's name for their next problem. `source` and `answers` show when that has happened. */
export interface Remembered {
  readonly origin: ClassicOrigin;
  /** The file's text at that time, if that was stored. */
  readonly source?: string;
  /** What the oracle answered to a few small cases. */
  readonly answers: readonly { readonly input: string; readonly expected: string }[];
}

const placeOf = (reports: Reports, file: string): string =>
  path.join(reports.checksFolder, `${digest(file).slice(0, 20)}.json`);

export function recall(reports: Reports, file: string): Remembered | undefined {
  const place = placeOf(reports, file);
  if (!existsSync(place)) return undefined;
  try {
    const { origin, source, answers } = readStored(place, schema, LATEST_VERSION);
    return origin.kind === 'classic' ? { origin, source, answers } : undefined;
  } catch (error) {
    throw new UserError(
      `${place} cannot be read: ${messageOf(error)}. Delete it, and give --oracle and --format again.`,
    );
  }
}

/** A guess is not remembered, since new samples may give a better one. A reading is, for `replay` to hold findings to. */
export function remember(reports: Reports, file: string, { origin, ...signs }: Remembered): void {
  const stated =
    origin.isGuessed && !origin.statement?.reading ? { ...origin, format: undefined, isGuessed: undefined } : origin;
  ignoredFolder(reports.checksFolder);
  writeAtomic(placeOf(reports, file), toJson({ version: versionFor(origin), file, origin: stated, ...signs }));
}

/** Keeps a statement that has no file of its own, for later checks to read. Returns the copy. */
export function keepPasted(reports: Reports, bytes: Buffer): string {
  const file = path.join(ignoredFolder(reports.checksFolder), `${PASTED}${digest(bytes).slice(0, 20)}`);
  writeAtomic(file, bytes);
  return file;
}

export const isPasted = (reports: Reports, file: string): boolean =>
  file.startsWith(path.join(reports.checksFolder, PASTED));
