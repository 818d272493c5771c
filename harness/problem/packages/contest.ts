// The packages in a contest's folder.

import { realpathSync } from 'node:fs';
import path from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { groupBy } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { isFile, isFolder, slashed } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { languageByExtension } from '../../build/languages/index.js';
import { readUserFile } from '../../build/source.js';
import { PACKAGE_FILES } from '../registry.js';
import { readSettings } from '../settings.js';
import { isZippedPackage, packageNameOf } from '../zip/package.js';
import { entriesOf } from './package.js';

const DEEPEST = 4;
const NEVER_SEARCHED = ['node_modules', '__MACOSX', '_run', '_checks'];

export interface ContestProblem {
  /** No other problem of the contest has it. It is a relative path where two have one folder name. */
  readonly name: string;
  /** A folder or a zip. For a problem that the contest lists and does not hold, nothing is there. */
  readonly place: string;
}

export const isPackageFolder = (folder: string): boolean =>
  PACKAGE_FILES.some((name) => isFile(path.join(folder, name))) || isFolder(path.join(folder, 'submissions/accepted'));

/** A zip that cannot be read may be a package, so it is taken, to be refused by name. */
async function isPackageZip(file: string): Promise<boolean> {
  if (!isZippedPackage(file)) return false;
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-native.js');
  try {
    const entries = await new ZipReader(new Uint8ArrayReader(readUserFile(file, LIMITS.zipBytes))).getEntries();
    return entries.some(
      ({ filename }) => PACKAGE_FILES.includes(path.win32.basename(filename)) || /submissions.accepted./.test(filename),
    );
  } catch {
    return true;
  }
}

/** A folder that cannot be read is taken too. `seen` holds real paths, so a link gives no package twice. */
async function packagesAt(place: string, depth: number, seen: Set<string>): Promise<string[]> {
  if (!isFolder(place)) return (await isPackageZip(place)) ? [place] : [];
  if (seen.has(realpathSync(place))) return [];
  seen.add(realpathSync(place));
  if (isPackageFolder(place)) return [place];
  if (depth === DEEPEST) return [];
  const found: string[] = [];
  try {
    for (const name of entriesOf(place).filter((each) => !NEVER_SEARCHED.includes(each)))
      found.push(...(await packagesAt(path.join(place, name), depth + 1, seen)));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [place];
  }
  return found;
}

const problemsYaml = z.array(z.object({ id: z.coerce.string() }));
const contestXml = z.object({
  contest: z.object({ problems: z.object({ problem: z.array(z.object({ index: z.string(), url: z.string() })) }) }),
});

/** Each problem that a folder's own list has, by the names that its package may have. */
function listedIn(folder: string): string[][] {
  const [yaml, xml] = ['problems.yaml', 'contest.xml'].map((name) => path.join(folder, name));
  if (isFile(yaml))
    return readSettings(yaml, (text) => parseYaml(text, { schema: 'failsafe' }) ?? [], problemsYaml).map(({ id }) => [
      id,
    ]);
  if (!isFile(xml)) return [];
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    isArray: (tag) => tag === 'problem',
  });
  const { problem } = readSettings(xml, (text) => parser.parse(text, true), contestXml).contest.problems;
  return problem.map(({ index, url }) => [path.posix.basename(url), index]);
}

function inOrder(folder: string, places: readonly string[], notice: (message: string) => void): string[] {
  let listed: string[][] = [];
  try {
    listed = listedIn(folder);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    notice(`the problems are taken in the order of their names, since the list cannot be read: ${error.message}`);
  }
  const named = (names: readonly string[]): string[] =>
    places.filter((place) =>
      names.some((name) =>
        [packageNameOf(place), path.parse(place).name.replace(/-\d+$/, '')].some(
          (stem) => stem.toLowerCase() === name.toLowerCase(),
        ),
      ),
    );
  const unlisted = places.filter((place) => !listed.some((names) => named(names).includes(place)));
  // A listed problem may be here under another name, so it counts as missing only if every package is accounted for.
  const ordered = listed.flatMap((names) =>
    named(names).length > 0 || unlisted.length > 0 ? named(names) : [path.join(folder, path.basename(names[0]))],
  );
  const rounds = groupBy(unlisted, (place) => path.join(folder, path.relative(folder, place).split(path.sep)[0]));
  const rest = [...rounds].flatMap(([round, own]) => (own.includes(round) ? own : inOrder(round, own, notice)));
  return [...new Set([...ordered, ...rest])];
}

/** Undefined for what is one problem, or holds no package. */
export async function readContest(
  folder: string,
  notice: (message: string) => void,
): Promise<ContestProblem[] | undefined> {
  if (!isFolder(folder) || entriesOf(folder).some((name) => name.startsWith('correct') && languageByExtension(name)))
    return undefined;
  const found = await packagesAt(folder, 0, new Set());
  if (found.length === 0 || found.includes(folder)) return undefined;
  const places = inOrder(folder, found, notice);
  const namesakes = groupBy(places, (place) => packageNameOf(place).toLowerCase());
  return places.map((place) => {
    const hasNamesake = namesakes.get(packageNameOf(place).toLowerCase())?.length !== 1;
    return { name: hasNamesake ? slashed(path.relative(folder, place)) : packageNameOf(place), place };
  });
}
