// A compiler that is older than a judge's, or builds for 32 bits, refuses programs that a judge accepts.

import type { CompilerFacts, Lack } from '../exec/system/native.js';
import { CompileError, UnfitToolchain } from './language.js';
import { reasonIn } from './platform.js';
import { codeOnly, SLASH_SYNTAX } from './repair.js';

/** The first GCC that knows each standard by this name, and the name that it had before. */
const NAMED_SINCE: Readonly<Record<string, readonly [major: number, earlier?: string]>> = {
  'gnu++2b': [11],
  'gnu++20': [10, 'gnu++2a'],
  'gnu++2a': [8],
  'gnu++17': [5],
  'gnu++14': [5, 'gnu++1y'],
  gnu2x: [9],
};

/** The standards that this compiler has, by the names that it knows. */
export const knownStandards = (standards: readonly string[], gccMajor = Infinity): string[] =>
  standards.flatMap((standard) => {
    const [since = 0, earlier] = NAMED_SINCE[standard] ?? [];
    return gccMajor >= since ? [standard] : knownStandards(earlier ? [earlier] : [], gccMajor);
  });

/** What contest programs use of the later standards, and the first GCC that has it. */
const FEATURES: readonly (readonly [major: number, RegExp])[] = [
  [7, /\bauto\s*&{0,2}\s*\[|\bif\s+constexpr\b|\b(string_view|optional|variant|\w+_v(?=\s*<))\b|\.\.\.\s*\)\s*;/],
  [7, /\b(vector|pair|tuple|array|set|map)(?=\s+\w+\s*[({=]|\s*[({])|\b(greater|less)(?=\s*[({])/],
  [10, /\b(ranges|views|numbers)::|<=>|\b(concept|requires|consteval)\b|\.(contains|starts_with|ends_with)\b/],
];
/** The same for names that a program may define itself, so only the compiler's message tells. */
const LIBRARY_NAMES: readonly (readonly [major: number, string])[] = [
  [7, 'gcd|lcm|clamp|size|empty|as_const|apply|sample'],
  [9, 'reduce|(?:in|ex)clusive_scan|(?:from|to)_chars'],
  [10, 'ssize|span|midpoint|erase(?:_if)?|popcount|bit_(?:width|ceil|floor)|count[lr]_(?:zero|one)|has_single_bit'],
  [13, 'format'],
];
const NEEDS_64_BITS: Lack = { pattern: /\b__u?int128(_t)?\b/, reason: 'It uses $&, which a 32-bit compiler lacks.' };
/** Before this version, GCC lacks most of C++17, which is the usual standard of judges. */
const USUAL_SINCE = 7;

/** Says so if the compiler may be why it refused this source. `install` says how to get another. */
export function withCompilerBlamed(
  error: unknown,
  { source, isC }: { source: string; isC: boolean },
  { gccMajor = Infinity, pointerBits }: CompilerFacts,
  install: string,
): unknown {
  if (!(error instanceof CompileError) || error instanceof UnfitToolchain || error.ranAway) return error;
  const remedy = `For a newer compiler: ${install}`;
  const isNewer = ([since]: readonly [number, unknown]): boolean => !isC && gccMajor < since;
  const lackOf = (pattern: RegExp): Lack => ({ pattern, reason: `It uses ‘$&’, which GCC ${gccMajor} lacks.` });
  const refused = codeOnly(source, SLASH_SYNTAX)
    .split('\n')
    .filter((_, at) => error.whole.includes(`main.${isC ? 'c' : 'cpp'}:${at + 1}:`))
    .join('\n');
  const inSource = FEATURES.filter(isNewer).map(([, pattern]) => lackOf(pattern));
  const inMessage = LIBRARY_NAMES.filter(isNewer).map(([, names]) =>
    lackOf(new RegExp(`(?<=error: ['‘])(?:${names})(?=['’] (?:was not declared|is not a member))`)),
  );
  const reason =
    (pointerBits < 64 ? reasonIn(`${refused}\n${error.message}`, [NEEDS_64_BITS]) : undefined) ??
    reasonIn(refused, inSource) ??
    reasonIn(error.message, inMessage);
  if (reason) return new UnfitToolchain(`${reason} ${remedy}`, error);
  if (isC || gccMajor >= USUAL_SINCE) return error;
  const note = `GCC ${gccMajor} lacks most of C++17, so a judge may accept what it refuses. ${remedy}`;
  return new CompileError(`${note}\n${error.message}`, false, error.whole);
}
