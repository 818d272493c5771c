// What the drivers of C and C++ share.

import type { BaseType } from '../../model/signature.js';
import { SLASH_SYNTAX } from '../repair.js';
import type { Driver, Source } from './driver.js';
import { blanked } from './outline.js';

const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;
const MAIN = /\b(main|_start|__libc_start_main)\b/;
const READS =
  /\b(w?cin(?!\s*\.\s*(tie|sync_with_stdio))|stdin|STDIN_FILENO|\w*scanf\w*|_?getw?char\w*|gets\w*|fread\w*|p?read|mmap|syscall|ifstream|f?open|freopen|asm|__asm__)\b/;
const PLAINLY_READS = /\bcin\s*>>|\b(scanf|getchar\w*|stdin)\b/;
/** A header of the author's own may read the input. */
const OWN_HEADER = /^\s*#\s*include\s*("(?!bits\/)|<(?!bits\/|c?std|sys\/)[^>]*(\/|\.hpp|testlib))/m;

export const withoutDirectives = (code: string): string => code.replace(DIRECTIVE, blanked);

/** The file's own names for types, spelled out. */
export function expanderOf(code: string): (written: string) => string {
  const aliases = new Map<string, string>();
  for (const [, type, name] of code.matchAll(/\btypedef\s+([^;{}()]+?)\s*\b(\w+)\s*;/g)) aliases.set(name, type);
  for (const [, name, type] of code.matchAll(/\busing\s+(\w+)\s*=([^;]+);/g)) aliases.set(name, type);
  for (const [, name, type] of code.matchAll(/^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(.+)/gm)) aliases.set(name, type);
  const expand = (written: string, open: readonly string[]): string =>
    written.replace(/\w+/g, (word) =>
      aliases.has(word) && !open.includes(word) ? expand(aliases.get(word)?.trim() ?? '', [...open, word]) : word,
    );
  return (written) => expand(written, []);
}

export function scalarOf(written: string): BaseType | undefined {
  if (/^(bool|_Bool)$/.test(written)) return 'bool';
  if (written === 'char') return 'char';
  if (/^(float|(long )?double)$/.test(written)) return 'double';
  if (!/^((un)?signed|short|long|int|__int128|size_t|u?int(16|32|64)_t| )+$/.test(written)) return undefined;
  return /long|64|128|size_t|unsigned|uint32/.test(written) ? 'long' : 'int';
}

/**
 * The compiler is told that the text begins at line 1 of a copy in the folder `own`, from which it takes its excerpts.
 * The rest has a name that no pattern of crashes matches.
 */
export const joined = (
  file: string,
  first: string,
  before: readonly string[],
  text: string,
  main: readonly string[],
): string =>
  [
    first,
    '#line 1 "driver"',
    ...before,
    '#define main banrye_own_main',
    `#line 1 "own/${file}"`,
    `${text}\n`,
    '#line 1 "call"',
    '#undef main',
    'signed main() {',
    ...[...main, 'banrye_finish();', 'return 0;'].map((line) => `  ${line}`),
    '}\n',
  ].join('\n');

const runs = ({ code }: Source): boolean => MAIN.test(code);

export const nativeDriver = (
  file: string,
): Pick<Driver, 'syntax' | 'lineComment' | 'runs' | 'readsInput' | 'prepare'> => ({
  // A quote between digits separates them.
  syntax: new RegExp(String.raw`R"(\w*)\([\s\S]*?\)\1"|(?!(?<=\b\d\w*)')(?:${SLASH_SYNTAX.source})`, 'g'),
  lineComment: '//',
  runs,
  // With no `main` of its own, a program has it in a header, or reads in a constructor.
  readsInput: (source) =>
    runs(source)
      ? READS.test(source.code) || OWN_HEADER.test(source.text)
      : (PLAINLY_READS.test(source.code) || OWN_HEADER.test(source.text)) && !/\b[sS]olution\b/.test(source.code),
  prepare: async (text, buildFolder) => buildFolder.write(`own/${file}`, text),
});
