// A problem folder as testcase.ac lays it out, with samples as `oj` writes them.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { UserError } from '../base/errors.js';
import { typedEntriesIn } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { keptFolderOf } from '../build/companions.js';
import { languageByExtension } from '../build/languages/index.js';
import { decodeText, readData, readUserFile } from '../build/source.js';
import { sameTokens } from '../judge/checker.js';
import type { Rules, Sample } from '../model/problem.js';
import { readSettings } from './settings.js';

const USES_TESTLIB = /^\s*#\s*include\s*[<"]testlib\.h[>"]/m;

/** What an editor, a patch or a download leaves beside a file. */
const BACKUP =
  /~$|^#.*#$|\.(bak|backup|orig)(\.|$)|\.(old|rej|save|tmp|sw[a-p]|part|crdownload)(\.\d+)?$|:Zone\.Identifier$/i;
/** Answers and archives, which may be named after an input. */
const NOT_INPUT = /\.(out|ans)(\.(?!in(\.|$))|$)|\.(zip|gz|bz2|xz|zst|7z|tar)$/i;
const METADATA = /^metadata\.ya?ml$/i;
/** Settings in a form that is not read, such as `metadata.json` or Notepad's `metadata.yaml.txt`. */
const OTHER_METADATA = /^metadata(\.(json|toml|txt|ya?ml))*$/i;
/** Languages of contests that banrye does not run. */
const OTHER_SOURCE = /\.(cs|rb|pas|swift|php|d|hs|scala|sh|pl|lua)$/i;

/** A hidden file or a backup, which is no part of a problem whatever the rest of its name says. */
export const isStrayFile = (name: string): boolean => name.startsWith('.') || BACKUP.test(name);

const metadataSchema = z.looseObject({
  title: z.coerce.string().optional(),
  timeLimitMs: z.number().nonnegative().optional(),
  memoryLimitMb: z.number().nonnegative().optional(),
  isSpecialJudge: z.boolean().optional(),
  isInteractive: z.boolean().optional(),
  outputOnly: z.boolean().optional(),
  codes: z.record(z.string(), z.string()).nullish(),
});

export interface Layout {
  readonly metadata: z.infer<typeof metadataSchema>;
  /** Right solutions, those that are quickest to run first. */
  readonly solutions: string[];
  readonly generators: string[];
  readonly singles: string[];
  readonly validator?: string;
  readonly checker?: string;
  readonly interactor?: string;
  readonly samples: Sample[];
}

export const byName = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

const filesIn = (folder: string): string[] =>
  existsSync(folder)
    ? typedEntriesIn(folder)
        .filter((entry) => !entry.isDirectory() && !isStrayFile(entry.name))
        .map(({ name }) => name)
        .sort(byName)
    : [];

/** The fixed inputs in a folder and in its `test`, each with its answer where there is one. */
export function readSamples(folder: string): Sample[] {
  const isInput = (name: string): boolean =>
    (/\.in(\.|$)/.test(name) || name.startsWith('testcase')) && !NOT_INPUT.test(name) && !languageByExtension(name);
  const samples = [folder, path.join(folder, 'test')].flatMap((place) =>
    filesIn(place)
      .filter(isInput)
      .map((name): Sample => {
        const answers = ['.out', '.ans'].map((ending) => path.join(place, name.replace(/\.in(?=\.|$)/, ending)));
        const answer = answers.find((file) => existsSync(file)) ?? answers[0];
        const input = readData(path.join(place, name), LIMITS.inputBytes);
        const hasAnswer = path.basename(answer) !== name && existsSync(answer);
        return { name, input, output: hasAnswer ? readData(answer, LIMITS.outputBytes) : undefined };
      }),
  );
  return samples.sort((a, b) => a.input.length - b.input.length);
}

/** Other keys are allowed, but one of ours in another spelling would lose its setting in silence. */
function refuseMisspeltKeys(metadata: object, context: z.RefinementCtx): void {
  const bare = (key: string): string => key.replace(/[-_ ]/g, '').toLowerCase();
  for (const key of Object.keys(metadata)) {
    const meant = Object.keys(metadataSchema.shape).find((ours) => bare(ours) === bare(key));
    if (meant && !(meant in metadata)) context.addIssue(`${key} must be spelt ${meant}`);
  }
}

export function readMetadata(folder: string, names: readonly string[]): Layout['metadata'] {
  const [name, second] = names.filter((each) => METADATA.test(each));
  if (second) throw new UserError(`${folder} has both ${name} and ${second}. Keep one of them.`);
  if (!name) {
    const unread = names.find((each) => OTHER_METADATA.test(each));
    if (unread) throw new UserError(`${path.join(folder, unread)} is not read: the settings belong in metadata.yaml`);
    return {};
  }
  return readSettings(path.join(folder, name), parseYaml, metadataSchema.superRefine(refuseMisspeltKeys));
}

/** To pass over a checker would get right programs accused, so one that cannot be run is refused. */
function programFor(
  role: 'checker' | 'validator' | 'interactor',
  folder: string,
  names: readonly string[],
): string | undefined {
  // `checker.cpp` goes before `checker.2.cpp`.
  const named = names
    .filter((name) => name.toLowerCase().startsWith(`${role}.`))
    .sort((a, b) => a.split('.').length - b.split('.').length);
  const found = named.find((name) => languageByExtension(name));
  const unread = named.find((name) => OTHER_SOURCE.test(name));
  if (!found && unread && role !== 'validator')
    throw new UserError(`${path.join(folder, unread)} is in a language that banrye does not run`);
  return found && path.join(folder, found);
}

/** The user's samples come first. One that the folder has too is run once, with the folder's answer if it has one. */
function withOwnSamples(samples: readonly Sample[], own: readonly Sample[]): Sample[] {
  const twinOf = ({ input }: Sample): Sample | undefined => samples.find((each) => sameTokens(each.input, input));
  const twins = own.map(twinOf);
  return [
    ...own.map((sample, at) => ({ ...sample, output: twins[at]?.output ?? sample.output })),
    ...samples.filter((sample) => !twins.includes(sample)),
  ];
}

/** The command line's `rules` may give what the folder lacks. */
export function readLayout(folder: string, rules: Rules & { ownSamples?: readonly Sample[] } = {}): Layout {
  const names = filesIn(folder);
  const programs = (prefix: string): string[] =>
    names.filter((name) => name.startsWith(prefix) && languageByExtension(name)).map((name) => path.join(folder, name));
  const isNative = (file: string): number => Number(languageByExtension(file)?.sanitizable === true);
  const solutions = programs('correct').sort((a, b) => isNative(b) - isNative(a));
  if (solutions.length === 0) {
    const unread = names.find((name) => name.startsWith('correct'));
    const why = unread ? `${unread} is in a language that banrye does not run` : 'it needs a file named correct_*';
    throw new UserError(`${folder} has no right solution: ${why}`);
  }
  const metadata = readMetadata(folder, names);
  const checker = programFor('checker', folder, names);
  const interactor = programFor('interactor', folder, names);
  // The user's samples of an interactive problem are dialogues, and no inputs.
  const own = interactor ? [] : (rules.ownSamples ?? []);
  const samples = metadata.outputOnly
    ? [{ name: 'the empty input', input: '' }]
    : withOwnSamples(readSamples(folder), own);
  const [generators, singles] = [programs('generator'), programs('singlegen')];
  if (generators.length + singles.length + samples.length === 0) {
    throw new UserError(`${folder} has no inputs: it needs a generator_*, a singlegen_* or a *.in file`);
  }
  if (metadata.isInteractive && !interactor && !rules.interactor)
    throw new UserError(`${folder} is interactive (isInteractive) but has no interactor. Give one with --interactor.`);
  if (
    metadata.isSpecialJudge &&
    !checker &&
    !interactor &&
    (rules.checker ?? rules.interactor ?? rules.tolerance) === undefined
  ) {
    throw new UserError(
      `${folder} allows several answers (isSpecialJudge) but has no checker.cpp, so a right program could be accused`,
    );
  }
  return {
    metadata,
    solutions,
    generators,
    singles,
    validator: programFor('validator', folder, names),
    checker,
    interactor,
    samples,
  };
}

/** For a program that includes testlib.h, the header's folder: one of `include`, or one at or above its own. */
export function testlibFor(file: string, include: readonly string[]): string | undefined {
  if (!USES_TESTLIB.test(decodeText(readUserFile(file, LIMITS.sourceBytes)).text)) return undefined;
  const places = [...include, keptFolderOf(file)];
  for (let folder = path.dirname(file), last = ''; folder !== last; last = folder, folder = path.dirname(folder)) {
    places.push(...['', 'testlib', 'third_party/testlib'].map((inside) => path.join(folder, inside)));
  }
  const found = places.find((place) => existsSync(path.join(place, 'testlib.h')));
  if (found) return found;
  throw new UserError(
    `${file} needs testlib.h, which is not in or above its folder. Give its folder with --include DIR.`,
  );
}
