// On Windows a program's file says how large its stack is, and most compilers ask for 1 or 2 MB.

import { readFileSync, writeFileSync } from 'node:fs';

/** Where the start of a file says that its PE header is. */
const HEADER_POINTER = 0x3c;
const HEADER = { signature: 'PE\0\0', magic: 24, stackReserve: 96, end: 104 };
/** By the magic numbers of 32 and 64 bits. Every thread reserves so many addresses, and a 32-bit program has 2 GB. */
const STACK_BYTES: Partial<Record<number, number>> = { 267: 2 ** 27, 523: 2 ** 30 };

/** A file that is no Windows program is left as it is. */
export function enlargeStack(file: string): void {
  const bytes = readFileSync(file);
  const isProgram = bytes.length >= HEADER_POINTER + 4 && bytes.toString('latin1', 0, 2) === 'MZ';
  const header = bytes.subarray(isProgram ? bytes.readUInt32LE(HEADER_POINTER) : bytes.length);
  if (header.length < HEADER.end || header.toString('latin1', 0, 4) !== HEADER.signature) return;
  const wanted = STACK_BYTES[header.readUInt16LE(HEADER.magic)];
  if (!wanted || header.readUInt32LE(HEADER.stackReserve) >= wanted) return;
  header.writeUInt32LE(wanted, HEADER.stackReserve);
  writeFileSync(file, bytes);
}
