// What a POSIX shell would have done to banrye's arguments, and what cmd and PowerShell do to them instead.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import picomatch from 'picomatch';
import { UserError } from '../../../base/errors.js';
import { isFolder, namesIn } from '../../../base/files.js';
import type { Token } from '../shell.js';

/** The whole or the start of what stood in single quotes, as cmd passes it on. */
const SINGLE_QUOTED = /^(--[\w-]+=)?'([^'\s]*'?)$/;
/** In `"C:\my dir\" --time 5` the backslash escapes the quotation mark, so the word runs to the line's end. */
const RUN_ON = /^(--[\w-]+=)?([^"]+)"(\s[^"]*)?$/;

/** A backslash is part of a path, unless it stands before a quotation mark that opens nothing. */
export const split = (text: string): Token[] =>
  [...text.matchAll(/(&&|[&|<>])|(?:\\"|"[^"]*"|'[^']*'|[^\s&|<>])+/g)].map(([word, operator]) =>
    operator
      ? { operator }
      : word.replace(/\\(")|"([^"]*)"|'([^']*)'/g, (_, mark, double, single) => mark ?? double ?? single),
  );

export function meant(words: readonly string[], here: string): string[] {
  const mended = words.flatMap((word, at) => {
    // cmd has already taken any ^, < or > between the quotes, so the word cannot be put together again.
    if (SINGLE_QUOTED.test(word) && !existsSync(path.resolve(here, word)))
      throw new UserError(`${word} has a single quote, which cmd does not understand. Use double quotes.`);
    const [, flag = '', folder, rest = ''] = RUN_ON.exec(word) ?? [];
    if (folder === undefined || !isFolder(path.resolve(here, folder))) return [word];
    if (at < words.length - 1)
      throw new UserError(`leave out the backslash at the end of "${folder}\\", since Windows misreads it`);
    return [flag + folder, ...(rest.match(/\S+/g) ?? [])];
  });
  return mended.map((word) => word.replace(/^~(?=$|[\\/])/, homedir));
}

export function expanded(word: string, here: string): string[] {
  if (!/[*?]/.test(word) || path.dirname(word) === word) return [word];
  const matches = picomatch(path.basename(word), { nocase: true });
  const found = expanded(path.dirname(word), here).flatMap((folder) =>
    namesIn(path.resolve(here, folder))
      .filter((name) => matches(name))
      .map((name) => path.join(folder, name)),
  );
  return found.length > 0 ? found : [word];
}
