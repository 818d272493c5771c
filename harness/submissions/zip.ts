// A zip as a course system, Windows or a Mac writes it.

import { unzipSync } from 'fflate';
import { messageOf, UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { grouped } from '../base/text.js';
import { decodeText, readUserFile } from '../build/source.js';

/** The list of names stands at the end of a zip. */
const DIRECTORY_BYTES = 4 * 2 ** 20;

export interface ZipEntry {
  /** With `/` between its parts. */
  readonly name: string;
  /** Or why it was not unpacked. */
  readonly content: Uint8Array | string;
}

/** What may still be unpacked. Zips within a zip share it. */
export interface ZipRoom {
  entries: number;
  bytes: number;
}

/** fflate reads a name that is not marked as UTF-8 as Latin-1, which keeps its bytes. */
function nameOf(read: string, directory: Buffer): string {
  const text =
    !/[\x80-\xff]/.test(read) || directory.includes(read) ? read : decodeText(Buffer.from(read, 'latin1')).text;
  return text.normalize('NFC').replaceAll('\\', '/');
}

/** `refusal` says why an entry is not wanted. Throws `UserError` past a limit, before that entry is unpacked. */
export function readZip(
  file: string,
  label: string,
  room: ZipRoom,
  refusal: (name: string, bytes: number) => string | undefined,
): ZipEntry[] {
  const bytes = readUserFile(file, LIMITS.zipBytes);
  const directory = bytes.subarray(-DIRECTORY_BYTES);
  const listed: { read: string; name: string; reason?: string }[] = [];
  const seen = new Set<string>();
  try {
    const unpacked = unzipSync(bytes, {
      filter({ name: read, originalSize, size, compression }) {
        if (--room.entries < 0)
          throw new UserError(`${label} holds more than the limit of ${grouped(LIMITS.zipEntries)} files`);
        const name = nameOf(read, directory);
        if (name.endsWith('/')) return false;
        const reason =
          (seen.has(name) ? 'the zip has an earlier file of this name' : undefined) ??
          refusal(name, Math.max(originalSize, compression ? 0 : size)) ??
          ((compression === 0 && size === originalSize) || compression === 8
            ? undefined
            : 'it has a password, or is packed in an unusual way');
        seen.add(name);
        listed.push({ read, name, reason });
        room.bytes -= reason ? 0 : originalSize;
        if (room.bytes < 0)
          throw new UserError(`${label} unpacks to more than the limit of ${LIMITS.zipBytes / 2 ** 20} MB`);
        return !reason;
      },
    });
    return listed.map(({ read, name, reason }) => ({ name, content: reason ?? unpacked[read] }));
  } catch (error) {
    throw error instanceof UserError
      ? error
      : new UserError(`${label} is damaged, has a password, or is no zip: ${messageOf(error)}`);
  }
}
