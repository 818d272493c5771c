import { realpathSync } from 'node:fs';
import path from 'node:path';
import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { system } from '../exec/system/index.js';
import { posixShell } from '../exec/system/posix/shell.js';
import type { Token } from '../exec/system/shell.js';

/** A word of a command that is printed for the user to paste. */
export const shellQuote = (word: string): string => system.shell.quote(word);

/** A format or a rule as such a word. The notation takes letters in single quotes too, but for options and patterns. */
export const notationQuote = (text: string): string =>
  shellQuote(system.shell.passesQuotes || /['\\]|:\s*\/|\{[^}]*"/.test(text) ? text : text.replaceAll('"', "'"));

export async function findTool(...names: string[]): Promise<string | undefined> {
  for (const name of names) {
    const found = await system.files.findTool(name);
    if (found) return found;
  }
  return undefined;
}

/** What a tool prints on both streams, or undefined if it is missing or fails. */
export async function ask(command: readonly (string | undefined)[]): Promise<string | undefined> {
  const words = present(command);
  return words.length < command.length ? undefined : (await system.processes.outputOf(words))?.trim();
}

/** The folder above a tool's `bin`. */
export const prefixOf = (tool: string): string => path.dirname(path.dirname(realpathSync(tool)));

/** `BANRYE_WITHOUT=static,proc,bubblewrap` switches off what other systems lack, to test without it. */
export const switchedOff = (feature: 'static' | 'proc' | 'bubblewrap'): boolean =>
  (process.env.BANRYE_WITHOUT ?? '').split(',').includes(feature);

const asWords = (tokens: readonly Token[], flag: string): string[] =>
  tokens.map((token) => {
    if (typeof token === 'string') return token;
    if (token.operator === '&&') return token.operator;
    throw new UserError(`${flag}: ${token.operator} is not understood here. Give a program and its arguments.`);
  });

/** A command that the user typed, as its words. `&&` is the one operator, and stays as a word. `flag` names it in an error. */
export const wordsOf = (text: string, flag: string): string[] => asWords(system.shell.split(text), flag);

// A command that is stored is written as for a POSIX shell on every system, since its file may move to another.
export const storedQuote = (word: string): string => posixShell.quote(word);
export const storedWordsOf = (text: string, place: string): string[] => asWords(posixShell.split(text), place);
