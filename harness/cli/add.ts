import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFolder, toJson, writeAtomic } from '../base/files.js';
import { companionsOf, keptFiles, keptFolderOf, TooManyCompanions } from '../build/companions.js';
import { languageByExtension } from '../build/languages/index.js';
import { newRun } from '../engine/run.js';
import { isReference } from '../model/result.js';
import type { Verdict } from '../model/verdict.js';
import { type Candidate, readCandidate } from '../problem/candidate.js';
import { isCandidateName, type Sidecar } from '../problem/registry.js';
import { CHECK_SECONDS } from './check.js';
import type { CommandResult, Invocation } from './invocation.js';
import { randomSeed, requestOf, type SearchOptions } from './options.js';
import { resultOfMany, resultOfOne, search } from './search.js';

export interface AddOptions extends SearchOptions {
  name?: string;
  language?: string;
  command?: string;
  expect?: Verdict;
  force?: boolean;
}

const PASSED_OVER = /^(\.|node_modules$|__MACOSX$|__pycache__$)/;

function solutionsIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !PASSED_OVER.test(name));
  return entries
    .sort((a, b) => a.name.localeCompare(b.name))
    .flatMap((entry) => {
      const file = path.join(folder, entry.name);
      return entry.isDirectory()
        ? solutionsIn(file)
        : languageByExtension(file) && !/\.(test|d)\.ts$/.test(file)
          ? [file]
          : [];
    });
}

/** Each file is named by its path, so that adding the folder again gives the same names. */
function fromFolder(folder: string, { name, language }: AddOptions): Candidate[] {
  const files = solutionsIn(folder);
  if (files.length === 0) throw new UserError(`${folder} holds no file in a language that banrye runs`);
  const taken = new Set<string>();
  return files.map((file) => {
    const byPath = [name, ...path.relative(folder, file).split(path.sep)].filter(Boolean).join('-');
    const usable = path.parse(isCandidateName(byPath) ? byPath : `added-${byPath}`);
    let unique = usable.base;
    for (let copy = 2; taken.has(unique.toLowerCase()); copy++) unique = `${usable.name}-${copy}${usable.ext}`;
    taken.add(unique.toLowerCase());
    // In a folder of several languages, --language can only mean which Python.
    const applies = languageByExtension(file)?.id === 'python' && /^py/i.test(language ?? '');
    return { ...readCandidate(file, applies ? language : undefined), name: unique };
  });
}

function fromFile(file: string, options: AddOptions): Candidate {
  const candidate = readCandidate(file, options.language);
  const { name = candidate.name } = options;
  const hasExtension = name === candidate.name || path.extname(name).toLowerCase() === path.extname(file).toLowerCase();
  const withExtension = hasExtension ? name : name + path.extname(file);
  const named = /\.txt$/i.test(withExtension)
    ? withExtension.replace(/\.txt$/i, candidate.language.extensions[0] ?? '.py')
    : withExtension;
  if (name === '' || /[/\\\0]/.test(named) || !isCandidateName(named)) {
    throw new UserError(
      `${named} cannot name a candidate: it must be a plain name that is not "reference" and does not start with _ or a dot. Give another with --name.`,
    );
  }
  return { ...candidate, name: named };
}

/** What it takes from the folders of --include is kept too, so that `fuzz` needs no flag. */
function withLibraries({ include, progress }: Invocation, candidate: Candidate): Candidate {
  try {
    return { ...candidate, companions: companionsOf(candidate.file, candidate.language, include) };
  } catch (error) {
    if (!(error instanceof TooManyCompanions)) throw error;
    progress.notice(`${error.message}, so its libraries are not kept. Give --include to later commands too.`);
    return candidate;
  }
}

function checkIn(candidate: Candidate, file: string, expect: Verdict | undefined): Candidate {
  const { language, bytes } = candidate;
  const sidecar: Sidecar = {
    expect: expect ?? candidate.expect,
    language: language === languageByExtension(file) ? undefined : language.id,
  };
  rmSync(keptFolderOf(file), { recursive: true, force: true });
  for (const [name, content] of keptFiles(file, candidate.companions))
    writeAtomic(path.join(path.dirname(file), name), content);
  writeAtomic(file, bytes);
  if (sidecar.expect || sidecar.language) writeAtomic(`${file}.json`, toJson(sidecar));
  else rmSync(`${file}.json`, { force: true });
  return readCandidate(file);
}

export async function add(
  invocation: Invocation,
  problem: string,
  given: string,
  options: AddOptions,
): Promise<CommandResult> {
  const { project, terminal } = invocation;
  project.filesOf(problem);
  const source = invocation.resolve(given);
  const isMany = isFolder(source);
  if (isMany && options.command !== undefined) throw new UserError('--command is for one file, and not for a folder');
  const incoming = isMany
    ? fromFolder(source, options)
    : [fromFile(source, { ...options, language: invocation.languageOf(source, options) })];
  const placeOf = ({ name }: Candidate): string => path.join(project.solversFolder(problem), name);
  const isThere = (candidate: Candidate): boolean => existsSync(placeOf(candidate)) && !options.force;
  // A class's folder grows, so its files that are checked in already are no clash.
  const clashes = incoming.filter(
    (candidate) => isThere(candidate) && !(isMany && readFileSync(placeOf(candidate)).equals(candidate.bytes)),
  );
  if (clashes.length > 0) {
    const places = clashes.map((candidate) => terminal.path(placeOf(candidate))).join(', ');
    throw new UserError(
      `${places} already exists, so nothing was added. Give another --name, or --force to replace it.`,
    );
  }
  const changed = new Set(incoming.filter((candidate) => !isThere(candidate)).map(({ name }) => name));
  const candidates = incoming.map((candidate) => {
    if (isThere(candidate)) return readCandidate(placeOf(candidate));
    const checkedIn = checkIn(withLibraries(invocation, candidate), placeOf(candidate), options.expect);
    invocation.say(`Added ${terminal.path(checkedIn.file)}`);
    return checkedIn;
  });

  const seconds = Math.max(CHECK_SECONDS, (2 * candidates.length) / options.jobs);
  const run = newRun(options.seed ?? randomSeed(), requestOf(options, seconds));
  const selection = {
    origin: { kind: 'registered', name: problem } as const,
    candidates,
    changed: changed.size < candidates.length ? changed : undefined,
    withReference: false,
  };
  const ran = await search(invocation, options, [selection], { run, loose: false, firstOnly: true });
  if (!isMany) return resultOfOne(invocation, ran);
  return resultOfMany(invocation, {
    ...ran,
    results: ran.results.filter((result) => !isReference(result) || result.unexpected),
  });
}
