// A zipped package is unpacked into the cache. A finding names the zip, so it still replays when the cache is gone.

import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.js';
import { entryAt, isFile, isFolder, renameUnlessTaken, slashed, writing } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { cacheFolder, digest, discard } from '../../bundle.js';
import { stampsOf } from '../../exec/stamps.js';
import { system } from '../../exec/system/index.js';
import { Places } from './places.js';
import { readZip, type ZipEntry } from './zip.js';

const ZIPPED = /\.(zip|kpp)$/i;
/** What a Mac adds. */
const ADDED = /(^|\/)(__MACOSX|\.DS_Store)(\/|$)/;

export const isZippedPackage = (place: string): boolean => ZIPPED.test(place) && isFile(place);

/** The name of the problem in a folder or a zip. Polygon names a zip as in `ferry-12$linux.zip`, with its revision. */
export const packageNameOf = (place: string): string =>
  isFolder(place) ? path.basename(place) : path.basename(place).replace(/(-\d+\$\w+)?\.(zip|kpp)$/i, '');

/** The folders that all the names start with. DOMjudge's zips have none, and the specification's have one. */
function commonFolderOf(names: readonly string[]): string {
  const first = `${names[0]?.split('/')[0]}/`;
  if (names.length === 0 || !names.every((name) => name.startsWith(first))) return '';
  return first + commonFolderOf(names.map((name) => name.slice(first.length)));
}

async function unpackInto(folder: string, zip: string, entries: readonly ZipEntry[]): Promise<void> {
  const common = commonFolderOf(entries.map(({ name }) => name));
  const places = new Places(folder);
  const links: [link: string, target: string][] = [];
  for (const { name, isLink, unpack } of entries) {
    const inside = name.slice(common.length);
    if (name.split('/').includes('..') || path.isAbsolute(inside))
      throw new UserError(`${zip}: the path ${name} leads out of the package`);
    const bytes = await unpack().catch((error) => {
      throw error instanceof UserError ? new UserError(`${zip}: ${name}: ${error.message}`) : error;
    });
    const file = places.of(inside);
    writing(`${zip}: ${name}`, () => {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (!isLink) fs.writeFileSync(file, bytes);
    });
    if (!isLink) continue;
    const target = path.posix.join(path.posix.dirname(inside), bytes.toString());
    if (path.isAbsolute(bytes.toString()) || target.split('/')[0] === '..')
      throw new UserError(`${zip}: the link ${name} leads out of the package`);
    links.push([file, target]);
  }
  // Links come last, so that nothing is written through one.
  for (const [link, target] of links.map(([file, name]) => [file, places.of(name)])) {
    const relative = slashed(path.relative(path.dirname(link), target)) || '.';
    if (!entryAt(link)) writing(link, () => system.files.link(relative, link));
  }
}

/** The folder with a package's files: `place` itself, unless that is a zip. */
export async function unpackedFolder(place: string): Promise<string> {
  if (!isZippedPackage(place)) return place;
  const home = path.join(cacheFolder('builds'), `unpacked-${digest(JSON.stringify(stampsOf([place]))).slice(0, 20)}`);
  if (!isFolder(home)) {
    const { entries } = await readZip(place, place, { entries: LIMITS.zipEntries, bytes: LIMITS.zipBytes });
    const draft = writing(home, () => fs.mkdtempSync(`${home}.draft-`));
    try {
      const own = entries.filter(({ name }) => !ADDED.test(name));
      await unpackInto(path.join(draft, 'package'), place, own);
      writing(home, () => renameUnlessTaken(draft, home));
    } finally {
      discard(draft);
    }
  }
  fs.utimesSync(home, new Date(), new Date());
  return path.join(home, 'package');
}
