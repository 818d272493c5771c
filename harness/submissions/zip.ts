// A zip as a course system, Windows or a Mac writes it.

import type { FileEntry } from '@zip.js/zip.js';
import { messageOf, UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { grouped } from '../base/text.js';
import { decodeText, readUserFile } from '../build/source.js';

export interface ZipEntry {
  /** With `/` between its parts. */
  readonly name: string;
  readonly bytes: number;
  readonly isLink: boolean;
  /** Throws `UserError` if the entry is damaged or locked, or would take the zip past its limit. */
  unpack(): Promise<Buffer>;
}

/** What may still be unpacked. Zips within a zip share it. */
export interface ZipRoom {
  entries: number;
  bytes: number;
}

/** Reads the list of a zip's files. `label` names the zip in an error. */
export async function readZip(file: string, label: string, room: ZipRoom): Promise<ZipEntry[]> {
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-native.js');
  const reader = new ZipReader(new Uint8ArrayReader(new Uint8Array(readUserFile(file, LIMITS.zipBytes))), {
    useWebWorkers: false,
    checkCrc32: true,
    // One person's bad name must not refuse the whole zip, so the caller checks each name.
    strictness: 'tolerant',
    decodeText: (name, encoding) => (/utf-?8/i.test(encoding) ? undefined : decodeText(Buffer.from(name)).text),
  });
  const unpack = async (entry: FileEntry): Promise<Buffer> => {
    if (entry.encrypted) throw new UserError('it has a password');
    room.bytes -= entry.uncompressedSize;
    if (room.bytes < 0)
      throw new UserError(`${label} unpacks to more than the limit of ${LIMITS.zipBytes / 2 ** 20} MB`);
    try {
      return Buffer.from(await entry.arrayBuffer());
    } catch (error) {
      throw new UserError(`it is damaged in the zip, or packed in an unusual way (${messageOf(error)})`);
    }
  };
  const entries: ZipEntry[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (--room.entries < 0)
        throw new UserError(`${label} holds more than the limit of ${grouped(LIMITS.zipEntries)} files`);
      const name = entry.filename.normalize('NFC').replaceAll('\\', '/');
      if (!entry.directory && !name.endsWith('/'))
        entries.push({ name, bytes: entry.uncompressedSize, isLink: entry.symlink, unpack: () => unpack(entry) });
    }
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`${label} is damaged, or is no zip: ${messageOf(error)}`);
  }
  return entries;
}
