// The headers and modules that a source needs from beside it. They are copied into its build, so the sandbox
// opens nothing else of their folder.

import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFolder, isWithin, slashed } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { system } from '../exec/system/index.js';
import type { Language } from './language.js';
import { decodeText, readUserFile } from './source.js';

const MOST = { files: 400, bytes: 16 * 2 ** 20 };
/** The source stands in as many folders of this name as its paths climb with `..`. */
const LEVEL = '_';

/** A file that a source may need. One that does not exist is passed over. */
export interface Reference {
  readonly path: string;
  /** Where the path starts: at the file that names it, at the source or a library, or at a library only. */
  readonly from: 'file' | 'home' | 'library';
  /** What the file's real name must match, in place of the language's rule. */
  readonly codeName?: RegExp;
}

export interface Companions {
  /** By their paths in a folder of their own. */
  readonly files: ReadonlyMap<string, Buffer>;
  /** Where the source would stand in that folder. */
  readonly home: string;
  /** The files that they were read from. */
  readonly sources?: readonly string[];
  /** The C or C++ sources among them that nothing includes, by their paths from the source. They are built with it. */
  readonly linked?: readonly string[];
}

export const NO_COMPANIONS: Companions = { files: new Map(), home: '.' };

export class TooManyCompanions extends UserError {}

/** Where the companions of a checked-in or saved source are kept. The name hides it from the registry. */
export const keptFolderOf = (file: string): string => path.join(path.dirname(file), `_${path.basename(file)}.files`);

/** The files of that folder, by their paths from the source's own. Git would lose an empty home. */
export function keptFiles(file: string, { files, home }: Companions): [string, Buffer][] {
  const all = [...files, ...(home === '.' ? [] : [[path.join(home, '.keep'), Buffer.alloc(0)] as const])];
  return all.map(([name, bytes]) => [path.join(path.basename(keptFolderOf(file)), name), bytes]);
}

/** The companions by the names under which traces and pages show them: their paths, with no `..` before them. */
export const modulesOf = ({ files }: Companions = NO_COMPANIONS): Map<string, Buffer> =>
  new Map([...files].map(([name, bytes]) => [slashed(name).replace(new RegExp(`^(${LEVEL}/)+`), ''), bytes]));

/** Where a submission's file lies once it is unpacked. That is `name`, unless the system forbids a part of it. */
export const allowedPath = (name: string): string =>
  name
    .split(path.sep)
    .map((part) => (part === '.' || part === '..' ? part : system.files.allowedName(part)))
    .join(path.sep);

const isFile = (file: string): boolean => existsSync(file) && statSync(file).isFile();
const isInside = (folder: string, file: string): boolean => isWithin(realpathSync(folder), realpathSync(file));

function keptHomeOf(file: string): string | undefined {
  let home = keptFolderOf(file);
  if (!isFolder(home)) return undefined;
  while (isFolder(path.join(home, LEVEL))) home = path.join(home, LEVEL);
  return home;
}

function padded(found: ReadonlyMap<string, Buffer>): Companions {
  const levels = Math.max(0, ...[...found.keys()].map((name) => name.split(path.sep).lastIndexOf('..') + 1));
  const home = path.join('.', ...Array<string>(levels).fill(LEVEL));
  return { home, files: new Map([...found].map(([name, bytes]) => [path.join(home, name), bytes])) };
}

const nativeSourcesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(c|cc|cpp|cxx)$/i.test(name))
    .sort()
    .map((name) => path.join(folder, name));

/**
 * With `libraries`, what it needs from those folders is gathered too. `parts` are sources to be built with it.
 * `isOwn` says which of the files around a submission are its own.
 */
export function companionsOf(
  source: string,
  { references, companionName, sanitizable }: Language,
  libraries: readonly string[] = [],
  parts: readonly string[] = [],
  isOwn?: (file: string) => boolean,
): Companions {
  if (!references) return NO_COMPANIONS;
  // A submission could hand in a folder with the name of the kept one.
  const kept = isOwn ? undefined : keptHomeOf(source);
  const home = kept ?? path.dirname(source);
  const searched = [...(kept ? [kept] : []), ...libraries];
  // A contestant's file must not be able to name a key or a password, and have the compiler quote it.
  const isAllowed = (file: string, codeName = companionName): boolean =>
    (codeName ? codeName.test(realpathSync(file)) : isInside(home, file)) ||
    searched.some((library) => isInside(library, file));
  // A source with kept companions was copied here, so the files around it are someone else's.
  const isInReach = (file: string): boolean =>
    libraries.some((library) => isWithin(library, file)) ||
    (kept ? isWithin(keptFolderOf(source), file) : (isOwn?.(file) ?? true));
  const found = new Map<string, Buffer>();
  const sources: string[] = [];
  let size = 0;
  const follow = (bytes: Buffer, root: string, file: string): void => {
    for (const reference of references(decodeText(bytes).text, file).filter((each) => !path.isAbsolute(each.path))) {
      const name = path.join(reference.from === 'file' ? path.dirname(file) : '.', reference.path);
      const roots = { file: [root], home: [home, ...libraries], library: searched }[reference.from];
      const stored = isOwn ? allowedPath(name) : name;
      const holder = roots
        .filter((each) => isInReach(path.join(each, stored)))
        .find((each) => isFile(path.join(each, stored)) && isAllowed(path.join(each, stored), reference.codeName));
      if (!holder || found.has(name) || ((reference.codeName ?? companionName) && path.join(holder, stored) === source))
        continue;
      const content = readUserFile(path.join(holder, stored), MOST.bytes);
      found.set(name, content);
      sources.push(path.join(holder, stored));
      size += content.length;
      if (found.size > MOST.files || size > MOST.bytes)
        throw new TooManyCompanions(
          `${source} needs more than ${MOST.files} other files, or ${MOST.bytes / 2 ** 20} MB of them`,
        );
      follow(content, holder, name);
    }
  };
  follow(readUserFile(source, LIMITS.sourceBytes), home, path.basename(source));
  const linked: string[] = [];
  for (const part of kept && sanitizable ? nativeSourcesUnder(keptFolderOf(source)) : parts) {
    const name = path.relative(home, part);
    if (found.has(name)) continue;
    const content = readUserFile(part, LIMITS.sourceBytes);
    found.set(name, content);
    sources.push(part);
    linked.push(slashed(name));
    follow(content, home, name);
  }
  // Sources that were written to be compiled apart may each include a header that has no guard.
  for (const [name, bytes] of linked.length > 0 && !kept ? found : [])
    if (/\.h(h|pp|xx)?$/i.test(name)) found.set(name, Buffer.from(`${decodeText(bytes).text}\n#pragma once\n`));
  return { ...padded(found), sources, linked };
}

/** The name under which a source is built: the usual one, unless a companion has it. */
export const entryName = (usual: string, { files, home }: Companions = NO_COMPANIONS): string =>
  files.has(path.join(home, usual)) ? `_${usual}` : usual;
