// A program of an ICPC package: a file, or a folder of sources, or a folder with `build` and `run` scripts.

import path from 'node:path';
import { isFolder } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { commandOf } from '../../build/languages/command.js';
import { LANGUAGES, languageByExtension } from '../../build/languages/index.js';
import { HASH_SYNTAX } from '../../build/repair.js';
import { readUserFile } from '../../build/source.js';
import type { PackageProgram } from './contents.js';
import { filesUnder, python2Program, stagedFolder } from './package.js';

/** The specification's names for languages, where they differ from ours. */
const LANGUAGE_IDS: Record<string, string> = { python3: 'python', python3numpy: 'python', cppgmp: 'cpp', cgmp: 'c' };
const EXTENSIONS: Record<string, string> = { '.py3': 'python', '.py2': 'python2', '.C': 'cpp' };
const COMPILERS: Record<string, string[]> = { cpp: ['g++', '-O2', '-std=gnu++20'], c: ['gcc', '-O2'] };
/** Older packages take a .py file for Python 2 unless its first line says otherwise, so its own code must tell. */
const PYTHON_2_CODE = /(?:^|[:;])[ \t]*print[ \t]+[\w"']|\braw_input\(/m;
const CONSTANT = /\{\{([a-zA-Z_]\w*)(?:\.value)?\}\}/g;

export interface ProgramSettings {
  readonly constants?: Readonly<Record<string, string>>;
  readonly language?: string;
  readonly entrypoint?: string;
}

const textOf = (file: string): string => readUserFile(file, LIMITS.sourceBytes).toString('latin1');

export const fillConstants = (text: string, constants: Readonly<Record<string, string>>): string =>
  text.replace(CONSTANT, (whole, key) => (Object.hasOwn(constants, key) ? constants[key] : whole));

/** A copy with the package's constants filled in, if the program names any. */
function withConstants(place: string, constants: Readonly<Record<string, string>>): string {
  if (Object.keys(constants).length === 0) return place;
  const name = path.basename(place);
  const files = isFolder(place) ? filesUnder(place).map((each) => path.join(name, each)) : [name];
  const texts = files.map((file) => textOf(path.join(path.dirname(place), file)));
  // Latin-1 takes every byte there and back.
  const inBytes = Object.fromEntries(
    Object.entries(constants).map(([key, value]) => [key, Buffer.from(value).toString('latin1')]),
  );
  const filled = texts.map((text) => fillConstants(text, inBytes));
  if (filled.every((text, at) => text === texts[at])) return place;
  return path.join(stagedFolder(new Map(files.map((file, at) => [file, Buffer.from(filled[at], 'latin1')]))), name);
}

const isPython2 = (text: string): boolean =>
  /^#!.*python[23]/.test(text)
    ? /^#!.*python2/.test(text)
    : PYTHON_2_CODE.test(text.replace(HASH_SYNTAX, (found) => (found.startsWith('#') ? '' : '""')));

function languageIn(file: string, declared?: string): string | undefined {
  const id = declared ?? EXTENSIONS[path.extname(file)] ?? languageByExtension(file)?.id;
  if (!declared && id === 'python' && isPython2(textOf(file))) return 'python2';
  return id && (LANGUAGE_IDS[id] ?? id);
}

function fileProgram(file: string, declared?: string): PackageProgram {
  const language = languageIn(file, declared);
  if (language === 'python2') return python2Program(file);
  return { file, language: LANGUAGES.find(({ id }) => id === language)?.id };
}

function folderProgram(folder: string, { language, entrypoint }: ProgramSettings): PackageProgram {
  const names = filesUnder(folder);
  // A command is given the files that it names, and no others.
  const naming = ['true', ...names.map((name) => `./${name}`)];
  const script = ['run', 'build'].find((name) => names.includes(name));
  if (script) {
    const file = path.join(folder, script);
    const building = names.includes('build') ? [['chmod', '+x', './build'], ['./build']] : [];
    return { file, language: commandOf(file, [naming, ...building, ['chmod', '+x', './run'], ['./run']]) };
  }
  const sources = names.filter((name) => languageIn(path.join(folder, name)));
  const entry =
    sources.find((name) => [name, path.parse(name).name].includes(entrypoint ?? '__main__')) ??
    sources.find((name) => /^main\./i.test(name)) ??
    sources.find((name) => /\bmain\s*\(|__main__/.test(textOf(path.join(folder, name)))) ??
    sources.at(0);
  if (!entry) return { file: folder };
  const program = fileProgram(path.join(folder, entry), language);
  const compiler = COMPILERS[program.language ?? ''];
  if (!compiler || sources.length === 1) return program;
  const compiling = [...compiler, '-o', 'program', ...sources.map((name) => `./${name}`), '-lm'];
  return { file: program.file, language: commandOf(program.file, [naming, compiling, ['./program']]) };
}

export function icpcProgram(given: string, settings: ProgramSettings): PackageProgram {
  const place = withConstants(given, settings.constants ?? {});
  return isFolder(place) ? folderProgram(place, settings) : fileProgram(place, settings.language);
}
