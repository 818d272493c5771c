// Finds a C or C++ compiler, and makes it take and refuse what the judge's GCC on x86-64 does.

import path from 'node:path';
import { messageOf } from '../base/errors.js';
import { runtimePath } from '../exec/runtimes.js';
import { CompileError, type Toolchain, UnfitToolchain } from './language.js';
import { withLackNamed } from './platform.js';
import { ask, findTool, prefixOf, wordsOf } from './tools.js';

const isClang = ({ version }: Toolchain): boolean => /clang/i.test(version);
export const isGcc = (toolchain: Toolchain): boolean => !isClang(toolchain);
const majorOf = ({ version }: Toolchain): number => Number(/(?:version|\)) (\d+)[.-]/.exec(version)?.[1] ?? 0);
export const gccMajorOf = (toolchain: Toolchain): number | undefined =>
  (isGcc(toolchain) && majorOf(toolchain)) || undefined;

const foldersIn = (variable: string): string[] =>
  (process.env[variable] ?? '')
    .split(path.delimiter)
    .filter(Boolean)
    .map((folder) => path.resolve(folder));

export interface CompilerNames {
  /** The environment variables that may name the compiler, and folders with headers for it. */
  readonly variable: string;
  readonly pathVariable: string;
  readonly compilers: readonly string[];
}

export async function findCompiler({
  variable,
  pathVariable,
  compilers,
}: CompilerNames): Promise<Toolchain | undefined> {
  const [chosen, ...given] = wordsOf(process.env[variable] ?? '', variable);
  const compiler = await findTool(...(chosen ? [chosen] : compilers));
  const version = (await ask([compiler, '--version']))?.split('\n')[0];
  if (!compiler || !version) return undefined;
  // A compiler gets a clean environment and another working folder, so every folder becomes a flag with its whole path.
  const named = [
    ...given,
    ...foldersIn('CPATH').map((folder) => `-I${folder}`),
    ...foldersIn(pathVariable).map((folder) => `-isystem${folder}`),
  ];
  const searchPath: string[] = [];
  const flags = named.map((word, at) => {
    const [, flag = '', folder] =
      /^(-I|-isystem)(.+)/.exec(word) ?? (/^(-I|-isystem)$/.test(named[at - 1] ?? '') ? ['', '', word] : []);
    if (!folder) return word;
    searchPath.push(path.resolve(folder));
    return flag + path.resolve(folder);
  });
  return {
    command: [compiler, ...flags],
    version,
    searchPath,
    isNative: true,
    roots: [path.dirname(compiler), prefixOf(compiler), ...searchPath],
  };
}

/** On Arm, `char` is unsigned, and a product is added with no rounding in between. */
export const AS_ON_X86 = ['-fsigned-char', '-ffp-contract=off'];
/** Old habits in C that newer compilers have made errors. */
const OLD_C = [
  'implicit-function-declaration',
  'implicit-int',
  'int-conversion',
  'incompatible-pointer-types',
  'incompatible-function-pointer-types',
  'return-type',
];

/** Our drivers and copies are not written in these standards. */
const OLDEST = /^(c|gnu)(89|90|\+\+98|\+\+03)$|^iso9899:199[04]/;

/** The standards to try for a course's program, in a build that may hold code of ours too. */
export function standardsWith(own: string | undefined, usual: readonly string[], isPlain: boolean): readonly string[] {
  if (!own) return usual;
  return [...new Set(isPlain || !OLDEST.test(own) ? [own, ...usual] : [...usual, own])];
}

export function judgeLikeFlags(toolchain: Toolchain, isC: boolean): string[] {
  if (isGcc(toolchain)) return [...AS_ON_X86, ...(isC && majorOf(toolchain) >= 14 ? ['-fpermissive'] : [])];
  return [
    ...AS_ON_X86,
    '-Wno-unknown-warning-option',
    ...(isC ? OLD_C : ['register', 'reserved-user-defined-literal', 'return-type']).map((name) => `-Wno-${name}`),
  ];
}

/** What the judge's standard library has and this one may lack. A precompiled header has it all already. */
export function forcedHeaders(toolchain: Toolchain, isC: boolean): string[] {
  if (isC) return [];
  if (isClang(toolchain)) return ['-include', runtimePath('as-gcc.h')];
  return majorOf(toolchain) >= 13 ? ['-include', 'cstdint'] : [];
}

/** Flags that give each local variable a first value, if the compiler has them. */
export function firstValueFlags(toolchain: Toolchain, value: 'zero' | 'pattern'): string[] {
  const since = isGcc(toolchain) ? 12 : value === 'zero' ? 16 : 8;
  return majorOf(toolchain) >= since ? [`-ftrivial-auto-var-init=${value}`] : [];
}

export const ALLOW_NARROWING = '-Wno-c++11-narrowing';

/** Clang refuses every narrowing in braces. GCC refuses only that of a constant. */
export function isHarmlessNarrowing({ message }: CompileError, text: string): boolean {
  const lines = text.split('\n');
  const errors = [...message.matchAll(/:(\d+):(\d+): error: (.*)\[-Wc\+\+11-narrowing/g)];
  const isConstant = ([, line, column, said]: RegExpMatchArray): boolean =>
    said.startsWith('constant expression') ||
    /^[-+(]*[\d.][\w.+'-]*\)*\s*[,}]/.test(lines[Number(line) - 1]?.slice(Number(column) - 1) ?? '');
  return errors.length > 0 && !errors.some(isConstant);
}

export function withMissingHeaderNamed(error: unknown): unknown {
  // No folder would supply the headers of another system.
  if (withLackNamed(error) instanceof UnfitToolchain) return error;
  const [, byGcc, header = byGcc] =
    /fatal error: (?:(.+): No such file|'(.+)' file not found)/.exec(messageOf(error)) ?? [];
  if (!(error instanceof CompileError) || !header) return error;
  return new CompileError(
    `The header ${header} was not found. If it is a library's, give that folder with --include DIR.\n${error.message}`,
  );
}
