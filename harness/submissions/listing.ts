// Every file of a class's folder or zip: on disk to be read, or passed over with the reason.

import fs from 'node:fs';
import path from 'node:path';
import { codeOf, messageOf, UserError } from '../base/errors.js';
import { isFolder, typedEntriesIn, writeAtomic } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { HEADER_NAME } from '../build/headers.js';
import { languageOfName } from '../build/languages/index.js';
import { Places } from '../problem/zip/places.js';
import { readZip, type ZipRoom } from '../problem/zip/zip.js';

export interface HandedIn {
  /** Its path in the folder or the zip. The files of an inner zip stand in a folder of that zip's name. */
  readonly name: string;
  /** With no link in it. */
  readonly file: string;
}

export interface PassedOver {
  readonly file: string;
  readonly reason: string;
}

export interface Listing {
  readonly files: HandedIn[];
  readonly passedOver: PassedOver[];
  /** The files that were passed over although a program may need them, such as damaged ones. */
  readonly unreadable: HandedIn[];
}

/** How to read the names of a zip that states no encoding. */
export interface NameReading {
  /** That of --encoding. */
  readonly encoding?: string;
  onChoice?(zip: string, encoding: string): void;
}

/** A course system's zip may hold a zip from each person. */
const MOST_ZIP_DEPTH = 2;
const TOOLS_FOLDER = /^(\.|node_modules$|__pycache__$|cmake-build-|CMakeFiles$|site-packages$)/;
const LINK = 'it is a link, and links are not followed';

export const isZip = (name: string): boolean => /\.zip$/i.test(name);

const ARCHIVE = /\.(7z|rar|tar|gz|tgz|bz2|xz|egg|alz)$/i;
export const isArchive = (name: string): boolean => isZip(name) || ARCHIVE.test(name);

/** Whether a system or a tool left the file, so that it is no sign of a person. */
export const isLitter = (name: string): boolean =>
  name.split('/').some((part) => TOOLS_FOLDER.test(part) || /^(__MACOSX|Thumbs\.db|desktop\.ini|)$/i.test(part));

function refusalOf(name: string): string | undefined {
  const parts = name.split('/').filter((part) => part !== '.');
  if (path.isAbsolute(name) || parts.includes('..') || /^[a-z]:/i.test(name)) return 'its path leads out of the zip';
  if (parts.includes('__MACOSX')) return 'a Mac adds it to a zip';
  if (parts.some((part) => TOOLS_FOLDER.test(part))) return 'it is hidden, or was made by a tool';
  if (ARCHIVE.test(name)) return 'it is an archive, and banrye opens only zips';
  if (name.endsWith('.json'))
    return languageOfName(name.slice(0, -'.json'.length)) && 'a submission cannot declare its own verdict or language';
  return isZip(name) || languageOfName(name) || HEADER_NAME.test(name)
    ? undefined
    : 'it is not in a language that banrye runs';
}

function requireSmall(name: string, bytes: number): void {
  if (!isZip(name) && bytes > LIMITS.sourceBytes)
    throw new UserError(`it is larger than the limit of ${LIMITS.sourceBytes / 2 ** 20} MB`);
}

class Lister implements Listing {
  readonly files: HandedIn[] = [];
  readonly passedOver: PassedOver[] = [];
  readonly unreadable: HandedIn[] = [];
  private readonly room: ZipRoom = { entries: LIMITS.zipEntries, bytes: LIMITS.zipBytes };

  constructor(
    private readonly scratch: string,
    private readonly reading: NameReading,
  ) {}

  async folder(folder: string, prefix: string): Promise<void> {
    for (const entry of typedEntriesIn(folder)) {
      const [name, file] = [prefix + entry.name.normalize('NFC'), path.join(folder, entry.name)];
      // A link may stand for a folder, whatever its name.
      const mayBeFolder = (entry.isDirectory() || entry.isSymbolicLink()) && !TOOLS_FOLDER.test(entry.name);
      const reason = mayBeFolder ? undefined : refusalOf(name);
      if (reason) this.passedOver.push({ file: entry.isDirectory() ? `${name}/` : name, reason });
      else
        await this.attempt({ name, file }, async () => {
          if (entry.isDirectory()) return this.folder(file, `${name}/`);
          if (entry.isSymbolicLink()) throw new UserError(LINK);
          if (!entry.isFile()) throw new UserError('it is a pipe, a socket or a device');
          requireSmall(name, fs.statSync(file).size);
          fs.accessSync(file, fs.constants.R_OK);
          return this.take({ name, file }, 0);
        });
    }
  }

  async zip(zip: string, label: string, prefix: string, depth: number): Promise<void> {
    const places = new Places(fs.mkdtempSync(path.join(this.scratch, 'zip-')));
    const { entries, chosen } = await readZip(zip, label, this.room, this.reading.encoding);
    if (chosen) this.reading.onChoice?.(label, chosen);
    if (prefix && entries.every(({ name }) => isLitter(name)))
      this.passedOver.push({ file: label, reason: 'it holds nothing to run' });
    for (const entry of entries) {
      const name = prefix + path.posix.normalize(entry.name);
      const refusal = refusalOf(entry.name);
      const file = refusal ? '' : places.of(entry.name);
      const reason = refusal ?? (fs.existsSync(file) && 'the zip has an earlier file of this name');
      if (reason) this.passedOver.push({ file: name, reason });
      else
        await this.attempt({ name, file }, async () => {
          if (entry.isLink) throw new UserError(LINK);
          requireSmall(name, entry.bytes);
          writeAtomic(file, await entry.unpack());
          return this.take({ name, file }, depth);
        });
    }
  }

  private async take({ name, file }: HandedIn, depth: number): Promise<void> {
    if (!isZip(name)) this.files.push({ name, file });
    else if (depth >= MOST_ZIP_DEPTH) throw new UserError('it is a zip within a zip within a zip');
    else await this.zip(file, name, `${name.slice(0, -'.zip'.length)}/`, depth + 1);
  }

  /** One person's bad file keeps no one else out, unless it takes the whole past a limit. */
  private async attempt(handedIn: HandedIn, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof UserError || codeOf(error)) || this.room.bytes < 0 || this.room.entries < 0) throw error;
      this.passedOver.push({ file: handedIn.name, reason: messageOf(error) });
      this.unreadable.push(handedIn);
    }
  }
}

/** Zips are unpacked into `scratch`, and nowhere else. */
export async function listingOf(source: string, scratch: string, reading: NameReading = {}): Promise<Listing> {
  const lister = new Lister(fs.realpathSync.native(scratch), reading);
  if (isFolder(source)) await lister.folder(fs.realpathSync.native(source), '');
  else await lister.zip(source, source, '', 1);
  const { files, passedOver, unreadable } = lister;
  return { files: files.sort((a, b) => a.name.localeCompare(b.name)), passedOver, unreadable };
}
