// What JavaScript and TypeScript share.

import { realpathSync } from 'node:fs';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import type { TransformFailure, TransformOptions } from 'esbuild';
import { messageOf } from '../base/errors.js';
import { esbuild } from '../bundle.js';
import { runtimePath } from '../exec/runtimes.js';
import { system } from '../exec/system/index.js';
import type { Step } from '../exec/system/shell.js';
import { type Companions, NO_COMPANIONS, type Reference } from './companions.js';
import type { BuildFolder } from './folder.js';
import { CompileError, CompilerInterrupted, type Language } from './language.js';
import { localFiles, SLASH_SYNTAX } from './repair.js';
import { decodeText } from './source.js';
import { prefixOf } from './tools.js';

/** For a warm runner, since each thread's stack counts against its cap. */
const SMALL_STACK_MB = 63;

export function isCommonJs(text: string): boolean {
  try {
    compileFunction(text.replace(/^#!/, '//'), ['exports', 'require', 'module', '__filename', '__dirname']);
    return true;
  } catch {
    return false;
  }
}

export async function transform(text: string, file: string, options: TransformOptions): Promise<string> {
  try {
    return (await esbuild().transform(text, { sourcefile: file, target: 'node20', platform: 'node', ...options })).code;
  } catch (error) {
    const { errors } = error as TransformFailure;
    // With no list of errors, it is esbuild's own process that has ended.
    if (!errors) throw new CompilerInterrupted('esbuild', messageOf(error));
    throw new CompileError(errors.map(({ location, text }) => `${file}:${location?.line}: error: ${text}`).join('\n'));
  }
}

/** The CommonJS form, which the warm runner needs. A module with a top-level await has none. */
export const asCommonJs = (text: string, file: string, options: TransformOptions = {}): Promise<string | undefined> =>
  transform(text, file, { ...options, format: 'cjs', logOverride: { 'empty-import-meta': 'error' } }).catch((error) =>
    error instanceof CompileError ? undefined : Promise.reject(error),
  );

const modulesNamedIn = (text: string): Reference[] =>
  [...text.matchAll(/(?:require\s*\(|from|import\s*\(?)\s*['"](\.\.?\/.+?)['"]/g)].flatMap(([, name]) =>
    [name, name.replace(/js$/, 'ts'), ...['.js', '.ts', '/index.js', '/index.ts'].map((ending) => name + ending)].map(
      (file): Reference => ({ path: file, from: 'file' }),
    ),
  );

/** Writes the modules beside a program, a TypeScript one under both of the names that may import it. Returns its folder. */
export async function writeModules(buildFolder: BuildFolder, companions: Companions = NO_COMPANIONS): Promise<string> {
  buildFolder.writeCompanions(companions);
  for (const [name, bytes] of [...companions.files].filter(([each]) => each.endsWith('ts'))) {
    const code = await transform(decodeText(bytes).text, name, { loader: 'ts', format: 'cjs' });
    for (const each of [name, name.replace(/ts$/, 'js')]) buildFolder.write(each, code);
  }
  return companions.home;
}

/** How the user runs a script by hand. */
export const nodeStep = (script: string, source: string): Step => ({
  words: ['node', ...system.interpreters.typedNodeFlags(source), script],
});

export const nodeLanguage: Pick<
  Language,
  'install' | 'references' | 'companionName' | 'repairs' | 'crash' | 'allow' | 'find' | 'launch'
> = {
  install: 'it runs on the Node that runs banrye',
  repairs: localFiles(SLASH_SYNTAX, /readFileSync|createReadStream|writeFileSync/, (name) => name.startsWith('write')),
  references: modulesNamedIn,
  companionName: /\.([cm]?[jt]s|json)$/,
  crash: {
    missingModule: /Cannot find (?:module|package) '(.+?)'/,
    what: /^(\w*Error)\b/m,
    line: /main\.[cm]?[jt]s:(\d+)/,
    outOfMemory: /heap out of memory|Array buffer allocation failed|Fatal JavaScript (out of memory|invalid size)/,
  },
  allow: ({ seconds, megabytes }) => ({ seconds: 3 * seconds + 2, megabytes: 2 * megabytes }),
  async find() {
    const node = realpathSync(process.execPath);
    return { command: [node], version: `Node ${process.version}`, roots: [node, path.join(prefixOf(node), 'lib')] };
  },
  launch({ entry, warm, file }, folder, { command }, { megabytes }) {
    const { beforeNodeScript, environment, extraNodeMegabytes } = system.interpreters;
    const node = [...command, `--max-old-space-size=${Math.ceil(megabytes)}`];
    const stackMegabytes = Math.min(SMALL_STACK_MB, megabytes);
    const reuse = [
      ...node,
      ...beforeNodeScript(stackMegabytes),
      runtimePath('warm.cjs'),
      path.join(folder, warm ?? ''),
    ];
    const sourceMaps = entry === file ? [] : ['--enable-source-maps'];
    return {
      command: [...node, ...sourceMaps, ...beforeNodeScript(megabytes), path.join(folder, entry)],
      environment,
      warm: warm ? [{ name: 'reuse', command: reuse, stackMegabytes, dataMegabytes: 2 * megabytes + 1024 }] : [],
      residentMegabytes: 1.5 * megabytes + 64 + extraNodeMegabytes,
    };
  },
};
