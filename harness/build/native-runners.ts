// Keeps a native program warm: a runtime is linked into a copy of it, the executable `warm` in its folder.

import path from 'node:path';
import { remove } from '../base/files.js';
import { packagePath } from '../bundle.js';
import type { WarmRunner } from '../exec/program.js';
import { runtimePath } from '../exec/runtimes.js';
import { system } from '../exec/system/index.js';
import type { NativeKind, NativeRuntime, WarmSetting } from '../exec/system/native-warming.js';
import { folderDigest } from './cache.js';
import type { BuildFolder } from './folder.js';
import { switchedOff } from './tools.js';

export interface WarmRuntime {
  readonly name: NativeRuntime['name'];
  /** They follow the program's object when `warm` is linked. */
  readonly words: readonly string[];
}

/** Every part's key holds the files that lie right in exec/runtimes/, but not those in its folders. */
const digestBeside = (source: string): string =>
  path.dirname(source) === runtimePath() ? '' : folderDigest(path.relative(packagePath(), path.dirname(source)));

async function buildRuntime(
  buildFolder: BuildFolder,
  cc: readonly string[],
  { name, source, compileFlags, linkFlags, needsStatic }: NativeRuntime,
): Promise<WarmRuntime | undefined> {
  if (needsStatic && switchedOff('static')) return undefined;
  const object = `${name}.o`;
  const key = ['runtime', name, digestBeside(source), ...compileFlags, ...linkFlags];
  const { folder, made } = await buildFolder.part(key, async (part) => {
    if (!(await part.succeeds([...cc, '-x', 'c', '-O2', '-w', ...compileFlags, '-c', source, '-o', object])))
      return false;
    if (!needsStatic) return true;
    const probe = `probe${system.native.suffix}`;
    part.write('probe.c', 'int main(void) { return 0; }\n');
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
    remove(path.join(part.folder, probe));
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
