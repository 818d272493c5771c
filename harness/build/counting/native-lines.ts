// The table that gives a counting copy the line of each of its calls. It has 16 bits for every four bytes of the
// binary, which is the length of the shortest call. Inlined code of a library has the line that called it.

import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writing } from '../../base/files.js';
import type { BuildFolder } from '../folder.js';

export const LINES_FILE = 'lines';
const STRIDE = 4;
const LAST_LINE = 0xffff;
const FUNCTION = /^([\da-f]+) ([\da-f]+) [TtWw] (.+)/gm;

/** What a shell command prints, or nothing if it fails. */
async function printedBy(command: string, buildFolder: BuildFolder): Promise<string> {
  const file = path.join(buildFolder.folder, 'printed');
  const isDone = await buildFolder.succeeds(['/bin/sh', '-c', `(${command}) > printed || exit 1`]);
  const printed = isDone ? readFileSync(file, 'latin1') : '';
  rmSync(file, { force: true });
  return printed;
}

/** Reads `main.o` and the binary `warm`. `file` is the program's own source. */
export async function writeLines(buildFolder: BuildFolder, file: string): Promise<void> {
  const [own, linked = ''] = (await printedBy('nm -S main.o && echo --- && nm -Sp warm', buildFolder)).split('---\n');
  const start = Number.parseInt(/^([\da-f]+) .*\b__executable_start$/m.exec(linked)?.[1] ?? '', 16);
  if (Number.isNaN(start)) return;
  const names = new Set([...own.matchAll(FUNCTION)].map(([, , , name]) => name));
  const addresses = new Set<number>();
  for (const [, address, size, name] of linked.matchAll(FUNCTION)) {
    if (!names.has(name)) continue;
    const [from, bytes] = [address, size].map((hex) => Number.parseInt(hex, 16));
    for (let at = Math.ceil(from / STRIDE) * STRIDE; at < from + bytes; at += STRIDE) addresses.add(at);
  }
  const inOrder = [...addresses].sort((a, b) => a - b);
  const list = path.join(buildFolder.folder, 'addresses');
  writing(list, () => writeFileSync(list, inOrder.map((address) => `${address.toString(16)}\n`).join('')));
  // Each address is followed by its frames, the innermost first.
  const frames = (await printedBy('addr2line -a -i -s -e warm < addresses', buildFolder)).split(/^0x.*/m).slice(1);
  rmSync(list);
  if (frames.length === 0) return;

  const table = new Uint16Array((inOrder[inOrder.length - 1] - start) / STRIDE + 1);
  const ownFrame = new RegExp(`^${file}:(\\d+)`, 'm');
  for (const [at, address] of inOrder.entries()) {
    const line = Math.min(Number(ownFrame.exec(frames[at])?.[1] ?? 0), LAST_LINE);
    table[(address - start) / STRIDE] = line;
    table[0] = Math.max(table[0], line);
  }
  const kept = path.join(buildFolder.folder, LINES_FILE);
  writing(kept, () => writeFileSync(kept, table));
}
