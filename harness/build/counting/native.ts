// The counting copy of a C or C++ program: the compiler adds a call to each basic block, and runtimes/counting/counting.c counts them.

import path from 'node:path';
import { runtimePath } from '../../exec/runtimes.js';
import { folderDigest } from '../cache.js';
import type { BuildFolder } from '../folder.js';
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
/** It also hides the program's globals, since one named `read` would take the place of the function that the runtime calls. */
const REDIRECT = `objcopy -w -L '!main' -L '[a-z]*' ${REDIRECTED.map((name) => `--redefine-sym ${name}=banrye_${name}`).join(' ')} main.o || exit 1`;

export const countingSettings = (folder: string): Record<string, string> => ({
  BANRYE_LINES: path.join(folder, LINES_FILE),
});

/** Links `main.o` as `warm`, which also runs fresh. Without binutils it counts only its basic blocks, and names no line. */
export async function linkCounting(
  buildFolder: BuildFolder,
  file: string,
  linkWith: (...objects: string[]) => string[],
): Promise<void> {
  const [runtime] = await Promise.all([
    buildFolder.part(['counting', folderDigest('harness/exec/runtimes/counting')], async (part) => {
      const source = runtimePath('counting', 'counting.c');
      await part.run([...part.toolchain.command, '-x', 'c', '-O2', '-w', '-c', source, '-o', 'counting.o']);
      return true;
    }),
    buildFolder.succeeds(['/bin/sh', '-c', REDIRECT]),
  ]);
  await buildFolder.run(linkWith(path.join(runtime.folder, 'counting.o')));
  await writeLines(buildFolder, file);
}
