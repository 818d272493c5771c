// The oracles and the format that a file was last checked with.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { messageOf, UserError } from '../base/errors.js';
import { ignoredFolder, readStored, toJson, writeAtomic } from '../base/files.js';
import { digest } from '../bundle.js';
import { originSchema } from '../model/finding.js';
import type { ClassicOrigin } from '../model/problem.js';
import type { Reports } from './store.js';

const VERSION = 1;
const schema = z.looseObject({ version: z.literal(VERSION), origin: originSchema });

const placeOf = (reports: Reports, file: string): string =>
  path.join(reports.checksFolder, `${digest(file).slice(0, 20)}.json`);

export function recall(reports: Reports, file: string): ClassicOrigin | undefined {
  const place = placeOf(reports, file);
  if (!existsSync(place)) return undefined;
  try {
    const { origin } = readStored(place, schema, VERSION);
    return origin.kind === 'classic' ? origin : undefined;
  } catch (error) {
    throw new UserError(
      `${place} cannot be read: ${messageOf(error)}. Delete it, and give --oracle and --format again.`,
    );
  }
}

/** A guess is not remembered, since new samples may give a better one. */
export function rememberOrigin(reports: Reports, file: string, origin: ClassicOrigin): void {
  const stated = origin.isGuessed ? { ...origin, format: undefined, isGuessed: undefined } : origin;
  ignoredFolder(reports.checksFolder);
  writeAtomic(placeOf(reports, file), toJson({ version: VERSION, file, origin: stated }));
}
