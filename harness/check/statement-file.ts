// Which files may be a problem's statement, and what one of them states.

import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFile, namesIn } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { readUserFile } from '../build/source.js';
import { digest } from '../bundle.js';
import { isPasted, keepPasted } from '../findings/remembered.js';
import type { Reports } from '../findings/store.js';
import type { ClassicOrigin } from '../model/problem.js';
import type { Stated } from '../model/stated.js';
import type { ClassicFlags, StatementFile } from '../problem/classic-origin.js';
import { statementOf } from '../statement/documents/read.js';
import type { Statement } from '../statement/statement.js';

export interface OpenStatement {
  readonly statement: Statement;
  readonly stated: Stated;
}

/** The files beside the program that are tried unasked, the likeliest first. */
export function statementsBeside({ samplesOf }: ClassicOrigin): string[] {
  if (samplesOf === undefined) return [];
  const folder = path.dirname(samplesOf);
  const names = namesIn(folder);
  return [/^statement\./i, /^readme\.md$/i]
    .flatMap((pattern) => names.filter((name) => pattern.test(name)))
    .map((name) => path.join(folder, name))
    .filter(isFile);
}

export const statementIn = (file: string): StatementFile => ({
  file,
  bytes: readUserFile(file, LIMITS.statementBytes),
});

/** Throws `UserError` for a file that is broken, or is no statement. */
export async function openStatement({ file, bytes }: StatementFile, reports: Reports): Promise<OpenStatement> {
  const name = file === undefined || isPasted(reports, file) ? 'the pasted text' : path.basename(file);
  const statement = await statementOf(bytes, name);
  if (!statement)
    throw new UserError(
      `${name} holds no statement: no part of it describes the input. Give the whole statement, in Korean or in English, with its headings.`,
    );
  const { samples, judging } = statement;
  return {
    statement,
    stated: {
      file,
      name,
      hash: digest(bytes).slice(0, 20),
      // An interactive problem's samples are dialogues, and no inputs.
      samples: judging.isInteractive ? [] : samples.map((sample, at) => ({ ...sample, name: `${at + 1} of ${name}` })),
      judging,
      unread: [],
    },
  };
}

/** Gives a pasted statement a file, so that later checks can read it. Throws `UserError` if the text is no statement. */
export async function withPasteKept(reports: Reports, flags: ClassicFlags): Promise<ClassicFlags> {
  const { statement } = flags;
  if (!statement || statement.file !== undefined) return flags;
  await openStatement(statement, reports);
  return { ...flags, statement: { ...statement, file: keepPasted(reports, statement.bytes) } };
}
