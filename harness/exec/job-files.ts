// What a fresh run is given and leaves behind, for runners that have no supervisor to see to it.

import { closeSync, fstatSync, lstatSync, openSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { losslessBytes, losslessText } from '../base/bytes.js';
import { readPart } from './descriptors.js';
import { type Ending, type Job, KEPT_OF_STOPPED_OUTPUT, READ_BYTES } from './program.js';

const ERROR_HALF = 8192;

export function layFiles(folder: string, { files = {} }: Job): void {
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), losslessBytes(text));
}

function endOfFile(file: string): string {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return '';
  const descriptor = openSync(file, 'r');
  const bytes = readPart(descriptor, Math.max(0, stats.size - READ_BYTES), READ_BYTES);
  closeSync(descriptor);
  return bytes.toString();
}

export const filesLeftIn = (folder: string, { filesToRead }: Job): Pick<Ending, 'files'> =>
  filesToRead
    ? { files: Object.fromEntries(filesToRead.map((name) => [name, endOfFile(path.join(folder, name))])) }
    : {};

export function outputIn(descriptor: number, stop: Ending['stop']): string {
  const { size } = fstatSync(descriptor);
  return losslessText(readPart(descriptor, 0, stop === 'none' ? size : Math.min(size, KEPT_OF_STOPPED_OUTPUT)));
}

/** The start and the end of what a program wrote to standard error. */
export const shortened = (errors: string): string =>
  errors.length > 2 * ERROR_HALF ? errors.slice(0, ERROR_HALF) + errors.slice(-ERROR_HALF) : errors;
