import fs from 'node:fs';
import path from 'node:path';
import type { z } from 'zod';
import { disk, patiently, publish } from '../bundle.js';
import { codeOf, messageOf, UserError } from './errors.js';

export function parseWith<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path: place, message }] = parsed.error.issues;
  throw new Error(place.length > 0 ? `${place.join('.')}: ${message}` : message);
}

/** Reads one of our own JSON files. A file from a later release is refused by name rather than misread. */
export function readStored<T>(file: string, schema: z.ZodType<T>, version: number): T {
  const value = JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
  if (value?.version > version) throw new Error(`it has format version ${value.version}, which needs a newer banrye`);
  return parseWith(schema, value);
}

export const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

function refusalOf(error: unknown): string {
  const intact = 'What was saved before is intact.';
  if (codeOf(error) === 'ENOSPC' || codeOf(error) === 'EDQUOT') return `the disk is full. ${intact}`;
  return disk.mayBeLocked(error)
    ? `another program has it open, or it is read-only. Close that program, and try again. ${intact} (${codeOf(error)})`
    : messageOf(error);
}

/** Runs some writing, and turns the system's refusal into a message. */
export function writing<T>(place: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new UserError(`cannot write ${place}: ${refusalOf(error)}`);
  }
}

export const rename = (from: string, to: string): void => patiently(() => fs.renameSync(from, to));

/** Removes a file, or a folder with all in it, if it is there. */
export const remove = (place: string): void => patiently(() => disk.remove(place));

/** Moves a folder. Another run may have moved it, or put its own in that place, which is just as good. */
export function renameUnlessTaken(from: string, to: string): void {
  patiently(() => {
    try {
      fs.renameSync(from, to);
    } catch (error) {
      if (codeOf(error) !== 'ENOENT' && !fs.existsSync(to)) throw error;
    }
  });
}

export function writeAtomic(file: string, content: string | Buffer): void {
  writing(file, () => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    publish(file, content);
  });
}

/** A folder that git ignores in any repository. */
export function ignoredFolder(folder: string): string {
  const rules = path.join(folder, '.gitignore');
  if (!fs.existsSync(rules)) writeAtomic(rules, '*\n');
  return folder;
}

export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort();
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw new UserError(`cannot read ${folder}: ${messageOf(error)}`);
  }
}

/** Links are not followed. A listing on Windows calls every file and folder of OneDrive a link, so each is asked again. */
export const typedEntriesIn = (folder: string): (fs.Dirent | (fs.Stats & { name: string }))[] =>
  fs.readdirSync(folder, { withFileTypes: true }).map((entry) => {
    const stats = entry.isSymbolicLink() && entryAt(path.join(folder, entry.name));
    return stats ? Object.assign(stats, { name: entry.name }) : entry;
  });

export const isFolder = (place: string): boolean => fs.existsSync(place) && fs.statSync(place).isDirectory();

/** False also for a pipe, a socket or a device, which a read might wait on for ever. */
export const isFile = (place: string): boolean => fs.existsSync(place) && fs.statSync(place).isFile();

/** What has this name, if anything does. A link is not followed, so a broken one counts too. */
export function entryAt(place: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(place);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw new UserError(`cannot read ${place}: ${messageOf(error)}`);
  }
}

/** By their paths alone. A folder is within itself. */
export function isWithin(folder: string, place: string): boolean {
  const relative = path.relative(folder, place);
  // No relative path leads to another drive.
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** A path as it is stored, and as git and compilers take it, on any system. */
export const slashed = (place: string): string => place.replaceAll(path.sep, '/');
