// TypeScript runs with no build step: an entry is bundled into the user's cache on first use, and again
// whenever a file it was made from changes. This file is JavaScript because it runs before any of that.
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { isMainThread } from 'node:worker_threads';
import { disk } from './exec/system/early.js';

export { disk };
export const { patiently } = disk;

const root = process.env.BANRYE_BUNDLED_ROOT ?? fileURLToPath(new URL('..', import.meta.url));
const requireHere = createRequire(path.join(root, 'package.json'));

/** @type {(...parts: string[]) => string} */
export const packagePath = (...parts) => path.join(root, ...parts);

/** @type {(...parts: (string | Uint8Array)[]) => string} */
export function digest(...parts) {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part).update('\0');
  return hash.digest('hex');
}

/** @type {(kind: import('./exec/system/disk.js').OwnFolder) => string} */
export function ownFolder(kind) {
  const named = process.env[`XDG_${kind.toUpperCase()}_HOME`];
  return named ? path.resolve(named, 'banrye') : disk.usualFolder(kind);
}

/** A folder of the cache. With no writable home folder, the cache lives among the temporary files.
 * @type {(name: string) => string} */
export function cacheFolder(name) {
  try {
    const folder = path.resolve(process.env.BANRYE_CACHE || ownFolder('cache'), name);
    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(folder, fs.constants.W_OK);
    return folder;
  } catch {
    const fallback = path.join(disk.privateFolder('banrye-cache'), name);
    fs.mkdirSync(fallback, { recursive: true, mode: 0o700 });
    return fallback;
  }
}

/** @type {() => typeof import('esbuild')} */
export const esbuild = () => requireHere('esbuild');

/** @type {() => typeof import('koffi')} */
export const koffi = () => requireHere('koffi');

/** @type {(file: string) => string} */
function stamp(file) {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return `${stats?.ctimeMs}:${stats?.size}`;
}

const DISCARD_SECONDS = 0.5;

/** Removes a draft or a temporary folder. One that another program holds is left, since that harms nothing.
 * @type {(place: string) => void} */
export function discard(place) {
  try {
    patiently(() => disk.remove(place), DISCARD_SECONDS);
  } catch (error) {
    if (!disk.mayBeLocked(error)) throw error;
  }
}

/** The file is whole, old or new, at every moment. write-file-atomic is not used: it takes a short write for a
 * whole one, so a full disk would cut the file.
 * @type {(file: string, content: string | Uint8Array) => void} */
export function publish(file, content) {
  const draft = path.join(path.dirname(file), `.draft-${randomUUID()}`);
  try {
    fs.writeFileSync(draft, content, { flush: true });
    patiently(() => fs.renameSync(draft, file));
  } catch (error) {
    discard(draft);
    throw error;
  }
}

/** @typedef {{ file: string, code: Uint8Array }} Bundle */
/** @typedef {'esm' | 'cjs'} Format */

/** A bundle is named for its content, so damage shows.
 * @type {(code: Uint8Array, format: Format) => string} */
const bundleName = (code, format) => `${digest(code).slice(0, 20)}.${format === 'esm' ? 'mjs' : 'cjs'}`;

/** @type {(manifest: string, format: Format) => Bundle | undefined} */
function currentBundle(manifest, format) {
  try {
    const { output, inputs } = JSON.parse(fs.readFileSync(manifest, 'utf8'));
    if (Object.entries(inputs).some(([file, seen]) => stamp(file) !== seen)) return undefined;
    const code = fs.readFileSync(output);
    return path.basename(output) === bundleName(code, format) ? { file: output, code } : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(entry: string, format: Format, sourceMap?: boolean) => Promise<Bundle>} */
async function cachedBundle(entry, format, sourceMap = false) {
  const folder = cacheFolder('modules');
  const manifest = path.join(folder, `${digest(root, entry, format).slice(0, 20)}.json`);
  const cached = currentBundle(manifest, format);
  if (cached) return cached;

  const { outputFiles, metafile } = await esbuild().build({
    entryPoints: [entry],
    absWorkingDir: root,
    outdir: folder,
    bundle: true,
    write: false,
    metafile: true,
    logLevel: 'silent',
    platform: 'node',
    format,
    target: 'node20',
    tsconfigRaw: {},
    sourcemap: sourceMap ? 'inline' : false,
    sourceRoot: `${pathToFileURL(folder).href}/`,
    sourcesContent: false,
    alias: { banrye: packagePath('harness/api.ts') },
    nodePaths: requireHere.resolve.paths('fast-check') ?? [],
    define: { 'process.env.BANRYE_BUNDLED_ROOT': JSON.stringify(root) },
    banner: {
      js:
        format === 'esm'
          ? `const require = (await import('node:module')).createRequire(${JSON.stringify(entry)});`
          : '',
    },
  });
  const code = outputFiles[0].contents;
  const output = path.join(folder, bundleName(code, format));
  const files = [packagePath('harness/bundle.js'), ...Object.keys(metafile.inputs).map((f) => path.resolve(root, f))];
  // The cache may have been deleted meanwhile.
  fs.mkdirSync(folder, { recursive: true });
  publish(output, code);
  publish(manifest, JSON.stringify({ output, inputs: Object.fromEntries(files.map((file) => [file, stamp(file)])) }));
  return { file: output, code };
}

/** A temporary folder that is removed when this process ends. Its name tells a later run whose it was.
 * @type {() => string} */
export function temporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), `banrye-run-${process.pid}-`)));
  process.once('exit', () => discard(folder));
  return folder;
}

/** @type {string | undefined} */
let copies;

/** Returns the path of a self-contained ES module made from `entry`. It is this process's own copy, since a worker
 * may load it hours later, when the cache is gone.
 * @type {(entry: string, options?: { sourceMap?: boolean }) => Promise<string>} */
export async function bundle(entry, { sourceMap = false } = {}) {
  const { file, code } = await cachedBundle(entry, 'esm', sourceMap);
  // A worker's copy would be removed when the worker ends.
  if (!isMainThread) return file;
  try {
    copies ??= temporaryFolder();
    const copy = path.join(copies, path.basename(file));
    if (fs.statSync(copy, { throwIfNoEntry: false })?.size !== code.length) fs.writeFileSync(copy, code);
    return copy;
  } catch {
    // There is no room for a copy.
    return file;
  }
}

/** @type {(entry: string) => Promise<Record<string, unknown>>} */
export const importSource = async (entry) => importFile((await cachedBundle(entry, 'esm')).file);

/** A script cannot import, so its copy of this file takes the function from the copy that started it. */
const IMPORT = Symbol.for('banrye.import');
const shared = /** @type {{ [IMPORT]?: (file: string) => Promise<Record<string, unknown>> }} */ (globalThis);
shared[IMPORT] ??= (file) => import(pathToFileURL(file).href);

/** @type {(file: string) => Promise<Record<string, unknown>>} */
export const importFile = shared[IMPORT];

/** An entry of the harness as a script, since Node keeps the compiled code of a script and not that of a module.
 * @type {(entry: string) => Promise<Bundle>} */
export const scriptOf = (entry) => cachedBundle(entry, 'cjs');

const DIGEST_LENGTH = 64;

/** V8 does not check compiled code for damage, so the file begins with a digest of the rest.
 * @type {(file: string) => Buffer | undefined} */
function readCompiled(file) {
  try {
    const stored = fs.readFileSync(file);
    const compiled = stored.subarray(DIGEST_LENGTH);
    return stored.toString('latin1', 0, DIGEST_LENGTH) === digest(compiled) ? compiled : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(bundle: Bundle) => void} */
export function runScript({ file, code }) {
  const compiledFile = `${file}.${process.version}-${process.arch}`;
  const cachedData = readCompiled(compiledFile);
  const source = `(function (require, module) { 'use strict'; ${Buffer.from(code.buffer, code.byteOffset, code.length)}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  script.runInThisContext()(requireHere, {});
  if (cachedData && !script.cachedDataRejected) return;
  try {
    // A function is compiled when it is first called, so there is more to keep after the run than before it.
    const compiled = script.createCachedData();
    publish(compiledFile, Buffer.concat([Buffer.from(digest(compiled)), compiled]));
  } catch {
    // The next run compiles it again.
  }
}
