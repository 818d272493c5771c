import path from 'node:path';
import { groupBy, present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { companionsOf } from '../build/companions.js';
import { HEADER_NAME } from '../build/headers.js';
import { languageOfName, withoutTxt } from '../build/languages/index.js';
import { codeOnly, SLASH_SYNTAX } from '../build/repair.js';
import { decodeText } from '../build/source.js';
import type { Candidate } from '../problem/candidate.js';
import { readCandidate, withCompanions } from '../problem/candidate.js';
import { isCandidateName } from '../problem/registry.js';
import type { HandedIn, Listing, PassedOver } from './listing.js';
// Which of a class's files are programs, and which are parts of one.

export interface Submission {
  readonly candidate: Candidate;
  /** Its own file first, by their paths in the class's folder. */
  readonly files: readonly string[];
}

export interface Naming {
  /** The start of each name. */
  readonly name?: string;
  readonly language?: string;
}

interface Source extends HandedIn {
  readonly candidate: Candidate;
  /** Whether it has a `main`, or reads standard input. */
  readonly canStart: boolean;
}

const MAIN = /\bmain\s*\(/;
const ENTRY_NAME = /\/(main|__main__|index)\.[^/]+$/i;
const NO_PROGRAM = /\.(test|d)\.ts$|(^|\/)test_[^/]*\.py$/;
const READS_INPUT = /\binput\s*\(|stdin|readFileSync|readline|open\(0/;

const isScript = ({ language }: Candidate): boolean => /^(python|pypy|javascript|typescript)$/.test(language.id);
const isNative = ({ candidate }: Source): boolean => candidate.language.sanitizable === true;

function sourceOf(handedIn: HandedIn, language: string | undefined): Source {
  // In a folder of several languages, --language can only mean which Python.
  const applies = languageOfName(handedIn.name)?.id === 'python' && /^py/i.test(language ?? '');
  const candidate = readCandidate(handedIn.file, applies ? language : undefined);
  const { text } = decodeText(candidate.bytes);
  return {
    ...handedIn,
    candidate,
    canStart: isScript(candidate) ? READS_INPUT.test(text) : MAIN.test(codeOnly(text, SLASH_SYNTAX)),
  };
}

/** A C or C++ file with no `main` belongs to the one file with a `main` in the nearest folder that has any. */
function mainOf(part: Source, sources: readonly Source[]): Source | undefined {
  for (let folder = path.dirname(part.name); folder !== '.'; folder = path.dirname(folder)) {
    const mains = sources.filter((each) => each.canStart && each.name.startsWith(`${folder}/`));
    if (mains.length > 0) return mains.length === 1 && isNative(mains[0]) ? mains[0] : undefined;
  }
  return undefined;
}

function withLinkedParts(sources: readonly Source[]): Source[] {
  const parts = groupBy(
    sources.filter((each) => isNative(each) && !each.canStart),
    (part) => mainOf(part, sources),
  );
  return sources.map((source) => {
    const { candidate } = source;
    const linked = parts.get(source)?.map(({ file }) => file);
    return linked
      ? { ...source, candidate: withCompanions(candidate, companionsOf(source.file, candidate.language, [], linked)) }
      : source;
  });
}

/** Someone's program may happen to have the name of a module that another imports, so only a main script takes one in. */
function programsAmong(sources: readonly Source[]): Source[] {
  const uses = (user: Source, { file }: Source): boolean =>
    user.file !== file && !!user.candidate.companions.sources?.includes(file);
  const mayBePart = (source: Source, user: Source): boolean =>
    !source.canStart || (isScript(source.candidate) && ENTRY_NAME.test(user.name));
  const users = sources.filter(({ candidate }) => candidate.companions.files.size > 0);
  // Of two that use each other, the one that can start is the program.
  const leads = (user: Source, part: Source): boolean =>
    !uses(part, user) || (user.canStart === part.canStart ? user.name < part.name : user.canStart);
  return sources.filter(
    (source) => !users.some((user) => uses(user, source) && mayBePart(source, user) && leads(user, source)),
  );
}

/** Each is named by its path, so that adding the folder again gives the same names. */
function uniqueName(file: string, prefix: string | undefined, taken: Set<string>): string {
  const byPath = [prefix, ...withoutTxt(file).split('/')].filter(Boolean).join('-');
  const usable = path.parse(isCandidateName(byPath) ? byPath : `added-${byPath}`);
  // A file's name has room for 255 bytes, and the names of its findings' files are longer.
  let stem = usable.name;
  while (Buffer.byteLength(stem) > 200) stem = [...stem].slice(0, -1).join('');
  let unique = stem + usable.ext;
  for (let copy = 2; taken.has(unique.toLowerCase()); copy++) unique = `${stem}-${copy}${usable.ext}`;
  taken.add(unique.toLowerCase());
  return unique;
}

export function submissionsOf(
  { files, passedOver: refused }: Listing,
  naming: Naming,
): { submissions: Submission[]; passedOver: PassedOver[] } {
  const passedOver = [...refused];
  const sources = files
    .filter(({ name }) => languageOfName(name) && !NO_PROGRAM.test(name))
    .flatMap((each) => {
      try {
        return [sourceOf(each, naming.language)];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        passedOver.push({ file: each.name, reason: error.message.replace(each.file, 'it') });
        return [];
      }
    });
  const names = new Map(files.map(({ file, name }) => [file, name]));
  const taken = new Set<string>();
  const submissions = programsAmong(withLinkedParts(sources)).map(({ name, file, candidate }) => ({
    candidate: { ...candidate, name: uniqueName(name, naming.name, taken) },
    files: present([file, ...(candidate.companions.sources ?? []), `${file}.json`].map((each) => names.get(each))),
  }));
  const known = new Set([...submissions.flatMap((each) => each.files), ...passedOver.map(({ file }) => file)]);
  for (const { name } of files.filter((each) => !known.has(each.name)))
    passedOver.push({
      file: name,
      reason: HEADER_NAME.test(name) ? 'no program includes it' : 'it is no program, and no part of one',
    });
  return { submissions, passedOver: passedOver.sort((a, b) => a.file.localeCompare(b.file)) };
}
