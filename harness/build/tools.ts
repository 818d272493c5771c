import { realpathSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'shell-quote';
import { which } from 'zx/core';
import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { system } from '../exec/system/index.js';

export const shellQuote = (word: string): string => system.shell.quote(word);

export async function findTool(...names: string[]): Promise<string | undefined> {
  for (const name of names) {
    const found = await which(name, { nothrow: true });
    if (found) return path.resolve(found);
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

/** A command line as its words. `&&` is the one operator, and stays as a word. `flag` names it in an error. */
export const wordsOf = (text: string, flag: string): string[] =>
  parse(text, (name) => `$${name}`).map((part) => {
    if (typeof part === 'string') return part;
    if ('pattern' in part) return part.pattern;
    if ('op' in part && part.op === '&&') return part.op;
    throw new UserError(
      `${flag}: ${'op' in part ? part.op : '#'} is not understood here. Give a program and its arguments.`,
    );
  });
