// Sends the calls and the operations that would keep an old width through runtimes/wide.h.

import { NOT_UNDERSTOOD } from './formats.js';
import { isName, type Tokens } from './tokens.js';
import { setsAtAnyWidth, type Width } from './types.js';

const RENAMED: Readonly<Record<string, string>> = {
  abs: 'banrye_abs',
  labs: 'banrye_abs',
  llabs: 'banrye_abs',
  atoi: 'atol',
  stoi: 'stol',
};
const COUNTS_BITS = /^__builtin_(popcount|clz|ctz|ffs|parity)(l?l?)$/;

/** The places of the names that the program takes from a library. */
const libraryNames = (tokens: Tokens, names: RegExp): number[] =>
  tokens.find(names).filter((at) => !tokens.isMember(at) && !tokens.defines(tokens.text(at)));

function widenMemory(tokens: Tokens): void {
  for (const at of libraryNames(tokens, /^(mem(set|cpy|move|cmp)|bzero)$/)) {
    const given = tokens.argumentsOf(at);
    const bytes = given.at(-1);
    if (!bytes) tokens.all[at].spelled = NOT_UNDERSTOOD;
    else if (!tokens.texts(bytes).includes('sizeof')) tokens.wrap(given[0], 'banrye_bytes((', '))');
    if (bytes && tokens.text(at) === 'memset' && !setsAtAnyWidth(tokens, at))
      tokens.replace({ from: tokens.text(at - 2) === 'std' ? at - 2 : at, to: at + 1 }, 'banrye_memset');
  }
  for (const at of libraryNames(tokens, /^((m|c|re)alloc|alloca)$/)) {
    const given = tokens.argumentsOf(at);
    const bytes = given.at(-1);
    // A short has grown the most, to four times its size.
    if (bytes && !given.some((each) => tokens.texts(each).includes('sizeof'))) tokens.wrap(bytes, '4 * (', ')');
  }
  for (const at of libraryNames(tokens, /^(qsort|bsearch)$/)) {
    const [size, compare] = tokens.argumentsOf(at).slice(-2);
    if (!compare) tokens.all[at].spelled = NOT_UNDERSTOOD;
    else {
      // A size in plain digits is that of the old type.
      const items = tokens.argumentsOf(at).at(-4);
      if (items && !tokens.texts(size).includes('sizeof'))
        tokens.wrap(size, `((void)(`, `), sizeof *(${tokens.spelling(items)}))`);
      const isPlain = tokens.texts(compare).every((text) => isName(text) || text === '&');
      tokens.wrap(compare, `${isPlain ? 'banrye_by_sign' : NOT_UNDERSTOOD}(`, ')');
    }
  }
}

/** The start of an expression such as `a[i].b`, which ends at `last`. */
export function startOfOperand(tokens: Tokens, last: number): number {
  const at = tokens.partner(last);
  const before = tokens.text(at - 1);
  const isSameLine = tokens.all[at - 1]?.part === tokens.all[at].part;
  const isOperand = /^[\])]$/.test(before) || (isName(before) && !/^(return|else|case)$/.test(before));
  if (at < last)
    return isSameLine && isOperand && !(before === ')' && tokens.text(at) === '(')
      ? startOfOperand(tokens, at - 1)
      : at;
  return tokens.isMember(at) || before === '::' ? startOfOperand(tokens, at - 2) : at;
}

/** `v.size() - 1` wraps for an empty vector. A long long takes that as -1, and an __int128 would not. */
function signSizes(tokens: Tokens): void {
  for (const at of tokens.find(/^(size|length|strlen)$/)) {
    if (tokens.text(at + 1) !== '(' || tokens.defines(tokens.text(at))) continue;
    const span = { from: startOfOperand(tokens, at), to: tokens.partner(at + 1) + 1 };
    const isInArithmetic = [span.from - 1, span.to].some((side) => /^[-+*]$/.test(tokens.text(side)));
    if (isInArithmetic || tokens.all[at].part > 0) tokens.wrap(span, '((long)', ')');
  }
}

/** In `sum += term`, the term may now be an __int128 that the sum cannot hold. */
function checkOperands(tokens: Tokens): void {
  for (const at of tokens.find(/^[-+*]=$/)) {
    const target = { from: startOfOperand(tokens, at - 1), to: at };
    let to = at + 1;
    const { to: end } = tokens.restFrom(to);
    while (to < end && !/^[,:]$/.test(tokens.text(to))) to = tokens.partner(to) + 1;
    const isPlain = isName(tokens.text(target.from)) && !/^(\*|\+\+|--|operator)$/.test(tokens.text(target.from - 1));
    const hasComma = tokens.text(to) === ',' && tokens.texts({ from: at, to }).includes('<');
    if (!isPlain || hasComma || tokens.text(at - 1) === 'operator' || tokens.all[at].part > 0) continue;
    if (tokens.text(to) === ':') to = end;
    if (to > at + 1 && !/^[{"]/.test(tokens.text(at + 1)))
      tokens.wrap({ from: at + 1, to }, `banrye_operand((${tokens.spelling(target)}), (`, '))');
  }
}

export function widenLibraryCalls(tokens: Tokens, width: Width): void {
  for (const [name, wider] of Object.entries(RENAMED))
    for (const at of libraryNames(tokens, new RegExp(`^${name}$`)))
      if (tokens.text(at + 1) === '(') tokens.all[at].spelled = wider;
  for (const at of tokens.find('numeric_limits'))
    if (tokens.text(at - 1) !== 'using' && tokens.text(at + 1) === '<') tokens.all[at].spelled = 'banrye_limits';
  for (const at of libraryNames(tokens, COUNTS_BITS)) {
    const [value] = tokens.argumentsOf(at);
    if (!value) continue;
    tokens.wrap(value, tokens.text(at).endsWith('l') ? 'banrye_fit_64(' : 'banrye_fit_32(', ')');
    tokens.wrap({ from: at, to: value.to + 1 }, '((long)', ')');
  }
  widenMemory(tokens);
  if (width < 128) return;
  signSizes(tokens);
  checkOperands(tokens);
}
