// Gives `long` its 64 bits, with the literals, limits, functions and formats that go with it.

import type { Tokens } from '../copies/native/tokens.js';
import { literalOf, typesIn } from '../copies/native/types.js';
import { libraryName } from './names.js';

const WIDER: Readonly<Record<string, string>> = {
  atol: 'atoll',
  labs: 'llabs',
  ldiv: 'lldiv',
  ldiv_t: 'lldiv_t',
  strtol: 'strtoll',
  strtoul: 'strtoull',
  stol: 'stoll',
  stoul: 'stoull',
  to_ulong: 'to_ullong',
  LONG_MAX: '__LONG_LONG_MAX__',
  LONG_MIN: '(-__LONG_LONG_MAX__ - 1)',
  ULONG_MAX: '(__LONG_LONG_MAX__ * 2ULL + 1)',
  __LONG_MAX__: '__LONG_LONG_MAX__',
  __SIZEOF_LONG__: '8',
};
const OTHER_WORD = /^(signed|unsigned|int)$/;
const ROUNDING = /^l(round|rint)[fl]?$/;
const BUILT_IN = /^__builtin_(?:(popcount|clz|ctz|ffs|parity|clrsb)l|[su](add|sub|mul)l_overflow)$/;
const FAST_TYPE = /^u?int_fast(16|32)_t$/;
/** These give a `uint_fast32_t`, so that `rng() % 10 - 5` wraps at 64 bits on a judge, and fits a long long. */
const ENGINES: Readonly<Record<string, string>> = {
  mt19937:
    'mersenne_twister_engine<unsigned long long, 32, 624, 397, 31, 0x9908b0df, 11, 0xffffffff, 7, 0x9d2c5680, 15, 0xefc60000, 18, 1812433253> ',
  minstd_rand: 'linear_congruential_engine<unsigned long long, 48271, 0, 2147483647> ',
  minstd_rand0: 'linear_congruential_engine<unsigned long long, 16807, 0, 2147483647> ',
  default_random_engine: 'linear_congruential_engine<unsigned long long, 16807, 0, 2147483647> ',
};
/** glibc takes `L`, `q` and `ll` for the same, also before the letter of a real number. */
const CONVERSION = /%(?:%|([-+ #0'*.\d$]*)(?:[lLq]([diuxXon])|ll([feg])))/g;
export const FORMATTED = /(printf|scanf)$/;

/** Whether this word stands before the first brace of its line, as the parameters of a function do. */
function isInHead(tokens: Tokens, at: number, lines: readonly number[]): boolean {
  for (let before = at - 1; lines[before] === lines[at]; before--) if (tokens.text(before) === '{') return false;
  return true;
}

function linesOf({ all }: Tokens): number[] {
  let line = 1;
  return all.map(({ gap }, at) => {
    line += ((all[at - 1]?.text ?? '') + gap).split('\n').length - 1;
    return line;
  });
}

/** Returns whether there was a `long` to widen. */
function widenTypes(tokens: Tokens, narrowLines: ReadonlySet<number>): boolean {
  // After `#define long long long`, the macro's own text is wide enough.
  const isMacro = tokens.find('long').some((at) => tokens.isMacroName(at));
  const lines = narrowLines.size > 0 ? linesOf(tokens) : [];
  // With `#define int long`, `long int` is a long long already.
  const intIsLong = tokens.find('int').some((at) => tokens.isMacroName(at) && tokens.text(at + 1) === 'long');
  const lone = typesIn(tokens).flatMap(({ from, to, kind }) => {
    const words = tokens.texts({ from, to });
    const isLone = words.filter((word) => word === 'long').length === 1 && !(intIsLong && words.includes('int'));
    return isLone && kind === 'long' ? [from + words.indexOf('long')] : [];
  });
  const widened = isMacro ? [] : lone.filter((at) => !narrowLines.has(lines[at]) || !isInHead(tokens, at, lines));
  for (const at of widened) {
    // A cast such as long(x) takes a type of one word, also where a macro stands for the type.
    const isAlone = tokens.isMacroName(at - 1) || ![at - 1, at + 1].some((side) => OTHER_WORD.test(tokens.text(side)));
    const uses = tokens.isMacroName(at - 1) ? tokens.find(tokens.text(at - 1)) : [at];
    const isCast = (use: number): boolean =>
      /^[({]$/.test(tokens.text(use + 1)) && tokens.all[use + 1].part === tokens.all[use].part;
    tokens.all[at].spelled = isAlone && uses.some(isCast) ? 'banrye_long' : 'long long';
  }
  return widened.length > 0;
}

/** A format may also stand in a macro or a variable. There a space is no flag, as "50% less" shows. */
function widenFormats(tokens: Tokens): void {
  if (!tokens.has(FORMATTED)) return;
  for (const at of tokens.find(/^"/)) {
    const callee = tokens.text(tokens.parent(at) - 1);
    const isPlainText = /^f?puts$/.test(callee) || tokens.text(at - 1) === '<<';
    const isKept = (options: string): boolean => isPlainText || (options.includes(' ') && !FORMATTED.test(callee));
    tokens.all[at].spelled = tokens.all[at].spelled.replace(CONVERSION, (whole, options, integer, real) =>
      whole === '%%' || isKept(options) ? whole : `%${options}${real ? `L${real}` : `ll${integer}`}`,
    );
  }
}

/**
 * A function for `long` beside one for `long long` would now be defined twice. So the heads on `narrowLines` stay as
 * they are, and no value reaches them. Returns whether the source names `long` itself.
 */
export function widenLong(tokens: Tokens, narrowLines: ReadonlySet<number>): boolean {
  const respell = (names: RegExp | string, spell: (name: string) => string): void => {
    for (const at of tokens.find(names)) tokens.all[at].spelled = spell(tokens.text(at));
  };
  const literals = tokens.find(/^\d[\w']*$/).filter((at) => {
    const text = tokens.text(at);
    return /(?<!l)lu?$/i.test(text) && literalOf(text)?.kind === 'long';
  });
  for (const at of literals) tokens.all[at].spelled = tokens.text(at).replace(/l(?=u?$)/i, 'LL');
  for (const [name, wider] of Object.entries({ ...WIDER, ...ENGINES }))
    if (libraryName(tokens, name)) respell(name, () => wider);
  for (const [name, engine] of Object.entries(ENGINES))
    for (const at of tokens
      .find(name)
      .filter((each) => tokens.text(each - 3) === 'using' && tokens.text(each - 2) === 'std'))
      tokens.all[at].spelled = engine.split('<')[0];
  respell(ROUNDING, (name) => `l${name}`);
  respell(BUILT_IN, (name) => name.replace(/l(_overflow)?$/, 'll$1'));
  respell(FAST_TYPE, (name) => name.replace(/_fast\d+/, '64'));
  widenFormats(tokens);
  return widenTypes(tokens, narrowLines) || literals.length > 0;
}
