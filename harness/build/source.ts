import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import iconv from 'iconv-lite';
import { codeOf, messageOf, UserError } from '../base/errors.js';
import { readPipe } from '../base/pipes.js';
import { patiently } from '../bundle.js';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission denied',
  EBUSY: 'another program has it open',
};

/** Reads a file that the user named, refusing at once one that is too large. */
export function readUserFile(file: string, mostBytes: number): Buffer {
  try {
    const stats = statSync(file);
    if (stats.isDirectory()) throw new Error('it is a folder');
    if (stats.isCharacterDevice() || stats.isBlockDevice()) throw new Error('it is a device');
    const bytes =
      stats.size > mostBytes ? undefined : stats.isFIFO() ? readPipe(file) : patiently(() => readFileSync(file));
    if (!bytes || bytes.length > mostBytes) throw new Error(`it is larger than the limit of ${mostBytes / 2 ** 20} MB`);
    return bytes;
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${REASONS[codeOf(error) ?? ''] ?? messageOf(error)}`);
  }
}

/** Libraries that guess an encoding go by statistics, and misread a file whose only Korean is a short comment. */
export function encodingOf(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'UTF-16LE';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'UTF-16BE';
  // Without a mark, UTF-16 shows in the zero half of each ASCII character.
  const zeros = [0, 0];
  bytes.subarray(0, 4096).forEach((byte, at) => {
    if (byte === 0) zeros[at % 2]++;
  });
  if (Math.max(...zeros) > Math.min(bytes.length, 4096) / 8) return zeros[1] > zeros[0] ? 'UTF-16LE' : 'UTF-16BE';
  if (isUtf8(bytes)) return 'UTF-8';
  return iconv.decode(bytes, 'CP949').includes('\uFFFD') ? 'Windows-1252' : 'CP949';
}

/** The text of a file as editors save it, with plain line ends. `changes` says what was undone. */
export function decodeText(bytes: Buffer): { text: string; changes: string[] } {
  const encoding = encodingOf(bytes);
  const marked = encoding === 'UTF-8' ? bytes.toString() : iconv.decode(bytes, encoding);
  const changes = [
    encoding !== 'UTF-8' && `read as ${encoding}`,
    marked.startsWith('\uFEFF') && 'dropped the byte-order mark',
    marked.includes('\r') && 'made the line ends LF',
    marked.endsWith('\x1A') && 'dropped the end-of-file mark',
  ];
  const text = marked.replace(/^\uFEFF/, '').replace(/(?<!\r)\r+\n|\r/g, '\n');
  return {
    text: text.endsWith('\x1A') ? text.slice(0, -1) : text,
    changes: changes.filter((change) => change !== false),
  };
}

/** Undoes the spaces that a web page puts into what is copied from it. */
export const plainSpaces = (text: string): string =>
  text.replace(/[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g, ' ').replace(/\u200B|\u200C|\u200D|\u2060|\uFEFF/g, '');

/** An input or answer file. */
export const readData = (file: string, mostBytes: number): string =>
  plainSpaces(decodeText(readUserFile(file, mostBytes)).text);
