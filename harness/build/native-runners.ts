// Keeps a native program warm: a runtime is linked into a copy of it, the executable `warm` in its folder.

import path from 'node:path';
import type { WarmRunner } from '../exec/program.js';
import { system } from '../exec/system/index.js';
import type { NativeKind, NativeRuntime, WarmSetting } from '../exec/system/native-warming.js';
import { folderDigest } from './cache.js';
import type { BuildFolder } from './folder.js';
import { EMPTY_PROGRAM } from './native-parts.js';
import { switchedOff } from './tools.js';

export interface WarmRuntime {
  readonly name: NativeRuntime['name'];
  /** They follow the program's object when `warm` is linked. */
  readonly words: readonly string[];
}

async function buildRuntime(
  buildFolder: BuildFolder,
  cc: readonly string[],
  { name, source, compileFlags, linkFlags, needsStatic }: NativeRuntime,
): Promise<WarmRuntime | undefined> {
  if (needsStatic && switchedOff('static')) return undefined;
  const object = `${name}.o`;
  const key = ['runtime', name, folderDigest(path.dirname(source)), ...compileFlags, ...linkFlags];
  const { folder, made } = await buildFolder.part(key, async (part) => {
    if (!(await part.succeeds([...cc, '-x', 'c', '-O2', '-w', ...compileFlags, '-c', source, '-o', object])))
      return false;
    if (!needsStatic) return true;
    const probe = `probe${system.native.suffix}`;
    part.write('probe.c', EMPTY_PROGRAM);
    const objects = ['-x', 'c', 'probe.c', '-x', 'none', object];
    const links = await part.succeeds([
      ...cc,
      '-static',
      ...objects,
      ...linkFlags,
      '-o',
      probe,
      ...system.native.libraries(''),
    ]);
    part.discard(probe);
    return links;
  });
  return made ? { name, words: [path.join(folder, object), ...linkFlags] } : undefined;
}

/** The best runtime that the C compiler `cc` can build for such a program. It is built once. */
export async function warmRuntimeFor(
  buildFolder: BuildFolder,
  kind: NativeKind,
  cc: readonly string[] = buildFolder.toolchain.command,
): Promise<WarmRuntime | undefined> {
  for (const runtime of system.nativeWarming.runtimes) {
    const built = runtime.serves.includes(kind) && (await buildRuntime(buildFolder, cc, runtime));
    if (built) return built;
  }
  return undefined;
}

/** `linked` is the name of the runtime that the program in `folder` was linked with. */
export const nativeRunners = (folder: string, linked: string, setting: WarmSetting): WarmRunner[] =>
  system.nativeWarming.runners(path.join(folder, `warm${system.native.suffix}`), linked, setting);
