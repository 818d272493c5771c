import { mkdtempSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFolder, writeAtomic } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { HEADER_NAME } from '../build/headers.js';
import { languageOfName } from '../build/languages/index.js';
import type { ZipRoom } from './zip.js';
import { readZip } from './zip.js';
// Every file of a class's folder or zip: on disk to be read, or passed over with the reason.

export interface HandedIn {
  /** Its path in the folder or the zip. The files of an inner zip stand in a folder of that zip's name. */
  readonly name: string;
  readonly file: string;
}

export interface PassedOver {
  readonly file: string;
  readonly reason: string;
}

export interface Listing {
  readonly files: HandedIn[];
  readonly passedOver: PassedOver[];
}

/** A course system's zip may hold a zip from each person. */
const MOST_ZIP_DEPTH = 2;
const TOOLS_FOLDER = /^(\.|node_modules$|__pycache__$|cmake-build-|CMakeFiles$|site-packages$)/;

export const isZip = (name: string): boolean => /\.zip$/i.test(name);
const NOT_A_PROGRAM = 'it is not in a language that banrye runs';

function refusalOf(name: string, bytes: number): string | undefined {
  const parts = name.split('/').filter((part) => part !== '.');
  if (path.isAbsolute(name) || parts.includes('..') || /^[a-z]:/i.test(name)) return 'its path leads out of the zip';
  if (parts.includes('__MACOSX')) return 'a Mac adds it to a zip';
  if (parts.some((part) => TOOLS_FOLDER.test(part))) return 'it is hidden, or was made by a tool';
  if (isZip(name)) return undefined;
  if (!languageOfName(name) && !HEADER_NAME.test(name) && !name.endsWith('.json')) return NOT_A_PROGRAM;
  return bytes > LIMITS.sourceBytes ? `it is larger than the limit of ${LIMITS.sourceBytes / 2 ** 20} MB` : undefined;
}

/** What a person hands in must not declare that it is expected to fail. */
const refusalInZip = (name: string, bytes: number): string | undefined =>
  name.endsWith('.json') && languageOfName(name.slice(0, -'.json'.length))
    ? 'it would be taken for the settings of a candidate'
    : refusalOf(name, bytes);

class Lister implements Listing {
  readonly files: HandedIn[] = [];
  readonly passedOver: PassedOver[] = [];
  private readonly room: ZipRoom = { entries: LIMITS.zipEntries, bytes: LIMITS.zipBytes };

  constructor(private readonly scratch: string) {}

  folder(folder: string, prefix: string): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const [name, file] = [prefix + entry.name.normalize('NFC'), path.join(folder, entry.name)];
      const reason = entry.isDirectory() && !TOOLS_FOLDER.test(entry.name) ? undefined : refusalOf(name, 0);
      if (reason) this.passedOver.push({ file: entry.isDirectory() ? `${name}/` : name, reason });
      else if (entry.isDirectory()) this.folder(file, `${name}/`);
      else this.take({ name, file }, 0);
    }
  }

  zip(zip: string, label: string, prefix: string, depth: number): void {
    const folder = mkdtempSync(path.join(this.scratch, 'zip-'));
    for (const { name: inner, content } of readZip(zip, label, this.room, refusalInZip)) {
      const [name, file] = [prefix + inner.replace(/^(\.\/)+/, ''), path.join(folder, inner)];
      this.attempt(name, () => {
        if (typeof content === 'string') throw new UserError(content);
        writeAtomic(file, Buffer.from(content));
        this.take({ name, file }, depth);
      });
    }
  }

  private take({ name, file }: HandedIn, depth: number): void {
    if (!isZip(name)) this.files.push({ name, file });
    else if (depth >= MOST_ZIP_DEPTH)
      this.passedOver.push({ file: name, reason: 'it is a zip within a zip within a zip' });
    else this.attempt(name, () => this.zip(file, name, `${name.slice(0, -'.zip'.length)}/`, depth + 1));
  }

  /** One person's bad file keeps no one else out, unless it takes the whole past a limit. */
  private attempt(name: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof UserError) || this.room.bytes < 0 || this.room.entries < 0) throw error;
      this.passedOver.push({ file: name, reason: error.message });
    }
  }
}

/** Zips are unpacked into `scratch`, and nowhere else. */
export function listingOf(source: string, scratch: string): Listing {
  const lister = new Lister(scratch);
  if (isFolder(source)) lister.folder(source, '');
  else lister.zip(source, source, '', 1);
  return { files: lister.files.sort((a, b) => a.name.localeCompare(b.name)), passedOver: lister.passedOver };
}
