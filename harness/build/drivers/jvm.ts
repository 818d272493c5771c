// What the drivers of Java and Kotlin share.

import { codeOnly, SLASH_SYNTAX } from '../repair.js';
import type { Driver, Source } from './driver.js';
import { replaceInCode } from './outline.js';

/** The last two are calls of a reader that lies in another file. */
const READS =
  /\bSystem\s*\.\s*(`?in\b|console|setIn)|\bFileDescriptor\s*\.\s*in\b|\bjava\.lang\.System\b|\bFile(s|Reader|InputStream)?\b|\b(?!nextToken\b)(read\w*|next[A-Z]\w*)\s*\(\s*\)|\b(Scanner|\w*Reader|Kattio|Fast\w*|StdIn|IO)\b/;

const runs = ({ code }: Source): boolean => /\b(void|fun)\s+main\s*\(/.test(code);

/** The file's own `main` gets another name, and its way round System.out leads to the errors. */
export function withoutOwnMain(text: string): string {
  const renamed = replaceInCode(text, codeOnly(text, SLASH_SYNTAX), /(?<=\b(?:void|fun)\s+)main(?=\s*\()/g, 'mine');
  return replaceInCode(renamed, codeOnly(renamed, SLASH_SYNTAX), /\bFileDescriptor\.out\b/g, 'FileDescriptor.err');
}

export const jvmDriver: Pick<Driver, 'syntax' | 'lineComment' | 'runs' | 'readsInput'> = {
  syntax: SLASH_SYNTAX,
  lineComment: '//',
  runs,
  readsInput: (source) => runs(source) && READS.test(source.code.replace(/^\s*import\s+(?!static)[\w.*]+/gm, '')),
};
