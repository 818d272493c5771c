// What the drivers of Java and Kotlin share.

import { codeOnly, SLASH_SYNTAX } from '../repair.js';
import type { Driver, Source } from './driver.js';
import { replaceInCode } from './outline.js';

/** The last two are calls of a reader that lies in another file. */
const READS =
  /\bSystem\s*\.\s*(`?in\b|console|setIn)|::\s*read|\bFileDescriptor\s*\.\s*in\b|\bjava\.lang\.System\b|\bFile(s|Reader|InputStream)?\b|\b(?!nextToken\b)(read\w*|next[A-Z]\w*)\s*\(\s*\)|\b(Scanner|\w*Reader|Kattio|Fast\w*|StdIn|IO)\b/;

/** The classes of the platform that a function commonly uses. Any other may be a reader in a file beside it. */
const KNOWN_CLASS =
  /(List|Map|Set|Queue|Deque|Array|Node|Stream|Exception|Error)$|^(System|Arrays|Collect\w+|Compar\w+|Objects?|Optional\w*|String\w*|Integer|Int|Long|Double|Float|Boolean|Char\w*|Math|Stack|Vector|Random|Big\w+|Local\w+|Duration|Pattern|Regex|Pair|Triple|Point|Function|[A-Z_]{2,})$/;

const usesOtherClass = (code: string): boolean =>
  [...code.matchAll(/(?<![\w.])[A-Z]\w*(?=\s*\(|\.\w+\s*\()|(?<=\bextends\s+)[A-Z]\w*/g)].some(
    ([name]) =>
      !KNOWN_CLASS.test(name) &&
      !new RegExp(
        String.raw`\b(?:class|interface|enum|record|object|fun|va[lr]|int|long|void|boolean)\s+${name}\b|\b${name}\s*[=;,]`,
      ).test(code),
  );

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
  readsInput: (source) =>
    runs(source) &&
    (READS.test(source.code.replace(/^\s*import\s+(?!static)[\w.*]+/gm, '')) || usesOtherClass(source.code)),
};
