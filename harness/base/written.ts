// The record of the files that banrye has written among the user's own. It is not kept beside them, where it would
// go to a judge with a folder of tests, nor in the cache, which is safe to delete.

import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { cacheFolder, digest, ownFolder, patiently } from '../bundle.js';
import { writeAtomic, writing } from './files.js';

const VERSION = 1;
/** A write is noted before its rename, so after a kill the version before the last may be the one on disk. */
const KEPT_VERSIONS = 2;
const lineSchema = z.object({ version: z.literal(VERSION), name: z.string(), digest: z.string() });

/** For one folder: the digests of each name's contents, the latest last. */
type Versions = Map<string, string[]>;

const records = new Map<string, Versions>();
let stateFolder: string | undefined;

function findStateFolder(): string {
  const folder = path.join(ownFolder('state'), 'written');
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(folder, fs.constants.W_OK);
    return folder;
  } catch {
    return cacheFolder('written');
  }
}

/** Each folder has a log of its own. Shards that write into one folder can all append to it. */
function logOf(file: string): string {
  stateFolder ??= findStateFolder();
  return path.join(stateFolder, `${digest(fs.realpathSync(path.dirname(file))).slice(0, 32)}.jsonl`);
}

/** The line break comes first, so that a line which a kill cut short does not spoil the next. */
const lineOf = (name: string, content: string): string =>
  `\n${JSON.stringify({ version: VERSION, name, digest: content })}`;

function parseLine(line: string): z.infer<typeof lineSchema> | undefined {
  try {
    return lineSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function addVersion(versions: Versions, name: string, content: string): void {
  versions.set(name, [...(versions.get(name) ?? []), content].slice(-KEPT_VERSIONS));
}

function readLog(log: string): Versions {
  const known = records.get(log);
  if (known) return known;
  const versions: Versions = new Map();
  const lines = fs.existsSync(log) ? fs.readFileSync(log, 'utf8').split('\n') : [];
  for (const line of lines.map(parseLine)) if (line) addVersion(versions, line.name, line.digest);
  const isMostlyOutdated = lines.length > 1000 + 2 * KEPT_VERSIONS * versions.size;
  if (isMostlyOutdated)
    writeAtomic(log, [...versions].flatMap(([name, all]) => all.map((content) => lineOf(name, content))).join(''));
  records.set(log, versions);
  return versions;
}

/** The digests of what banrye last wrote to a file. The file's folder must exist. */
export const writtenVersionsOf = (file: string): readonly string[] =>
  readLog(logOf(file)).get(path.basename(file)) ?? [];

export function noteWritten(file: string, contentDigest: string): void {
  const [log, name] = [logOf(file), path.basename(file)];
  const versions = readLog(log);
  if (versions.get(name)?.at(-1) === contentDigest) return;
  writing(log, () => patiently(() => fs.appendFileSync(log, lineOf(name, contentDigest))));
  addVersion(versions, name, contentDigest);
}
