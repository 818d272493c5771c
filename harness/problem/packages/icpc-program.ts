// A program of an ICPC package: a file, or a folder of sources, or a folder with `build` and `run` scripts.

import path from 'node:path';
import { groupBy, leastBy } from '../../base/collections.js';
import { isFile, isFolder } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { HEADER_NAME } from '../../build/headers.js';
import { commandOf } from '../../build/languages/command.js';
import { LANGUAGES, languageByExtension } from '../../build/languages/index.js';
import { HASH_SYNTAX } from '../../build/repair.js';
import { readUserFile } from '../../build/source.js';
import { system } from '../../exec/system/index.js';
import type { PackageContents, PackageProgram } from './contents.js';
import { type Constants, filledBytes } from './icpc-constants.js';
import { followed } from './icpc-links.js';
import { filesUnder, python2Program, stagedFolder } from './package.js';

/** The specification's names for languages, where they differ from ours. */
const LANGUAGE_IDS: Record<string, string> = {
  python3: 'python',
  python3numpy: 'python',
  cppgmp: 'cpp',
  cgmp: 'c',
  javaalgs4: 'java',
};
const EXTENSIONS: Record<string, string> = {
  '.py3': 'python',
  '.py2': 'python2',
  '.C': 'cpp',
  '.sh': 'bash',
  '.bash': 'bash',
};
/** The other sources that the specification knows. Any other file is no program. */
const OTHER_SOURCE =
  /\.(adb|a68|apl|cob|cr|cs|d|dart|ex|erl|fth|4th|forth|frt|f90|fs|ss|hs|jl|lisp|cl|lua|mod|nim|m|ml|odin|pas|pm|php|pl|rkt|rb|scala|sim|st|sno|swift|vb|zig|viva|ctd)$/;
/** BAPCtools leaves out a program with such a name. */
const SWITCHED_OFF = /\.(disabled|template)$/;
const SCRIPTS = ['run', 'build'];
const COMPILERS: Record<string, string[]> = { cpp: ['g++', '-O2', '-std=gnu++20'], c: ['gcc', '-O2'] };
/** Older packages take a .py file for Python 2 unless its first line says otherwise, so its own code must tell. */
const PYTHON_2_CODE = /(?:^|[:;])[ \t]*print[ \t]+[\w"']|\braw_input\(/m;
const DEFAULT_ENTRY = /^(main|__main__)\./i;

export interface ProgramSettings {
  readonly constants?: Constants;
  readonly language?: string;
  readonly entrypoint?: string;
  /** The package's `include` folder, for a solution. */
  readonly included?: PackageContents['included'];
}

/** A program's files, by their paths in it. */
type Files = ReadonlyMap<string, Buffer>;

const namesAt = (place: string): string[] => (isFolder(place) ? filesUnder(place) : [path.basename(place)]);

function filesAt(place: string, constants: Constants = {}): Files {
  const home = isFolder(place) ? place : path.dirname(place);
  return new Map(
    namesAt(place).flatMap((name) => {
      const file = followed(path.join(home, name));
      return file && isFile(file) ? [[name, filledBytes(readUserFile(file, LIMITS.inputBytes), constants)]] : [];
    }),
  );
}

export const sourceOf = (place: string): string => [...filesAt(place).values()].join('\n');

const idByName = (name: string): string | undefined => EXTENSIONS[path.extname(name)] ?? languageByExtension(name)?.id;

export const isCode = (name: string): boolean => !!idByName(name) || OTHER_SOURCE.test(name) || HEADER_NAME.test(name);

/** False for a README, a compiled file and the like. */
export function isProgram(entry: string, language?: string): boolean {
  const place = followed(entry);
  if (!place || SWITCHED_OFF.test(entry)) return false;
  const isSource = (name: string): boolean =>
    !!idByName(name) ||
    OTHER_SOURCE.test(name) ||
    (isFolder(place) && SCRIPTS.includes(name)) ||
    (!!language && !/^readme|\.(md|txt)$/i.test(name));
  return namesAt(place).some(isSource);
}

const isPython2 = (text: string): boolean =>
  /^#!.*python[23]/.test(text)
    ? /^#!.*python2/.test(text)
    : PYTHON_2_CODE.test(text.replace(HASH_SYNTAX, (found) => (found.startsWith('#') ? '' : '""')));

/** The language that most of the files are in. */
function languageOfFiles(files: Files): string | undefined {
  const byLanguage = [...groupBy([...files.keys()].filter(idByName), idByName)];
  if (byLanguage.length === 0) return undefined;
  // A shell script beside other sources only helps their author.
  const [id, names] = leastBy(byLanguage, ([each, { length }]) => (each === 'bash' ? 0 : -length));
  const isOld = (name: string): boolean => !name.endsWith('.py3') && isPython2(String(files.get(name)));
  return id === 'python' && names.some(isOld) ? 'python2' : id;
}

/** A language's own folder takes the place of `default`. */
export function includedFiles(included: ProgramSettings['included'], language: string | undefined): Files {
  if (!included) return new Map();
  const codes = [language ?? '', ...Object.keys(LANGUAGE_IDS).filter((code) => LANGUAGE_IDS[code] === language)];
  const folder = [...codes.filter(Boolean), 'default'].map((code) => path.join(included.folder, code)).find(isFolder);
  return folder ? filesAt(folder, included.constants) : new Map();
}

/** `added` are the included files, and a driver among them starts the program. */
function entryOf(sources: readonly string[], files: Files, added: Files, entrypoint?: string): string | undefined {
  const isNamed = (name: string): boolean =>
    [name, path.parse(name).name, `${path.parse(name).name}Kt`].includes(entrypoint ?? '__main__');
  const own = sources.filter((name) => !added.has(name));
  const starts = (name: string): boolean => /\bmain\s*\(|__main__/.test(String(files.get(name)));
  return (
    sources.find((name) => added.has(name) && DEFAULT_ENTRY.test(name)) ??
    sources.find(isNamed) ??
    sources.find((name) => DEFAULT_ENTRY.test(name)) ??
    own.find(starts) ??
    sources.find((name) => !name.endsWith('.py') && starts(name)) ??
    own.at(0) ??
    sources.at(0)
  );
}

/** The folder that holds these files: the program's own if they are just as they stand there, and else a copy. */
function homeOf(place: string, files: Files): string {
  const home = isFolder(place) ? place : path.dirname(place);
  const own = namesAt(place);
  const isAsSaved = ([name, bytes]: [string, Buffer]): boolean =>
    own.includes(name) && readUserFile(path.join(home, name), LIMITS.inputBytes).equals(bytes);
  return [...files].every(isAsSaved) ? home : stagedFolder(files);
}

export function icpcProgram(given: string, settings: ProgramSettings): PackageProgram {
  const target = followed(given);
  const place = target && isFolder(target) && !isFolder(given) ? target : given;
  const own = filesAt(place, settings.constants);
  const id = settings.language ? (LANGUAGE_IDS[settings.language] ?? settings.language) : languageOfFiles(own);
  const added = includedFiles(settings.included, settings.language ?? id);
  const files = new Map([...own, ...added]);
  const names = [...files.keys()];
  const home = homeOf(place, files);
  // A command is given the files that it names, and no others.
  const naming = ['true', ...names.map((name) => `./${name}`)];
  const script = isFolder(place) && SCRIPTS.find((name) => own.has(name));
  if (script) {
    const file = path.join(home, script);
    const building = own.has('build') ? [['chmod', '+x', './build'], ['./build']] : [];
    return { file, language: commandOf(file, [naming, ...building, ['chmod', '+x', './run'], ['./run']]) };
  }
  const isInLanguage = (name: string): boolean =>
    idByName(name)?.replace('python2', 'python') === id?.replace('python2', 'python');
  const inLanguage = names.filter((name) => (!isFolder(place) && own.has(name)) || (id && isInLanguage(name)));
  const entry = entryOf(inLanguage, files, added, settings.entrypoint);
  if (!entry) return { file: own.size === 1 ? path.join(home, names[0]) : place };
  const file = path.join(home, entry);
  if (id === 'python2') return python2Program(file);
  if (id === 'bash') return { file, language: commandOf(file, [naming, ['bash', `./${entry}`]]) };
  const compiler = COMPILERS[id ?? ''];
  // A source that another one includes must not be compiled a second time.
  const compiled = inLanguage.filter(
    (name) => !inLanguage.some((each) => files.get(each)?.includes(`include "${name}"`)),
  );
  if (!compiler || compiled.length <= 1) {
    const main = compiler ? path.join(home, compiled[0] ?? entry) : file;
    return { file: main, language: LANGUAGES.find((language) => language.id === id)?.id };
  }
  const compiling = [
    ...compiler,
    ...system.native.compileFlags({ pointerBits: 64 }),
    '-I.',
    '-o',
    'program',
    ...compiled.map((name) => `./${name}`),
    '-lm',
  ];
  const first = path.join(home, compiled.find((name) => own.has(name) && !name.includes('/')) ?? entry);
  return { file: first, language: commandOf(first, [naming, compiling, ['./program']]) };
}
