// The libraries that the user has added. They are kept outside any project, and outside the cache, which is safe to delete.

import path from 'node:path';
import * as z from 'zod';
import { messageOf, UserError } from '../base/errors.js';
import { isFile, isWithin, namesIn, readStored, toJson, writeAtomic } from '../base/files.js';
import { digest, ownFolder } from '../bundle.js';

const VERSION = 1;
const RECORD = 'library.json';
const INDEX = 'index.json';

const librarySchema = z.object({
  version: z.literal(VERSION),
  /** A git URL, or the path of a folder. */
  source: z.string(),
  kind: z.enum(['git', 'folder']),
  /** Where its problems are. */
  folder: z.string(),
  added: z.string(),
  problems: z.number(),
  withSolution: z.number(),
});
const entrySchema = z.object({
  /** It is stored relative to the library's folder. */
  folder: z.string(),
  number: z.string().optional(),
  title: z.string().optional(),
  link: z.string().optional(),
  /** The name of its online judge, in `sites.ts`. */
  site: z.string().optional(),
  /** The fingerprint of each fixed input, with that of its answer or else an empty string. */
  samples: z.record(z.string(), z.string()),
});
const indexSchema = z.object({ version: z.literal(VERSION), entries: z.array(entrySchema) });

export type Library = Omit<z.infer<typeof librarySchema>, 'version'>;
/** What the index knows of one problem. */
export type Entry = z.infer<typeof entrySchema>;

const home = (): string => path.join(ownFolder('data'), 'libraries');

/** The folder of ours that holds a library's record, its index and any clone. */
export const placeOf = (source: string): string => path.join(home(), digest(source).slice(0, 12));

function read<T>(file: string, schema: z.ZodType<T>): T {
  try {
    return readStored(file, schema, VERSION);
  } catch (error) {
    throw new UserError(`${file} cannot be read: ${messageOf(error)}. Delete its folder, and add the library again.`);
  }
}

/** The latest comes first. `onDamage` is told of each library that is left out because it cannot be read. */
export function readLibraries(onDamage: (message: string) => void): Library[] {
  const libraries: Library[] = [];
  for (const file of namesIn(home()).map((name) => path.join(home(), name, RECORD))) {
    try {
      if (!isFile(file)) continue;
      const { version: _, ...library } = read(file, librarySchema);
      libraries.push(library);
    } catch (error) {
      onDamage(messageOf(error));
    }
  }
  return libraries.sort((a, b) => b.added.localeCompare(a.added));
}

/** The entries have absolute folders. Throws `UserError` for an index that cannot be read. */
export const readEntries = ({ source, folder }: Library): Entry[] =>
  read(path.join(placeOf(source), INDEX), indexSchema).entries.map((entry) => ({
    ...entry,
    folder: path.join(folder, entry.folder),
  }));

/** Throws `UserError` if a later release has stored this library. A damaged record may be replaced. */
export function requireReplaceable(source: string): void {
  const file = path.join(placeOf(source), RECORD);
  try {
    readStored(file, z.unknown(), VERSION);
  } catch (error) {
    if (!(error instanceof SyntaxError) && isFile(file))
      throw new UserError(`${file} is left as it is: ${messageOf(error)}`);
  }
}

export function writeLibrary(library: Library, entries: readonly Entry[]): void {
  const place = placeOf(library.source);
  writeAtomic(path.join(place, INDEX), JSON.stringify({ version: VERSION, entries }));
  writeAtomic(path.join(place, RECORD), toJson({ version: VERSION, ...library }));
}

/** The folder of the library that a place is in, if it is in one. Every command asks, so trouble is left to the lookup. */
export function libraryAround(place: string): string | undefined {
  try {
    return readLibraries(() => {}).find(({ folder }) => isWithin(folder, place))?.folder;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
