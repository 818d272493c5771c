// The counting copy of a C or C++ program: the compiler adds a call to each basic block, and runtimes/counting/counting.c counts them.

import path from 'node:path';
import { runtimePath } from '../../exec/runtimes.js';
import { hidingNames, runBinutil, symbolOf } from '../binutils.js';
import type { BuildFolder } from '../folder.js';
import { objectOf, type Target } from '../native-parts.js';
import { LINES_FILE, writeLines } from './native-lines.js';

/** A frame pointer tells which line called a library's function. Old binutils misread clang's DWARF 5. */
export const COUNTING_FLAGS: readonly string[] = [
  '-O2',
  '-gdwarf-4',
  '-g1',
  '-fsanitize-coverage=trace-pc',
  '-fno-omit-frame-pointer',
  '-U_FORTIFY_SOURCE',
  `-I${runtimePath('counting', 'include')}`,
];

/** The runtime counts the first ones by their bytes, and reports before the last three end the program. */
const REDIRECTED = [
  ...['memcpy', 'memmove', 'memset', 'memchr', 'memcmp', 'bcmp'],
  ...['strlen', 'strcpy', 'stpcpy', 'strncpy', 'strcat', 'strncat', 'strchr', 'strstr', 'strcmp', 'strncmp'],
  ...['_exit', '_Exit', 'quick_exit'],
];

export const countingSettings = (folder: string): Record<string, string> => ({
  BANRYE_LINES: path.join(folder, LINES_FILE),
});

/** Links `main.o` as `warm`, which also runs fresh. Without binutils it counts only its basic blocks, and names no line. */
export async function linkCounting(
  buildFolder: BuildFolder,
  file: string,
  target: Target,
  linkWith: (...objects: string[]) => string[],
): Promise<void> {
  const redirects = REDIRECTED.flatMap((name) => [
    '--redefine-sym',
    `${symbolOf(name, target)}=${symbolOf(`banrye_${name}`, target)}`,
  ]);
  const [runtime] = await Promise.all([
    objectOf(buildFolder, runtimePath('counting', 'counting.c'), target),
    runBinutil(buildFolder, [...hidingNames(target), ...redirects, 'main.o']),
  ]);
  await buildFolder.run(linkWith(runtime));
  await writeLines(buildFolder, file);
}
