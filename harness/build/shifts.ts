// Guards `1 << n`, the count of subsets in the usual brute force. Past its type's range it wraps round in silence, and
// even the sanitizers let C++ shift into the sign bit.

import { codeOnly, lineAt, SLASH_SYNTAX } from './repair.js';

/** What a guard prints as it ends the program, before its line's number. */
export const PAST_RANGE = 'shift past its range at line ';

/** An expression that is `count`, and ends the program with `message` if `count` is above `most`. */
type Guard = (count: string, most: number, message: string) => string;

const native: Guard = (count, most, message) =>
  `((${count}) > ${most} ? (fputs("${message}\\n", stderr), __builtin_trap(), 0) : (${count}))`;
const script: Guard = (count, most, message) =>
  `((${count}) > ${most} ? (() => { throw new Error("${message}"); })() : (${count}))`;

/** With `isInferred`, a plain 1 takes its width from its use, so only a loop's bound is known to be too large. */
const LANGUAGES: Record<string, { guard: Guard; isInferred?: boolean }> = {
  cpp: { guard: native },
  javascript: { guard: script },
  typescript: { guard: script },
  java: { guard: (count, most, message) => `((${count}) > ${most} ? Integer.parseInt("${message}") : (${count}))` },
  kotlin: { guard: (count, most, message) => `(if ((${count}) > ${most}) error("${message}") else (${count}))` },
  rust: {
    guard: (count, most, message) => `(if (${count}) > ${most} { panic!("${message}") } else { ${count} })`,
    isInferred: true,
  },
  go: {
    guard: (count, most, message) =>
      `func() uint { if (${count}) > ${most} { panic("${message}") }; return uint(${count}) }()`,
    isInferred: true,
  },
};

/** A 1 that ends a longer operand, as in `cout << -1 << endl`, is not what is shifted. */
const SHIFT = /(?<![\w.]|(?:<<|[-+*/%])\s*)1(u?l{0,2}|ll?u|_?[iu](?:32|64|size))?\s*(?:<<(?!=)|shl\b)\s*/gi;
/** A name, a member, an item or a length, with arithmetic. Nothing in it has an effect, so it may be read twice. */
const PLAIN_COUNT = /^(?!.*(\+\+|--|=))(?=.*[A-Za-z_])(?!.*\b(?!(size|length|len|sz|count)\()\w+\().+$/;
const BITWISE = {
  before: /(?<![&|])[&|^~]=?[\s(]*$|\b(and|or|xor)[\s(]*$/,
  after: /^[\s)]*([&|^](?![&|])|(and|or|xor)\b)/,
};
const LOOP_BOUND = /\bfor\b.*(\.\.=?|<=?)[\s(]*$/;

/** Where the right operand of a shift ends, given where it starts. */
function countEnd(code: string, from: number): number {
  for (let at = from, depth = 0; at < code.length; at++) {
    if ('(['.includes(code[at])) depth++;
    else if (depth > 0) depth -= Number(')]'.includes(code[at]));
    else if (
      /[)\],;<>=!&|^?:{}\n]/.test(code[at]) ||
      /^\s+(and|or|xor|until|step|downTo)\b/.test(code.slice(at, at + 12))
    )
      return at;
  }
  return code.length;
}

/** The same program with its shifts guarded, on the same lines. It is `text` itself if there is nothing to guard. */
export function withGuardedShifts(text: string, languageId: string): string {
  const language = LANGUAGES[languageId];
  if (!language) return text;
  const code = codeOnly(text, SLASH_SYNTAX);
  let [guarded, copied] = ['', 0];
  for (const { 0: shift, 1: suffix = '', index } of code.matchAll(SHIFT)) {
    const from = index + shift.length;
    const to = countEnd(code, from);
    const count = code.slice(from, to).trim();
    const before = code.slice(code.lastIndexOf('\n', index) + 1, index);
    const isBound = LOOP_BOUND.test(before);
    if (from < copied || !PLAIN_COUNT.test(count) || (language.isInferred && !isBound)) continue;
    // The top bit is of use in a mask, or in an unsigned type.
    const mayUseTopBit =
      /^u|u$/i.test(suffix) || BITWISE.before.test(before) || BITWISE.after.test(code.slice(to, to + 20));
    const most = language.isInferred ? 30 : (/l/i.test(suffix) ? 62 : 30) + Number(mayUseTopBit);
    guarded += `${text.slice(copied, from)}${language.guard(count, most, PAST_RANGE + lineAt(text, index))} `;
    copied = to;
  }
  return guarded + text.slice(copied);
}
