// Which files may be a problem's statement, and what one of them states.

import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFile, namesIn } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { languageByExtension } from '../build/languages/index.js';
import { decodeText, readUserFile } from '../build/source.js';
import { digest } from '../bundle.js';
import { isPasted, keepPasted } from '../findings/remembered.js';
import type { Reports } from '../findings/store.js';
import type { ClassicOrigin } from '../model/problem.js';
import type { Stated } from '../model/stated.js';
import { type ClassicFlags, oraclesOf, type StatementFile } from '../problem/classic-origin.js';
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

/** Whether a statement with no answered sample is this program's: its title names the program, or the folder has no other. */
export function isStatementOf(origin: ClassicOrigin, { file }: Stated): boolean {
  const { samplesOf = '', validator, checker } = origin;
  const folder = path.dirname(samplesOf);
  if (file === undefined || path.dirname(file) !== folder || !/^(statement\.|readme\.md$)/i.test(path.basename(file)))
    return true;
  const plain = (text: string): string =>
    text
      .normalize()
      .toLowerCase()
      .replace(/[^\p{L}\d]/gu, '');
  const [title] = decodeText(statementIn(file).bytes).text.trim().split('\n');
  const stem = plain(path.parse(samplesOf).name);
  const own = [samplesOf, ...oraclesOf(origin), validator, checker].map((each) => path.parse(each ?? '').name);
  const others = namesIn(folder).filter((name) => languageByExtension(name) && !own.includes(path.parse(name).name));
  return others.length === 0 || (stem.length > 1 && plain(title).includes(stem));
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
