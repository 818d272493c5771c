// The one rule for files among the user's own: banrye replaces only a file that it wrote and that is unchanged
// since, and always by a rename.

import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { digest, discard } from '../bundle.js';
import { losslessBytes } from './bytes.js';
import { UserError } from './errors.js';
import { entryAt, isFolder, remove, rename, typedEntriesIn, writing } from './files.js';
import { counted } from './text.js';
import { noteWritten, writtenVersionsOf } from './written.js';

export interface Output {
  readonly file: string;
  /** With no content, the file must not be left there. */
  readonly content?: string | Buffer;
}

export interface Document extends Output {
  /**
   * Text that only banrye's documents of this kind hold. Such a document with no record was written on another
   * machine or in another folder. No one can say whether it was edited, so it is kept as `<file>.bak`.
   */
  readonly mark?: string;
}

const holds = ({ file, content }: Output): boolean =>
  content !== undefined &&
  fs.existsSync(file) &&
  fs.statSync(file).isFile() &&
  fs.readFileSync(file).equals(Buffer.from(content));

/** Why a file is the user's. Undefined if nothing is lost by replacing it. An empty file is what `mktemp` leaves. */
export function objectionTo(file: string): string | undefined {
  const entry = entryAt(file);
  if (!entry) return undefined;
  if (!entry.isFile())
    return entry.isSymbolicLink() ? 'is a link' : entry.isDirectory() ? 'is a folder' : 'is not a plain file';
  const versions = writtenVersionsOf(file);
  if (versions.length === 0)
    return entry.size === 0 ? undefined : 'is there already, and banrye has no record of writing it';
  return versions.includes(digest(fs.readFileSync(file))) ? undefined : 'was changed after banrye wrote it';
}

const isBlocked = (output: Output): boolean => objectionTo(output.file) !== undefined && !holds(output);

function refusalOf([{ file }, ...others]: readonly Output[]): UserError {
  const more = others.length > 0 ? ` ${counted(others.length, 'more file')} would be lost too.` : '';
  return new UserError(
    `${file} ${objectionTo(file)}, so it is not replaced. Move or delete it, or name another place.${more}`,
  );
}

/** Throws `UserError` if writing the outputs would lose a file of the user's. */
function requireRoom(outputs: readonly Output[]): void {
  const blocked = outputs.filter(isBlocked);
  if (blocked.length > 0) throw refusalOf(blocked);
}

/** Writes every draft before the first rename, so a full disk changes nothing. */
function replaceAll(outputs: readonly Output[], beforeRenaming: () => void = () => {}): void {
  const drafts = outputs.map(({ file }) => path.join(path.dirname(file), `.draft-${randomUUID()}`));
  try {
    for (const [at, { file, content }] of outputs.entries())
      writing(file, () => {
        if (content === undefined) return;
        fs.mkdirSync(path.dirname(file), { recursive: true });
        // Flushing is slow, and matters only where a power cut could lose an earlier version.
        fs.writeFileSync(drafts[at], content, { flush: fs.existsSync(file) });
      });
    beforeRenaming();
    for (const [at, { file, content }] of outputs.entries())
      writing(file, () => (content === undefined ? remove(file) : rename(drafts[at], file)));
  } finally {
    for (const draft of drafts.filter(fs.existsSync)) discard(draft);
  }
}

function noteAll(outputs: readonly Output[]): void {
  for (const { file, content } of outputs) if (content !== undefined) noteWritten(file, digest(content));
}

/** Writes all of the outputs or none. A file that already has its content is left alone, and stays whose it was. */
export function writeOwn(outputs: readonly Output[]): void {
  requireRoom(outputs);
  const changed = outputs.filter((output) => !holds(output));
  replaceAll(changed, () => noteAll(changed));
}

/** For files that are the user's from the start, so that no later command replaces them. */
export function writeNew(outputs: readonly Output[]): void {
  const taken = outputs.find(({ file }) => entryAt(file));
  if (taken) throw new UserError(`${taken.file} already exists`);
  replaceAll(outputs);
}

const isFromElsewhere = (document: Document): boolean =>
  document.mark !== undefined &&
  isBlocked(document) &&
  entryAt(document.file)?.isFile() === true &&
  writtenVersionsOf(document.file).length === 0 &&
  fs.readFileSync(document.file).includes(document.mark);

export function requireRoomForDocuments(documents: readonly Document[]): void {
  const twice = documents.find(({ file }, at) => documents.findIndex((other) => other.file === file) < at);
  if (twice) throw new UserError(`${twice.file} is named for two outputs. Give each a name of its own.`);
  requireRoom(documents.filter((document) => !isFromElsewhere(document)));
}

function backupOf(file: string): Output {
  let backup = `${file}.bak`;
  for (let copy = 2; entryAt(backup); copy++) backup = `${file}.${copy}.bak`;
  return { file: backup, content: fs.readFileSync(file) };
}

/** Pages, gradebooks and the like. One that is byte for byte what banrye would write counts as banrye's from now on. */
export function writeDocuments(documents: readonly Document[]): void {
  requireRoomForDocuments(documents);
  const backups = documents.filter(isFromElsewhere).map(({ file }) => backupOf(file));
  replaceAll([...backups, ...documents.filter((document) => !holds(document))], () => noteAll(documents));
}

/**
 * The documents with this mark that banrye wrote into the folder, and that are not among the `current` ones. Files are
 * told apart by their inodes, since a disk may list a name in another case or composition than it was written in.
 */
export function leftoversIn(
  folder: string,
  mark: string,
  current: readonly Output[],
): { unchanged: string[]; edited: string[] } {
  const kept = new Set(current.map(({ file }) => entryAt(file)?.ino));
  const leftovers = (isFolder(folder) ? typedEntriesIn(folder) : [])
    .filter((entry) => entry.isFile())
    .map(({ name }) => path.join(folder, name))
    .filter((file) => !kept.has(entryAt(file)?.ino) && writtenVersionsOf(file).length > 0)
    .filter((file) => fs.readFileSync(file).includes(mark));
  return { unchanged: leftovers.filter((file) => !objectionTo(file)), edited: leftovers.filter(objectionTo) };
}

export interface TestPaths {
  readonly input: string;
  readonly answer?: string;
}

export const testPathsIn =
  (folder: string) =>
  (number: number): Required<TestPaths> => ({
    input: path.join(folder, `${number}.in`),
    answer: path.join(folder, `${number}.out`),
  });

/** An answer of the user's under another extension would seem to belong to the new input. */
const hasOtherAnswer = ({ input, answer }: TestPaths): boolean =>
  !entryAt(input) &&
  ['.ans', '.out'].some((extension) => {
    const file = path.join(path.dirname(input), path.parse(input).name + extension);
    return file !== answer && objectionTo(file) !== undefined;
  });

/** Gives each test the next number at which the user has neither an input nor an answer. Returns those numbers. */
export function writeNumbered<Test extends { readonly input: string; readonly answer?: string | Buffer }>(
  tests: readonly Test[],
  pathsOf: (number: number, test: Test) => TestPaths,
): number[] {
  const outputsOf = (test: Test, number: number): Output[] => {
    const { input, answer } = pathsOf(number, test);
    const content = typeof test.answer === 'string' ? losslessBytes(test.answer) : test.answer;
    return [...(answer ? [{ file: answer, content }] : []), { file: input, content: losslessBytes(test.input) }];
  };
  let last = 0;
  const numbers = tests.map((test) => {
    do last++;
    while (!fitsAsTest(outputsOf(test, last)) || hasOtherAnswer(pathsOf(last, test)));
    return last;
  });
  writeOwn(tests.flatMap((test, at) => outputsOf(test, numbers[at])));
  return numbers;
}

/** The files of a test belong together: if one is the user's, the others must not change either. */
const fitsAsTest = (outputs: readonly Output[]): boolean =>
  outputs.every(({ file }) => objectionTo(file) === undefined) ||
  outputs.every((output) => (output.content === undefined ? !entryAt(output.file) : holds(output)));

/** For a test whose number is fixed. Throws `UserError` if the user has another test under that number. */
export function requireSameTest(outputs: readonly Output[]): void {
  if (!fitsAsTest(outputs)) throw refusalOf(outputs.filter(({ file }) => objectionTo(file)).toReversed());
}
