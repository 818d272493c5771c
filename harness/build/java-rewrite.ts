// Java's copies need the type of every expression, so a program that uses javac's own tree writes them.

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { runtimePath } from '../exec/runtimes.js';
import { system } from '../exec/system/index.js';
import { folderDigest } from './cache.js';
import type { BuildFolder } from './folder.js';
import { JVM_COMPILER_LIMITS, javacOf, jvmRuntimePath, QUICK_JVM, releaseOf } from './jvm.js';
import { type BuildOptions, CompileError } from './language.js';

const FIRST_RELEASE = 17;
const ADDED = { wide: 'BanryeWide.java', reporting: 'BanryeReporting.java', counting: 'BanryeCounting.java' };

/** The text of a copy of `file`. Throws `CompileError` if there is none. */
export async function rewriteJava(
  file: string,
  copy: NonNullable<BuildOptions['rewrite']>,
  buildFolder: BuildFolder,
): Promise<string> {
  const { toolchain } = buildFolder;
  if (releaseOf(toolchain) < FIRST_RELEASE) throw new CompileError(`A copy needs JDK ${FIRST_RELEASE}.`);
  const sources = readdirSync(runtimePath('copies')).map((name) => jvmRuntimePath('copies', name));
  const { folder } = await buildFolder.part(
    ['java-copies', folderDigest('harness/exec/runtimes/copies')],
    async (part) => {
      await part.run([...javacOf(toolchain), '-XDstringConcat=inline', '-d', '.', ...sources], JVM_COMPILER_LIMITS);
      return true;
    },
  );
  const words = [copy, file, jvmRuntimePath('copies', ADDED[copy]), 'copy.txt'];
  await buildFolder.run(
    [...toolchain.command, ...QUICK_JVM, '-Xss64m', '-cp', system.interpreters.jvm.pathOf(folder), 'Copy', ...words],
    JVM_COMPILER_LIMITS,
  );
  return readFileSync(path.join(buildFolder.folder, 'copy.txt'), 'utf8');
}
