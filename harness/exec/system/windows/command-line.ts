// A Windows program gets its arguments as one line, and splits it itself.

import path from 'node:path';
import { windowsFolder } from './variable.js';

/** As the C library splits a line: a backslash is special only before a quotation mark. */
export const quoted = (word: string): string =>
  /^[\p{L}\p{N}_@+=:,./\\-]+$/u.test(word)
    ? word
    : `"${word.replace(/(\\*)("|$)/g, (_, slashes, mark) => slashes + slashes + (mark && '\\"'))}"`;

/** cmd reads a batch file's line first. It doubles a quotation mark, and expands `%name%` even inside a pair. */
const quotedForCmd = (word: string): string =>
  /^[\w@+:./\\-]+$/.test(word) ? word : `"${word.replaceAll('"', '""').replaceAll('%', '%%cd:~,%')}"`;

/** The line that has cmd run `line`. */
const inCmd = (line: string): string =>
  `${quoted(path.join(windowsFolder(), 'System32', 'cmd.exe'))} /d /s /c "${line}"`;

/** Version managers and Kotlin put batch files on the PATH, which only cmd can run. */
export const commandLineOf = (words: readonly string[]): string =>
  /\.(bat|cmd)$/i.test(words[0]) ? inCmd(words.map(quotedForCmd).join(' ')) : words.map(quoted).join(' ');
