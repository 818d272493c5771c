// An edit of a file as its author saved it, in whatever encoding and with whatever line ends.

import { createTwoFilesPatch, OMIT_HEADERS } from 'diff';
import iconv from 'iconv-lite';
import { encodingOf } from '../build/source.js';
import type { LineEdit } from './edit.js';
export function editedBytes(bytes: Buffer, { line, after }: Pick<LineEdit, 'line' | 'after'>): Buffer {
  const encoding = encodingOf(bytes);
  const parts = iconv.decode(bytes, encoding, { stripBOM: false }).split(/(\r*\n|\r)/);
  const at = 2 * (line - 1);
  const mark = /^\uFEFF/.exec(parts[at])?.[0] ?? '';
  return iconv.encode(
    parts.with(at, mark + after.replaceAll('\n', parts[at + 1] ?? parts[1] ?? '\n')).join(''),
    encoding,
  );
}

/** What `git apply` takes, in the folder from which `name` leads to the file. Latin-1 carries any byte through. */
export function patchOf(name: string, before: Buffer, after: Buffer): Buffer {
  const hunks = createTwoFilesPatch('', '', before.toString('latin1'), after.toString('latin1'), '', '', {
    context: 3,
    headerOptions: OMIT_HEADERS,
  });
  const header = (side: string): string =>
    /["\\\p{Cc}]/u.test(name) ? JSON.stringify(side + name) : `${side}${name}\t`;
  return Buffer.concat([Buffer.from(`--- ${header('a/')}\n+++ ${header('b/')}\n`), Buffer.from(hunks, 'latin1')]);
}
