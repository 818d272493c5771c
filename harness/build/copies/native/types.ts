// Widens the types and the literals. An int becomes a long, so that it stays apart from a long long in overloads,
// and so that runtimes/wide.h can tell from a type what it was.

import { isNumber, type Span, type Tokens } from './tokens.js';

/** The bits of the widest signed integer that is made: 128 widens long long too, and 32 widens no number at all. */
export type Width = 128 | 64 | 32;

export interface WrittenType extends Span {
  readonly isUnsigned: boolean;
  readonly kind: 'char' | 'short' | 'int' | 'long' | 'huge' | 'real';
}

const TYPE_WORD =
  /^(signed|unsigned|char|short|int|long|float|double|__int128|u?int(_fast|_least)?(8|16|32|64)_t|size_t|uint|ulong)$/;
const KINDS: readonly [RegExp, WrittenType['kind']][] = [
  [/float|double/, 'real'],
  [/128/, 'huge'],
  [/char|8_t/, 'char'],
  [/long|64|size_t|fast/, 'long'],
  [/short|16/, 'short'],
];
const LIMIT_OF_INT = /^(INT(32)?_(MAX|MIN)|__INT_MAX__|RAND_MAX)$/;
const LIMIT_OF_LONG = /^((LL?|L|LONG_L)ONG_(MAX|MIN)|INT64_(MAX|MIN))$/;
/** The driver of a function in C passes these as pointers to int. */
const DRIVERS_SIZE = /^return(Size|Col\w*Sizes?)$|[cC]ol\w*Sizes?$/;

export function typesIn(tokens: Tokens): WrittenType[] {
  const types: WrittenType[] = [];
  for (const first of tokens.find(TYPE_WORD)) {
    if (tokens.isMacroName(first) || first < (types.at(-1)?.to ?? 0)) continue;
    const goesOn = (at: number): boolean => tokens.all[at]?.part === tokens.all[first].part;
    let to = first + 1;
    for (;;) {
      const next = tokens.text(to) === 'const' ? to + 1 : to;
      if (!goesOn(next) || !TYPE_WORD.test(tokens.text(next)) || /_t$|^u(int|long)$/.test(tokens.text(next))) break;
      to = next + 1;
    }
    const from = tokens.text(first - 1) === '::' && tokens.text(first - 2) === 'std' ? first - 2 : first;
    const written = tokens.texts({ from: first, to }).join(' ');
    const kind = KINDS.find(([pattern]) => pattern.test(written))?.[1] ?? 'int';
    types.push({ from, to, kind, isUnsigned: /\bu|size_t/.test(written) });
  }
  return types;
}

export function literalOf(
  text: string,
): { digits: string; kind: 'int' | 'long' | 'real'; isUnsigned: boolean } | undefined {
  const [, real] = /^((?=.*[.e])[\d.']+(?:e[+-]?\d+)?)[fl]?$/i.exec(text) ?? [];
  if (real) return { digits: real, kind: 'real', isUnsigned: false };
  const [, digits, suffix] = /^(0x[\da-f']+|0b[01']+|[\d']+)([ul]*)$/i.exec(text) ?? [];
  if (!digits || !isNumber(text)) return undefined;
  const value = BigInt(digits.replaceAll("'", '').replace(/^0(?=[0-7]+$)/, '0o'));
  const isDecimal = !/^0./.test(digits);
  const isUnsigned = /u/i.test(suffix);
  const isLong = /l/i.test(suffix) || value >= (isDecimal && !isUnsigned ? 2n ** 31n : 2n ** 32n);
  return { digits, kind: isLong ? 'long' : 'int', isUnsigned: isUnsigned || value >= (isLong ? 2n ** 63n : 2n ** 31n) };
}

/** Whether the language, or a function's driver, wants an int in this place. */
function mustStay(tokens: Tokens, { from, to }: Span): boolean {
  const open = tokens.parent(from);
  const owner = tokens.text(open) === '(' ? tokens.text(open - 1) : '';
  const isPostfixMark = /^(\+\+|--)$/.test(owner) && tokens.text(open - 2) === 'operator' && tokens.text(to) !== '&';
  const name = tokens.texts({ from: to, to: to + 3 }).find((text) => text !== '*') ?? '';
  const isDriversSize = owner !== '' && tokens.text(to) === '*' && DRIVERS_SIZE.test(name) && !tokens.has('main');
  const isNodesValue = name === 'val' && /^(List|Tree)Node$/.test(tokens.text(open - 1)) && !tokens.has('main');
  return tokens.text(to) === 'main' || isNodesValue || owner === 'main' || isPostfixMark || isDriversSize;
}

/** Whether a call of memset gives 0 or -1, which have the same bytes at any width. */
export function setsAtAnyWidth(tokens: Tokens, call: number): boolean {
  const [, byte] = tokens.argumentsOf(call);
  return byte !== undefined && /^(0|-1|false|0xff)$/i.test(tokens.texts(byte).join(''));
}

export function widenTypes(tokens: Tokens, width: Width): void {
  // wide.h would take a widened short for an int, and give it an int's pattern or limits.
  const keepsShort = tokens.has('numeric_limits') || !tokens.find('memset').every((at) => setsAtAnyWidth(tokens, at));
  // After `#define int long long`, the macro's own text is widened instead.
  const isMacro = (word: string): boolean => tokens.find(word).some((at) => tokens.isMacroName(at));
  const macros = new Set(['int', 'long', 'short', 'float', 'double'].filter(isMacro));
  for (const type of typesIn(tokens)) {
    const words = tokens.texts(type);
    const isInMacro = tokens.all[type.from].part > 0;
    const definesKeyword = isInMacro && macros.has(tokens.text(type.from - 1));
    if (type.isUnsigned || (!definesKeyword && words.some((word) => macros.has(word)))) continue;
    if (mustStay(tokens, type)) continue;
    // A cast such as double(x) takes a type of one word.
    const isOneWord = words.length === 1 && (isInMacro || /^[({]$/.test(tokens.text(type.to)));
    const spelled = {
      char: undefined,
      huge: undefined,
      short: keepsShort ? undefined : 'long',
      int: 'long',
      long: width === 128 ? '__int128' : isOneWord ? 'banrye_long' : 'long long',
      real: isOneWord ? 'banrye_real' : 'long double',
    }[type.kind];
    if (spelled) tokens.replace(type, words.includes('const') ? `const ${spelled}` : spelled);
  }
}

export function widenLiterals(tokens: Tokens, width: Width): void {
  // A program that goes through all 32 bits may mean 1 << 31 as the sign bit.
  const mayReachSignBit = tokens.find(/^3[12]$/).some((at) => /^(<|<=|=|,)$/.test(tokens.text(at - 1)));
  // A directive can test a macro only if it has no cast in it.
  const tested = new Set(
    tokens.all.flatMap(({ text, directive }) => (/^(el)?if$/.test(directive ?? '') ? [text] : [])),
  );
  const testedParts = new Set(
    tokens.all.flatMap(({ text, part }, at) => (tested.has(text) && tokens.isMacroName(at) ? [part] : [])),
  );
  for (const at of tokens.find(/^\.?\d/)) {
    const token = tokens.all[at];
    const literal = literalOf(token.text);
    if (!literal || literal.isUnsigned || testedParts.has(token.part)) continue;
    const isPureVirtual = /^(\)|const|override) = 0 ;$/.test(tokens.texts({ from: at - 2, to: at + 2 }).join(' '));
    const isPasted = tokens.text(at - 1) === '##' || tokens.text(at + 1) === '##';
    if (isPureVirtual || isPasted) continue;
    if (literal.kind === 'int' && mayReachSignBit && tokens.text(at + 1) === '<<' && !isNumber(tokens.text(at + 2)))
      continue;
    if (literal.kind !== 'long') token.spelled = `${literal.digits}L`;
    else token.spelled = width === 128 ? `((__int128)${literal.digits}LL)` : `${literal.digits}LL`;
  }
  const cast = (names: RegExp, type: string): void => {
    for (const at of tokens.find(names))
      if (!tokens.defines(tokens.text(at))) tokens.all[at].spelled = `((${type})${tokens.text(at)})`;
  };
  cast(LIMIT_OF_INT, 'long');
  cast(LIMIT_OF_LONG, width === 128 ? '__int128' : 'long long');
}
