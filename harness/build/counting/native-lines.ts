// The table that gives a counting copy the line of each of its calls. It has 16 bits for every four bytes of the
// binary, which is the length of the shortest call. Inlined code of a library has the line that called it.

import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { writing } from '../../base/files.js';
import { system } from '../../exec/system/index.js';
import { runBinutil } from '../binutils.js';
import type { BuildFolder } from '../folder.js';

export const LINES_FILE = 'lines';
const STRIDE = 4;
const LAST_LINE = 0xffff;
/** A name with a dot is that of a section. Only ELF gives sizes. */
const FUNCTION = /^([\da-f]+) (?:([\da-f]{8,}) )?[TtWw] ([^.].*)/gm;
/** What runtimes/counting/ counts addresses from. */
const START = /^([\da-f]+) .*\b_?(?:__executable_start|mainCRTStartup)$/m;

/** Reads `main.o` and the binary `warm`. `file` is the program's own source. */
export async function writeLines(buildFolder: BuildFolder, file: string): Promise<void> {
  const binary = `warm${system.native.suffix}`;
  const [own = '', linked = ''] = await Promise.all(
    ['main.o', binary].map((object) => runBinutil(buildFolder, ['nm', '-Sn', object])),
  );
  const start = Number.parseInt(START.exec(linked)?.[1] ?? '', 16);
  if (Number.isNaN(start)) return;
  const names = new Set([...own.matchAll(FUNCTION)].map(([, , , name]) => name));
  const functions = [...linked.matchAll(FUNCTION)];
  const addresses = new Set<number>();
  for (const [rank, [, address, size, name]] of functions.entries()) {
    if (!names.has(name)) continue;
    const from = Number.parseInt(address, 16);
    const to = size ? from + Number.parseInt(size, 16) : Number.parseInt(functions[rank + 1]?.[1] ?? address, 16);
    for (let at = Math.ceil(from / STRIDE) * STRIDE; at < to; at += STRIDE) if (at >= start) addresses.add(at);
  }
  if (addresses.size === 0) return;
  const inOrder = [...addresses].sort((a, b) => a - b);
  const list = path.join(buildFolder.folder, 'addresses');
  writing(list, () => writeFileSync(list, inOrder.map((address) => `${address.toString(16)}\n`).join('')));
  // Each address is followed by its frames, the innermost first.
  const printed = await runBinutil(buildFolder, ['addr2line', '-a', '-i', '-s', '-e', binary, '@addresses']);
  const frames = printed?.split(/^0x.*/m).slice(1) ?? [];
  buildFolder.discard('addresses');
  if (frames.length !== inOrder.length) return;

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
