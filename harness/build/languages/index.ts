import path from 'node:path';
import { suggest, UserError } from '../../base/errors.js';
import type { Language, Toolchain } from '../language.js';
import { c } from './c.js';
import { commandLanguage } from './command.js';
import { cpp } from './cpp.js';
import { go } from './go.js';
import { java } from './java.js';
import { javascript } from './javascript.js';
import { kotlin } from './kotlin.js';
import { pypy } from './pypy.js';
import { python } from './python.js';
import { rust } from './rust.js';
import { typescript } from './typescript.js';

export const LANGUAGES: readonly Language[] = [cpp, c, java, kotlin, python, pypy, javascript, typescript, rust, go];

export const languageByExtension = (file: string): Language | undefined =>
  LANGUAGES.find(({ extensions }) => extensions.includes(path.extname(file).toLowerCase()));

/** Notepad, and course systems that take only text files, turn `main.cpp` into `main.cpp.txt`. */
export const withoutTxt = (file: string): string =>
  /\.txt$/i.test(file) && languageByExtension(file.slice(0, -4)) ? file.slice(0, -4) : file;

export const languageOfName = (file: string): Language | undefined => languageByExtension(withoutTxt(file));

export function languageOf(file: string, declared?: string): Language {
  const ids = LANGUAGES.map(({ id }) => id);
  const wanted = declared?.toLowerCase();
  const named = LANGUAGES.find(({ id, title }) => wanted === id || wanted === title.toLowerCase());
  const language = declared ? (named ?? commandLanguage(declared)) : languageOfName(file);
  if (language) return language;
  if (declared) throw new UserError(`there is no language ${declared}. ${suggest(declared, ids)}`);
  const known = LANGUAGES.flatMap(({ extensions }) => extensions).join(' ');
  const extension = path.extname(file) ? `the unknown extension ${path.extname(file)}` : 'no extension';
  throw new UserError(
    `${file} has ${extension}. Rename it to one of ${known}, give --language, or say how to run it, as in --command 'ruby {file}'.`,
  );
}

const toolchains = new Map<string, Promise<Toolchain | undefined>>();

export function toolchainOf(language: Language): Promise<Toolchain | undefined> {
  const toolchain = toolchains.get(language.id) ?? language.find();
  toolchains.set(language.id, toolchain);
  return toolchain;
}
