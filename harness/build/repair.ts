import { plainSpaces } from './source.js';

/**
 * An edit that lets us judge the logic of a file that a judge would reject. It keeps line numbers. It is
 * proposed from the text, and kept only if the program behaves differently without it.
 */
export interface Repair {
  readonly code: 'local-file' | 'odd-spaces' | 'visual-studio';
  /** What a judge would hold against the line: "reads a local file". */
  readonly fault: string;
  /** A file that is written may be a log. It is taken for the answer only if nothing else is printed. */
  readonly onlyIfSilent?: boolean;
  apply(text: string): string;
}

export const ODD_SPACES: Repair = {
  code: 'odd-spaces',
  fault: 'has a no-break or zero-width space',
  apply: plainSpaces,
};

export const SLASH_SYNTAX = /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
export const HASH_SYNTAX = /#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** The text with its comments and strings blanked, at the same length. */
export const codeOnly = (text: string, syntax: RegExp): string =>
  text.replace(syntax, (found) => found.replace(/[^\n]/g, ' '));

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

/** The offsets of the brackets and commas of the call whose bracket opens at `open`. */
function separatorsFrom(code: string, open: number): number[] | undefined {
  const separators = [open];
  for (let at = open, depth = 0; at < code.length; at++) {
    if ('([{'.includes(code[at])) depth++;
    if (code[at] === ',' && depth === 1) separators.push(at);
    if (')]}'.includes(code[at]) && --depth === 0) return [...separators, at];
  }
  return undefined;
}

/** Rewrites each outermost call of a function that `callee` matches. `rewrite` returns undefined to leave one. */
export function rewriteCalls(
  text: string,
  syntax: RegExp,
  callee: RegExp,
  rewrite: (name: string, parts: string[]) => string | undefined,
): string {
  const code = codeOnly(text, syntax);
  let result = '';
  let copied = 0;
  for (const call of code.matchAll(new RegExp(`(?<!\\w)(${callee.source})\\s*\\(`, 'g'))) {
    const separators = call.index >= copied && separatorsFrom(code, call.index + call[0].length - 1);
    if (!separators) continue;
    const parts = separators.slice(1).map((end, index) => text.slice(separators[index] + 1, end).trim());
    const rewritten = rewrite(call[1], parts);
    if (rewritten === undefined) continue;
    const end = separators[separators.length - 1] + 1;
    const lostLines = text.slice(call.index, end).split('\n').length - rewritten.split('\n').length;
    result += text.slice(copied, call.index) + rewritten.replace(/\)$/, `${'\n'.repeat(Math.max(0, lostLines))})`);
    copied = end;
  }
  return result + text.slice(copied);
}

const STANDARD_STREAM = /^(\d|["'`]\/dev\/std\w+["'`])$|FileDescriptor|System\.|\bstd(in|out|err)\b(?!["'`])|^$/;

/** Points the calls that open a file, named by their first argument, at the standard streams.
 * `writes` returns undefined for a call that opens none. */
export function localFiles(
  syntax: RegExp,
  callee: RegExp,
  writes: (name: string, parts: string[]) => boolean | undefined,
): Repair[] {
  const redirect = (writing: boolean, stream: string) => (text: string) =>
    rewriteCalls(text, syntax, callee, (name, parts) =>
      writes(name, parts) === writing && !STANDARD_STREAM.test(parts[0]) && !parts.includes('stderr')
        ? `${name}(${[`"${stream}"`, ...parts.slice(1)].join(', ')})`
        : undefined,
    );
  return [
    { code: 'local-file', fault: 'reads a local file', apply: redirect(false, '/dev/stdin') },
    { code: 'local-file', fault: 'writes to a local file', onlyIfSilent: true, apply: redirect(true, '/dev/stdout') },
  ];
}

export const hasWriteMode = (parts: string[]): boolean => /["'][wa][bt+]*["']/.test(parts[1] ?? '');
