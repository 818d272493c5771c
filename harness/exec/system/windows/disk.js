// Many releases of Node 22 to 24 crash in `rmSync` and `cpSync`, or do nothing, if a path on Windows is not ASCII.
// So folders are walked here.
import fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';

/** A virus scanner or an indexer opens each new file. A file that is removed meanwhile stays in its folder until then. */
const LOCK_CODES = ['EPERM', 'EBUSY', 'EACCES', 'ENOTEMPTY'];
const PATIENT_SECONDS = 4;
const LONGEST_PAUSE_MS = 100;

/** @type {(error: unknown) => string} */
const codeOf = (error) => /** @type {NodeJS.ErrnoException | undefined} */ (error)?.code ?? '';

/** @type {(error: unknown) => boolean} */
const mayBeLocked = (error) => LOCK_CODES.includes(codeOf(error));

/** @type {<T>(act: () => T, seconds?: number) => T} */
function patiently(act, seconds = PATIENT_SECONDS) {
  const end = performance.now() + 1000 * seconds;
  for (let pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      return act();
    } catch (error) {
      if (!mayBeLocked(error) || performance.now() > end) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}

/** @type {(place: string) => void} */
function remove(place) {
  try {
    if (!fs.lstatSync(place).isDirectory()) return fs.unlinkSync(place);
    for (const name of fs.readdirSync(place)) remove(path.join(place, name));
    fs.rmdirSync(place);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

/** Links are always followed, since few users may make one.
 * @type {import('../disk.js').Disk['copy']} */
function copy(from, to, how = {}) {
  if (how.filter?.(from) === false) return;
  const isFolder = fs.statSync(from).isDirectory();
  fs.mkdirSync(isFolder ? to : path.dirname(to), { recursive: true });
  if (isFolder) for (const name of fs.readdirSync(from)) copy(path.join(from, name), path.join(to, name), how);
  else patiently(() => fs.copyFileSync(from, to));
}

/** @type {import('../disk.js').Disk} */
export const windowsDisk = {
  usualFolder: (kind) =>
    path.join(process.env.LOCALAPPDATA || path.join(homedir(), 'AppData', 'Local'), 'banrye', kind),
  // Each user has a temporary folder of their own.
  privateFolder(name) {
    const folder = path.join(tmpdir(), name);
    fs.mkdirSync(folder, { recursive: true });
    return folder;
  },
  mayBeLocked,
  patiently,
  remove,
  copy,
};
