// Some programs, such as java.exe, take their arguments in the system's code page, and lose every other letter.

import { UserError } from '../../../base/errors.js';
import { kernel } from './api.js';

const WideCharToMultiByte = kernel<[page: 0, 0, text: string, length: -1, bytes: Buffer, room: number, null, null]>(
  'int WideCharToMultiByte(uint32_t, uint32_t, str16, int, void *, int, void *, void *)',
);
const MultiByteToWideChar = kernel<[page: 0, 0, bytes: Buffer, length: -1, text: Buffer, room: number]>(
  'int MultiByteToWideChar(uint32_t, uint32_t, void *, int, void *, int)',
);
const GetShortPathNameW = kernel<[path: string, short: Buffer, room: number]>(
  'uint32_t GetShortPathNameW(str16, void *, uint32_t)',
);

const MOST_LETTERS = 2 ** 15;

function fitsCodePage(text: string): boolean {
  const [bytes, back] = [Buffer.alloc(4 * text.length + 1), Buffer.alloc(2 * text.length + 2)];
  WideCharToMultiByte(0, 0, text, -1, bytes, bytes.length, null, null);
  MultiByteToWideChar(0, 0, bytes, -1, back, text.length + 1);
  return back.toString('utf16le') === `${text}\0`;
}

/** The path of a folder that exists, or else its short name, which Windows makes of letters that it has. */
export function pathInCodePage(folder: string): string {
  if (fitsCodePage(folder)) return folder;
  const letters = Buffer.alloc(2 * MOST_LETTERS);
  const short = letters.toString('utf16le', 0, 2 * GetShortPathNameW(folder, letters, MOST_LETTERS));
  if (short && fitsCodePage(short)) return short;
  throw new UserError(
    `Java cannot open ${folder}, since Windows is not set to the language of that name. Keep banrye, TEMP and BANRYE_CACHE in folders with English names.`,
  );
}
