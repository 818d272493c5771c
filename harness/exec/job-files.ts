// What a fresh run is given and leaves behind, for runners that have no supervisor to see to it.

import { closeSync, fstatSync, lstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { losslessBytes, losslessText } from '../base/bytes.js';
import { readPart } from './descriptors.js';
import { type Ending, type Job, KEPT_OF_STOPPED_OUTPUT, READ_BYTES } from './program.js';

const ERROR_HALF = 8192;

export function layFiles(folder: string, { files = {} }: Job): void {
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), losslessBytes(text));
}

function endOfFile(file: string, length: number): string | undefined {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const descriptor = openSync(file, 'r');
  const bytes = readPart(descriptor, Math.max(0, stats.size - length), Math.min(stats.size, length));
  closeSync(descriptor);
  return losslessText(bytes);
}

export const filesLeftIn = (
  folder: string,
  { filesToRead, readBytes = READ_BYTES }: Job,
  asJudged = (text: string): string => text,
): Pick<Ending, 'files'> =>
  filesRead(filesToRead, (name) => {
    const text = endOfFile(path.join(folder, name), readBytes);
    return text && asJudged(text);
  });

/** `read` gives undefined for a file that does not exist. */
export function filesRead(
  names: Job['filesToRead'],
  read: (name: string) => string | undefined,
): Pick<Ending, 'files'> {
  const entries = names?.map((name) => [name, read(name)]).filter(([, text]) => text !== undefined);
  return entries ? { files: Object.fromEntries(entries) } : {};
}

/** The program's input was this same open file, so a read goes on from where the program stopped. */
export const unreadIn = (input: number, { countsUnread }: Job): Pick<Ending, 'unreadBytes'> =>
  countsUnread ? { unreadBytes: readSync(input, Buffer.allocUnsafe(fstatSync(input).size + 1)) } : {};

export function outputIn(descriptor: number, stop: Ending['stop']): string {
  const { size } = fstatSync(descriptor);
  return losslessText(readPart(descriptor, 0, stop === 'none' ? size : Math.min(size, KEPT_OF_STOPPED_OUTPUT)));
}

/** The start and the end of what a program wrote to standard error. */
export const shortened = (errors: string): string =>
  errors.length > 2 * ERROR_HALF ? errors.slice(0, ERROR_HALF) + errors.slice(-ERROR_HALF) : errors;
