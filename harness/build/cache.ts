// The cache may be deleted or damaged at any moment. So things are made in the run's scratch folder, what is taken
// from the cache is verified first, and a run uses its own copy.
import fs from 'node:fs';
import path from 'node:path';
import { remove, rename, typedEntriesIn, writing } from '../base/files.js';
import { cacheFolder, digest, discard, packagePath } from '../bundle.js';
import type { Host } from '../exec/program.js';
import { changedFile, type Stamps, stampsOf } from '../exec/stamps.js';
import { CompileError } from './language.js';

const DAY_MS = 86_400_000;
const KEPT_DAYS = { builds: 14, parts: 30, modules: 30 };
const MANIFEST = 'made.json';
/** A larger file, such as a precompiled header, takes too long to hash or to copy on each run. */
const LARGE_BYTES = 16 * 2 ** 20;
/** How much one run copies before it turns to hard links. The temporary folder may be held in memory. */
const MOST_COPIED_BYTES = 256 * 2 ** 20;

type Section = 'builds' | 'parts';

/** What `make` returns. A result that is not `cacheable` serves this run only. */
interface Made<T> {
  readonly made: T;
  readonly cacheable: boolean;
}

/** A folder that this run can use. Its name is the same in every run. */
export interface Artifact<T> extends Made<T> {
  readonly folder: string;
  /** The folder that it was made in, which debug information names. */
  readonly builtIn: string;
  readonly stamps: Stamps;
}

interface Manifest<T> {
  readonly made: T;
  readonly builtIn: string;
  /** Each file's fingerprint, by its path in the folder. */
  readonly files: Readonly<Record<string, string>>;
}

const artifacts = new Map<string, Promise<Artifact<unknown>>>();
let copiedBytes = 0;

const folderDigests = new Map<string, string>();

/** A hash of the files in one of the harness's folders, for keys that must change when they do. They are read once. */
export function folderDigest(folder: string): string {
  const place = path.resolve(packagePath(), folder);
  const known = folderDigests.get(place);
  if (known) return known;
  const files = typedEntriesIn(place).filter((entry) => entry.isFile() && !entry.name.endsWith('.test.ts'));
  const hash = digest(...files.map(({ name }) => fs.readFileSync(path.join(place, name))));
  folderDigests.set(place, hash);
  return hash;
}

const filesUnder = (folder: string): string[] =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => fs.lstatSync(path.join(folder, name)).isFile());

const isExecutable = (file: string): boolean => (fs.statSync(file).mode & fs.constants.S_IXUSR) !== 0;

function fingerprint(file: string): string {
  const { size, mtimeMs } = fs.statSync(file);
  return `${isExecutable(file)}:${size}:${size > LARGE_BYTES ? mtimeMs : digest(fs.readFileSync(file))}`;
}

/** The manifest of a cached folder, if it and every file that it lists are as they were stored. */
function verified<T>(stored: string): Manifest<T> | undefined {
  try {
    const { checksum, ...manifest } = JSON.parse(fs.readFileSync(path.join(stored, MANIFEST), 'utf8'));
    const isIntact =
      checksum === digest(JSON.stringify(manifest)) &&
      Object.entries(manifest.files).every(([name, seen]) => fingerprint(path.join(stored, name)) === seen);
    return isIntact ? manifest : undefined;
  } catch {
    return undefined;
  }
}

function copyFiles(names: readonly string[], from: string, to: string, copy = fs.copyFileSync): void {
  for (const name of names) {
    fs.mkdirSync(path.dirname(path.join(to, name)), { recursive: true });
    copy(path.join(from, name), path.join(to, name));
  }
}

/** The folder appears whole or not at all. A cache that takes nothing costs time, and no more. */
function store(builtIn: string, made: unknown, stored: string): void {
  let draft: string | undefined;
  try {
    const names = filesUnder(builtIn);
    fs.mkdirSync(path.dirname(stored), { recursive: true });
    const copy = fs.mkdtempSync(`${stored}.draft-`);
    draft = copy;
    copyFiles(names, builtIn, copy);
    const files = Object.fromEntries(names.map((name) => [name, fingerprint(path.join(copy, name))]));
    const manifest: Manifest<unknown> = { made, builtIn, files };
    const checksum = digest(JSON.stringify(manifest));
    fs.writeFileSync(path.join(copy, MANIFEST), JSON.stringify({ checksum, ...manifest }));
    // Another run may have stored the same folder meanwhile.
    if (verified(stored)) return;
    remove(stored);
    rename(copy, stored);
  } catch {
    // The run goes on with the folder that it made.
  } finally {
    if (draft) discard(draft);
  }
}

function copyOrLink(from: fs.PathLike, to: fs.PathLike): void {
  const { size } = fs.statSync(from);
  if (size > LARGE_BYTES || copiedBytes + size > MOST_COPIED_BYTES) {
    fs.linkSync(from, to);
  } else {
    fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
    copiedBytes += size;
  }
}

/** Throws if a program among the files may not be started there, as on a file system mounted `noexec`. */
function stampsIn(folder: string, names: readonly string[]): Stamps {
  const files = names.map((name) => path.join(folder, name));
  for (const file of files.filter(isExecutable)) fs.accessSync(file, fs.constants.X_OK);
  return stampsOf(files);
}

/** Takes an intact folder from the cache. Where `own` cannot hold it, it is used where it lies. */
function restore<T>(stored: string, own: string): Artifact<T> | undefined {
  const manifest = verified<T>(stored);
  if (!manifest) return undefined;
  const { made, builtIn } = manifest;
  const names = Object.keys(manifest.files);
  for (const folder of [own, stored]) {
    try {
      fs.utimesSync(stored, new Date(), new Date());
      if (folder === own) copyFiles(names, stored, own, copyOrLink);
      return { made, cacheable: true, folder, builtIn, stamps: stampsIn(folder, names) };
    } catch {
      remove(own);
    }
  }
  return undefined;
}

async function restoreOrMake<T>(
  stored: string,
  own: string,
  make: (draft: string) => Promise<Made<T>>,
): Promise<Artifact<T>> {
  remove(own);
  const restored = restore<T>(stored, own);
  if (restored) return restored;
  const builtIn = writing(own, () => {
    fs.mkdirSync(path.dirname(own), { recursive: true });
    return fs.mkdtempSync(`${own}.draft-`);
  });
  try {
    const { made, cacheable } = await make(builtIn);
    if (cacheable) store(builtIn, made, stored);
    return (
      restore<T>(stored, own) ??
      writing(own, () => {
        rename(builtIn, own);
        return { made, cacheable, folder: own, builtIn, stamps: stampsIn(own, filesUnder(own)) };
      })
    );
  } finally {
    discard(builtIn);
  }
}

/** The folder that `make` fills for this key, and the value that it returns. */
export async function cached<T>(
  host: Host,
  section: Section,
  key: readonly string[],
  make: (draft: string) => Promise<Made<T>>,
): Promise<Artifact<T>> {
  const name = digest(...key).slice(0, 20);
  const own = path.join(host.scratch, section, name);
  const earlier = artifacts.get(own);
  const isUsable = await earlier?.then(
    ({ stamps }) => changedFile(stamps) === undefined,
    // Only a fault of the source will come again.
    (error) => error instanceof CompileError,
  );
  if (!isUsable && artifacts.get(own) === earlier)
    artifacts.set(own, restoreOrMake(path.join(cacheFolder(section), name), own, make));
  return artifacts.get(own) as Promise<Artifact<T>>;
}

/** Once a day, removes what has long been unused, and the drafts of runs that were killed. */
export function pruneCache(): void {
  const stamp = path.join(cacheFolder('builds'), '.pruned');
  const daysOld = (file: string): number =>
    (Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)) / DAY_MS;
  try {
    if (daysOld(stamp) < 1) return;
    fs.writeFileSync(stamp, '');
    for (const [section, days] of Object.entries(KEPT_DAYS)) {
      for (const name of fs.readdirSync(cacheFolder(section))) {
        const entry = path.join(cacheFolder(section), name);
        if (daysOld(entry) > (name.includes('.draft-') ? 1 : days)) remove(entry);
      }
    }
  } catch {
    // The cache is being deleted, or its disk is full. Neither is a reason to give up the run.
  }
}
