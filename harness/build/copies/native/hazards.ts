// Finds how far a program can be widened before it would mean something else.

import { isName, isNumber, type Tokens } from './tokens.js';
import { literalOf, typesIn, type Width } from './types.js';

/** Code that looks at how a number lies in memory, or that tests for overflow itself. */
const DEPENDS_ON_WIDTH =
  /^(union|reinterpret_cast|bit_cast|asm|__asm__|_mm\w+|__m\d+\w?|vector_size|va_arg|__builtin_\w+_overflow\w*|hex|oct|make_unsigned(_t)?|UINT(32)?_MAX)$/;
/** Sources of unsigned values of 64 bits, which an __int128 would not take as negative. */
const GIVES_UNSIGNED = /^(npos|mt19937_64|U(LL|L)ONG_MAX|UINT64_MAX|SIZE_MAX|to_ull?ong|__u?int128(_t)?)$/;

/** The name that a typedef, a using or a macro gives to the code at `at`. */
function aliasAt(tokens: Tokens, at: number): number | undefined {
  const { part } = tokens.all[at];
  let start = at;
  while (start > 0 && tokens.all[start - 1].part === part && (part > 0 || !/^[;{}]$/.test(tokens.text(start - 1))))
    start--;
  if (part > 0) return start + 2;
  if (tokens.text(start) === 'using') return start + 1;
  return tokens.text(start) === 'typedef' ? tokens.restFrom(start + 1).to - 1 : undefined;
}

/** Many programs begin with a list of aliases, most of which they never use. */
function isUsed(tokens: Tokens, at: number, seen = new Set<number>()): boolean {
  const alias = aliasAt(tokens, at);
  if (alias === undefined || !isName(tokens.text(alias))) return true;
  if (seen.has(alias)) return false;
  seen.add(alias);
  return tokens.find(tokens.text(alias)).some((use) => use !== alias && isUsed(tokens, use, seen));
}

/** Beside a wider signed number, an unsigned one would no longer wrap. */
function widthsForUnsigned(tokens: Tokens): Width[] {
  const isHarmless = (at: number): boolean =>
    [tokens.parent(at), tokens.parent(tokens.parent(at))].some((open) => tokens.text(open - 1) === 'srand') ||
    (tokens.text(at - 1) === '(' && tokens.text(at - 2) === 'for');
  const literals = tokens.find(/^\d/).map((from) => ({ from, ...literalOf(tokens.text(from)) }));
  const intIsLong = tokens.find('int').some((at) => tokens.isMacroName(at));
  return [...typesIn(tokens), ...literals]
    .filter(({ from, isUnsigned }) => isUnsigned && !isHarmless(from) && isUsed(tokens, from))
    .map(({ from, kind }) => {
      if (kind === 'int') return 32;
      return kind === 'long' || (intIsLong && tokens.text(from) === 'unsigned') ? 64 : 128;
    });
}

/** A shift may reach the sign bit on purpose, or pack two numbers into one that is later cut in half. */
function widthsForShifts(tokens: Tokens): Width[] {
  return tokens.find(/^<<=?$/).map((at): Width => {
    const [left, right] = [tokens.text(at - 1), tokens.text(at + 1)];
    const isLimit = tokens.texts({ from: at + 2, to: at + 5 }).join('') === ')-1' || tokens.text(at - 3) === '-';
    if (isNumber(left) && isLimit) return 128;
    if (right === '31' && literalOf(left)?.kind !== 'long') return 32;
    if (right === '32' && !isNumber(left)) return 32;
    return right === '63' ? 64 : 128;
  });
}

/** A header of the author's own is not widened. One under a condition is usually for debugging at home. */
function includesOwnHeader(tokens: Tokens): boolean {
  let depth = 0;
  return tokens.all.some(({ text, directive = '' }, at) => {
    if (text !== '#') return false;
    depth += directive.startsWith('if') ? 1 : directive === 'endif' ? -1 : 0;
    return (
      directive === 'include' && depth === 0 && /^"(?!bits\/|std|string\.h|math\.h).*\.\w+"/.test(tokens.text(at + 2))
    );
  });
}

/** As in `sizeof a / 4` or `sizeof(int) * 8`. */
function assumesSize(tokens: Tokens): boolean {
  return tokens.find('sizeof').some((at) => {
    const end = tokens.partner(at + 1) + 1;
    const around = `${tokens.text(at - 2)}${tokens.text(at - 1)} ${tokens.text(end)}${tokens.text(end + 1)}`;
    const countsBits = /^(8|CHAR_BIT)\* | (\*(8|CHAR_BIT)|<<3)$/.test(around);
    return / (\/|>>)\d+$/.test(around) || (countsBits && !/alloc|^mem/.test(tokens.text(tokens.parent(at) - 1)));
  });
}

export function safeWidth(tokens: Tokens): number {
  const uses = (names: RegExp): boolean => tokens.find(names).some((at) => isUsed(tokens, at));
  const castsAddress = tokens
    .find('&')
    .some((at) => /^(int|long|short|float|double|char) \* \)$/.test(tokens.texts({ from: at - 3, to: at }).join(' ')));
  const undoesInt = tokens.all.some(({ text, directive }) => directive === 'undef' && text === 'int');
  const searchesString = tokens.has('string') && tokens.find(/^r?find(_\w+_of)?$/).some((at) => tokens.isMember(at));
  if (uses(DEPENDS_ON_WIDTH) || castsAddress || assumesSize(tokens) || includesOwnHeader(tokens)) return 32;
  const most = uses(GIVES_UNSIGNED) || searchesString || undoesInt ? 64 : 128;
  return Math.min(most, ...widthsForUnsigned(tokens), ...widthsForShifts(tokens));
}
