// What is found out or built once for each C or C++ compiler.

import path from 'node:path';
import { system } from '../exec/system/index.js';
import type { CompilerFacts } from '../exec/system/native.js';
import { folderDigest } from './cache.js';
import type { BuildFolder } from './folder.js';
import { gccMajorOf } from './native-compiler.js';
import { switchedOff } from './tools.js';

export const EMPTY_PROGRAM = 'int main(void) { return 0; }\n';

export interface Target extends CompilerFacts {
  /** What every build on this system is compiled with. */
  readonly flags: readonly string[];
}

function compiles(part: BuildFolder, name: string, text: string, flags: readonly string[] = []): Promise<boolean> {
  part.write(`${name}.c`, text);
  return part.succeeds([...part.toolchain.command, ...flags, '-x', 'c', '-c', `${name}.c`, '-o', `${name}.o`]);
}

/** A system with no flags to try has the compilers of a judge. */
export async function targetOf(buildFolder: BuildFolder): Promise<Target> {
  const { triedFlags } = system.native;
  const probe = async (part: BuildFolder): Promise<{ pointerBits: number; taken: readonly string[] }> => {
    const isNarrow = 'char narrow[sizeof(void *) == 4 ? 1 : -1];\n';
    const firstTaken = async (flags: readonly string[], at: number): Promise<string[]> => {
      for (const flag of flags) if (await compiles(part, `flags${at}`, EMPTY_PROGRAM, [flag])) return [flag];
      return [];
    };
    const [narrow, taken] = await Promise.all([
      compiles(part, 'bits', isNarrow),
      Promise.all(triedFlags.map(firstTaken)),
    ]);
    return { pointerBits: narrow ? 32 : 64, taken: taken.flat() };
  };
  const { pointerBits, taken } =
    triedFlags.length > 0
      ? (await buildFolder.part(['target', ...triedFlags.flat()], probe)).made
      : { pointerBits: 64, taken: [] };
  const facts = { gccMajor: gccMajorOf(buildFolder.toolchain), pointerBits };
  return { ...facts, flags: [...system.native.compileFlags(facts), ...taken] };
}

/** Whether this compiler can link statically, and the system's own flags if it takes them. */
export async function linkingFor(
  buildFolder: BuildFolder,
  target: Target,
): Promise<{ isStatic: boolean; flags: readonly string[] }> {
  const flags = system.native.linkFlags(target);
  const { made } = await buildFolder.part(['link', String(switchedOff('static')), ...flags], async (part) => {
    const output = `probe${system.native.suffix}`;
    const link = (...words: readonly string[]): Promise<boolean> =>
      part.succeeds([...part.toolchain.command, 'probe.o', ...words, '-o', output, ...system.native.libraries('')]);
    await compiles(part, 'probe', EMPTY_PROGRAM);
    const isStatic = !switchedOff('static') && (await link('-static'));
    const takesFlags = flags.length > 0 && (await link(...flags));
    part.discard(output);
    return { isStatic, flags: takesFlags ? flags : [] };
  });
  return made;
}

/** The object of one of our C files. */
export async function objectOf(buildFolder: BuildFolder, source: string, { flags }: Target): Promise<string> {
  const object = `${path.parse(source).name}.o`;
  const key = [object, folderDigest(path.dirname(source)), ...flags];
  const { folder } = await buildFolder.part(key, async (part) => {
    await part.run([
      ...part.toolchain.command,
      ...flags,
      '-x',
      'c',
      '-std=gnu11',
      '-O2',
      '-w',
      '-c',
      source,
      '-o',
      object,
    ]);
    return true;
  });
  return path.join(folder, object);
}
