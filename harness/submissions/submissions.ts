// Which of a class's files are programs, and which are parts of one.

import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { groupBy, present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isWithin } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { allowedPath, companionsOf, NO_COMPANIONS } from '../build/companions.js';
import { HEADER_NAME } from '../build/headers.js';
import { languageOf, languageOfName } from '../build/languages/index.js';
import { codeOnly, SLASH_SYNTAX } from '../build/repair.js';
import { decodeText, readUserFile } from '../build/source.js';
import { unlessRefused } from '../inputs/facts/facts.js';
import type { Signature } from '../model/signature.js';
import { type Candidate, functionsOfCandidate, withCompanions } from '../problem/candidate.js';
import type { HandedIn, Listing, PassedOver } from './listing.js';
import { ENTRY_SCRIPT, foldersOf, Owners } from './owners.js';

export interface Submission {
  readonly candidate: Candidate;
  /** Its own file first, by their paths in the class's folder. */
  readonly files: readonly string[];
  /** Its own file's path as the person gave it, if a site has renamed the file. */
  readonly ownPath?: string;
  /** Whether one of its files has a `main` or the problem's function, or reads standard input. */
  readonly canStart: boolean;
  /** Whether the submission may use a file on disk. */
  isOwn(file: string): boolean;
}

/** What is known of the submissions beforehand. */
export interface Expected {
  /** That of --language. */
  readonly language?: string;
  /** The problem's, if its solutions are functions. */
  readonly signature?: Signature;
}

/** Given where all of a listing is one person's. */
export interface OnePerson {
  /** More files that the person's programs may use, and that are no submissions. */
  readonly lent: readonly HandedIn[];
}

interface Source extends HandedIn {
  readonly candidate: Candidate;
  /** Whether it has a `main` or the problem's function, or reads standard input. */
  readonly canStart: boolean;
  /** Whether it could be a solution by itself. A script that only reads the input is not. */
  readonly isWhole: boolean;
  /** An unreadable file that it names. */
  readonly lacks?: HandedIn;
}

const MAIN = /\bmain\s*\(/;
const ENTRY_NAME = /\/(main|__main__|index)\.[^/]+$/i;
/** Tests, and the files that describe a project to its tools. */
const NO_PROGRAM =
  /\.(test|spec|d|config)\.[cm]?[jt]s$|_test\.go$|\.gradle\.kts$|(^|\/)(test_[^/]*\.py|(__init__|setup|conftest)\.py|(module-info|package-info|MavenWrapperDownloader)\.java|build\.rs|CMakeC(XX)?CompilerId\.c(pp)?)$|(^|\/)src\/test\/.*\.(java|kt)$/;
const EMPTY = 'it is empty';
export const NO_PART = 'it is no part of a program that was taken';
const READS_INPUT = /\binput\s*\(|stdin|readFileSync|readline|open\(0/;
/** A line of Python that stands outside every function and class, and does something. */
const PYTHON_ACTION = /^(?!def |class |async def |import |from |sys\.set|[@#\s)]).*(\(|:\s*$)/m;
const PRINTS = /\bprint\s*\(|stdout|console\.log|write(File)?Sync|os\.write/;

export const isSourceName = (name: string): boolean => !!languageOfName(name) && !NO_PROGRAM.test(name);

/** Whether the file was read, and is known to be no program. */
export const isNoSubmission = ({ reason }: PassedOver): boolean => reason === EMPTY || reason === NO_PART;

const isScript = ({ language }: Candidate): boolean => /^(python|pypy|javascript|typescript)$/.test(language.id);
const isNative = ({ candidate }: Source): boolean => candidate.language.sanitizable === true;

/** No sidecar is read, so a submission cannot declare its own verdict or language. */
function sourceOf({ name, file }: HandedIn, { language: declared, signature }: Expected): Source {
  // In a folder of several languages, --language can only mean which Python.
  const applies = languageOfName(name)?.id === 'python' && /^py/i.test(declared ?? '');
  const language = languageOf(name, applies ? declared : undefined);
  const bytes = readUserFile(file, LIMITS.sourceBytes);
  const candidate = withCompanions({ name, file, bytes, language }, NO_COMPANIONS);
  const { text } = decodeText(bytes);
  if (signature && unlessRefused(() => functionsOfCandidate(candidate, signature.name)))
    return { name, file, candidate, canStart: true, isWhole: true };
  const onlyDefines = /^py/.test(language.id) && !PYTHON_ACTION.test(text);
  const canStart = isScript(candidate)
    ? READS_INPUT.test(text) && !onlyDefines
    : MAIN.test(codeOnly(text, SLASH_SYNTAX));
  return { name, file, candidate, canStart, isWhole: canStart && (!isScript(candidate) || PRINTS.test(text)) };
}

/** Whether a file that is no one's may serve everyone. A program is someone's, whatever its name. */
export const isLendable = (file: HandedIn, expected: Expected): boolean =>
  !isSourceName(file.name) || unlessRefused(() => sourceOf(file, expected))?.canStart === false;

const foldersAbove = (name: string): string[] =>
  foldersOf(name).map((_, at, folders) => folders.slice(0, folders.length - at).join('/'));

/** A C or C++ file with no `main` belongs to the one file with a `main` in the nearest folder that has any. */
function mainFinder(sources: readonly Source[]): (part: HandedIn) => Source | undefined {
  const under = groupBy(
    sources
      .filter(({ canStart }) => canStart)
      .flatMap((main) => foldersAbove(main.name).map((folder) => ({ folder, main }))),
    ({ folder }) => folder,
  );
  return ({ name }) => {
    const [nearest] = present(foldersAbove(name).map((folder) => under.get(folder)));
    return nearest?.length === 1 && isNative(nearest[0].main) ? nearest[0].main : undefined;
  };
}

/** Someone's program may happen to have the name of a module that another imports, so only a main script takes one in. */
function programsAmong(sources: readonly Source[]): Source[] {
  const uses = (user: Source, { file }: Source): boolean =>
    user.file !== file && !!user.candidate.companions.sources?.includes(file);
  const mayBePart = (source: Source, user: Source): boolean =>
    !source.canStart || (isScript(source.candidate) && ENTRY_NAME.test(user.name));
  const users = groupBy(
    sources.flatMap((user) => (user.candidate.companions.sources ?? []).map((file) => ({ file, user }))),
    ({ file }) => file,
  );
  // Of two that use each other, the one that can start is the program.
  const leads = (user: Source, part: Source): boolean =>
    !uses(part, user) || (user.canStart === part.canStart ? user.name < part.name : user.canStart);
  return sources.filter(
    (source) =>
      !users.get(source.file)?.some(({ user }) => uses(user, source) && mayBePart(source, user) && leads(user, source)),
  );
}

class Sorter {
  private readonly passedOver: PassedOver[];
  /** The listed files' names, by their places on disk. */
  private readonly names: ReadonlyMap<string, string>;
  private readonly sources: readonly Source[];
  private readonly byName: ReadonlyMap<string, Source>;
  private readonly owners: Owners;
  private readonly mainOf: (part: HandedIn) => Source | undefined;

  constructor(
    private readonly listing: Listing,
    expected: Expected,
    private readonly onePerson?: OnePerson,
  ) {
    this.passedOver = [...listing.passedOver];
    this.names = new Map([...listing.files, ...(onePerson?.lent ?? [])].map(({ file, name }) => [file, name]));
    const isSource = ({ name }: HandedIn): boolean => isSourceName(name);
    this.sources = this.mapOrPassOver(listing.files.filter(isSource), (each) => sourceOf(each, expected));
    this.byName = new Map(this.sources.map((each) => [each.name, each]));
    this.mainOf = mainFinder(this.sources);
    const programs = this.sources.filter(({ name, isWhole }) => isWhole || ENTRY_SCRIPT.test(name));
    const lostPrograms = listing.unreadable.filter((each) => isSource(each) && ENTRY_NAME.test(each.name));
    this.owners = new Owners(new Set([...programs, ...lostPrograms].map(({ name }) => name)));
  }

  sort(): { submissions: Submission[]; passedOver: PassedOver[] } {
    const { sources, passedOver } = this;
    const parts = groupBy(
      sources.filter((each) => isNative(each) && !each.canStart),
      this.mainOf,
    );
    const gathered = this.mapOrPassOver(sources, (source) => this.withOwnFiles(source, parts.get(source) ?? []));
    const submissions = this.mapOrPassOver(programsAmong(gathered), (program) => this.submissionOf(program));
    const known = new Set([...submissions.flatMap((each) => each.files), ...passedOver.map(({ file }) => file)]);
    for (const { name } of this.listing.files.filter((each) => !known.has(each.name)))
      passedOver.push({
        file: name,
        reason: HEADER_NAME.test(name) && !languageOfName(name) ? 'no program that was taken includes it' : NO_PART,
      });
    return { submissions, passedOver: passedOver.sort((a, b) => a.file.localeCompare(b.file)) };
  }

  private mapOrPassOver<From extends HandedIn, To>(all: readonly From[], make: (each: From) => To): To[] {
    return all.flatMap((each) => {
      try {
        return [make(each)];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.passedOver.push({ file: each.name, reason: error.message.replace(each.file, 'it') });
        return [];
      }
    });
  }

  private isOwn(user: HandedIn, file: string): boolean {
    const name = this.names.get(file) ?? (existsSync(file) && this.names.get(realpathSync.native(file)));
    return !!name && (!!this.onePerson || this.owners.mayUse(user.name, name));
  }

  private withOwnFiles(source: Source, parts: readonly Source[]): Source {
    const { file, candidate } = source;
    let lacks: HandedIn | undefined;
    const isOwn = (wanted: string): boolean => {
      if (this.isOwn(source, wanted)) return true;
      lacks ??= this.listing.unreadable.find((each) => isWithin(each.file, wanted));
      return false;
    };
    const linked = parts.map((part) => part.file).filter(isOwn);
    const companions = companionsOf(file, candidate.language, [], linked, isOwn);
    return { ...source, lacks, candidate: withCompanions(candidate, companions) };
  }

  /** An unreadable source that the program does not name, but that may be its `main` or be linked with it. */
  private mayLack(program: Source, files: readonly string[]): HandedIn | undefined {
    const isWhole = files.some((name) => this.byName.get(name)?.isWhole);
    return this.listing.unreadable.find((lost) => {
      const language = languageOfName(lost.name);
      if (language?.sanitizable && this.mainOf(lost)?.file === program.file) return true;
      const isUnderIt = isWithin(path.dirname(lost.name), program.name);
      const isItsEntry = ENTRY_SCRIPT.test(lost.name) && lost.name.includes('/') && isScript(program.candidate);
      const isSameLanguage = language === languageOfName(program.name);
      const isNear = path.dirname(lost.name) === path.dirname(program.name) || (isUnderIt && lost.name.includes('/'));
      return isSameLanguage && isNear && (!isWhole || (isItsEntry && !ENTRY_SCRIPT.test(program.name)));
    });
  }

  /** Throws `UserError` for an empty file, and for a program that would fail only because a file of its own cannot be read. */
  private submissionOf(program: Source): Submission {
    const { candidate } = program;
    if (decodeText(candidate.bytes).text.trim() === '') throw new UserError(EMPTY);
    const files = present([program.file, ...(candidate.companions.sources ?? [])].map((each) => this.names.get(each)));
    const lost = program.lacks ?? this.mayLack(program, files);
    if (lost) throw new UserError(`it cannot be judged without ${lost.name}, which was passed over`);
    const forbidden = [...candidate.companions.files.keys()].find((name) => allowedPath(name) !== name);
    if (forbidden) throw new UserError(`it needs ${forbidden}, and no file can have that name on this system`);
    const canStart = files.some((name) => this.byName.get(name)?.canStart);
    return { candidate, files, canStart, isOwn: (file) => this.isOwn(program, file) };
  }
}

/**
 * Of one person's submissions, those that are no second program: a class or a module that nothing uses. If nothing of
 * theirs can start, the longest source stands for them.
 */
export function sparesAmong(own: readonly Submission[]): Submission[] {
  const spares = own.filter(({ canStart }) => !canStart);
  const byLength = spares.toSorted((a, b) => b.candidate.bytes.length - a.candidate.bytes.length);
  return spares.length < own.length ? spares : byLength.slice(1);
}

/** Each candidate is named by its path, as it was handed in. */
export const submissionsOf = (
  listing: Listing,
  expected: Expected = {},
  onePerson?: OnePerson,
): { submissions: Submission[]; passedOver: PassedOver[] } => new Sorter(listing, expected, onePerson).sort();
