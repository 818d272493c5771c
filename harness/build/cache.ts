import fs from 'node:fs';
import path from 'node:path';
import { cacheFolder, digest, packagePath } from '../bundle.js';

const DAY_MS = 86_400_000;
const KEPT_DAYS = { builds: 14, parts: 30, modules: 30 };
const RECORD = 'made.json';

const making = new Map<string, Promise<unknown>>();
const drafts = new Set<string>();
process.once('exit', () => {
  for (const draft of drafts) fs.rmSync(draft, { recursive: true, force: true, maxRetries: 3 });
});

/** A hash of the files in one of the harness's folders, for keys that must change when they do. */
export function folderDigest(folder: string): string {
  const files = fs
    .readdirSync(packagePath(folder), { withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.test.ts'));
  return digest(...files.map(({ name }) => fs.readFileSync(packagePath(folder, name))));
}

async function readOrMake<T>(folder: string, make: (draft: string) => Promise<T>): Promise<T> {
  const record = path.join(folder, RECORD);
  if (!fs.existsSync(record)) {
    const draft = fs.mkdtempSync(`${folder}.draft-`);
    drafts.add(draft);
    try {
      fs.writeFileSync(path.join(draft, RECORD), JSON.stringify({ made: await make(draft) }));
      fs.renameSync(draft, folder);
    } catch (error) {
      // Another run may have published the same folder first.
      if (!fs.existsSync(record)) throw error;
    } finally {
      fs.rmSync(draft, { recursive: true, force: true });
      drafts.delete(draft);
    }
  }
  fs.utimesSync(folder, new Date(), new Date());
  return JSON.parse(fs.readFileSync(record, 'utf8')).made;
}

/** A cached folder and the value that `make` returned for it. The folder appears whole or not at all. */
export async function cached<T>(
  shelf: 'builds' | 'parts',
  key: readonly string[],
  make: (draft: string) => Promise<T>,
): Promise<{ folder: string; made: T }> {
  const folder = path.join(cacheFolder(shelf), digest(...key).slice(0, 20));
  if (!making.has(folder)) making.set(folder, readOrMake(folder, make));
  return { folder, made: (await making.get(folder)) as T };
}

/** Once a day, removes what has long been unused, and the drafts of runs that were killed. */
export function pruneCache(): void {
  const stamp = path.join(cacheFolder('builds'), '.pruned');
  const daysOld = (file: string): number =>
    (Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)) / DAY_MS;
  if (daysOld(stamp) < 1) return;
  fs.writeFileSync(stamp, '');
  for (const [shelf, days] of Object.entries(KEPT_DAYS)) {
    for (const name of fs.readdirSync(cacheFolder(shelf))) {
      const entry = path.join(cacheFolder(shelf), name);
      if (daysOld(entry) > (name.includes('.draft-') ? 1 : days)) fs.rmSync(entry, { recursive: true, force: true });
    }
  }
}
