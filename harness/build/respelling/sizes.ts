// For a 32-bit compiler: gives sizes their 64 bits, so that `v.size() - 1` is -1 in a long long, as on a judge.

import { PRINTED } from '../copies/native/formats.js';
import { startOfOperand } from '../copies/native/library.js';
import { isName, type Tokens } from '../copies/native/tokens.js';
import { libraryName } from './names.js';
import { FORMATTED } from './widths.js';

const SIZE = 'unsigned long long';

/** What `find` gives is compared with -1, which only its own width allows. */
function holdsPlace(tokens: Tokens, name: string): boolean {
  const isFound = (at: number): boolean =>
    tokens.text(at + 1) === '=' && tokens.texts(tokens.restFrom(at + 2)).some((text) => /^(r?find|npos$)/.test(text));
  return tokens.find(name).some(isFound);
}

/** On a judge each argument takes 64 bits, so `%d` with a long long does not shift the arguments after it. */
function fitArguments(tokens: Tokens): void {
  for (const at of tokens.find(/^(f|s|sn)?printf$/)) {
    const given = tokens.argumentsOf(at);
    const formatAt = given.findIndex(({ from }) => tokens.text(from).startsWith('"'));
    if (formatAt < 0 || tokens.texts(given[formatAt]).some((text) => !text.startsWith('"'))) continue;
    const casts = [...tokens.spelling(given[formatAt]).matchAll(PRINTED)].flatMap(([, options, size = '', letter]) => [
      ...[...options.matchAll(/\*/g)].map(() => 'signed'),
      ...(letter === '%' ? [] : [/[diuxXoc]/.test(letter) ? (/ll|j|I64/.test(size) ? 'long long' : 'signed') : '']),
    ]);
    for (const [rank, value] of given.slice(formatAt + 1).entries())
      if (casts[rank] && !tokens.texts(value).some((text) => text === '__VA_ARGS__' || text === '<'))
        tokens.wrap(value, `(${casts[rank]})(`, ')');
  }
}

export function widenSizes(tokens: Tokens): void {
  for (const at of tokens.find(/^(size|length|strlen|sizeof)$/)) {
    const name = tokens.text(at);
    const isCall = tokens.text(at + 1) === '(' && tokens.isMember(at) === /^(size|length)$/.test(name);
    // The `size(item)` of a union-find in a header gives an int.
    const isOwnMethod = tokens.isMember(at) && tokens.text(at + 2) !== ')';
    if (!isCall || isOwnMethod || !libraryName(tokens, name)) continue;
    const from = startOfOperand(tokens, at);
    // In `vector<int>(3).size()`, the operand begins further back.
    const isWhole = isName(tokens.text(from)) || (tokens.text(from) === '(' && tokens.text(from - 1) !== '>');
    if (isWhole) tokens.wrap({ from, to: tokens.partner(at + 1) + 1 }, `((${SIZE})`, ')');
  }
  for (const at of tokens.find('size_t')) {
    const isOfOperator = tokens.text(tokens.parent(at) - 1) === 'new';
    if (isOfOperator || tokens.text(at + 1) === ';' || holdsPlace(tokens, tokens.text(at + 1))) continue;
    const from = tokens.text(at - 1) === '::' ? at - (tokens.text(at - 2) === 'std' ? 2 : 1) : at;
    tokens.replace({ from, to: at + 1 }, 'banrye_ulong');
  }
  if (!tokens.has(FORMATTED)) return;
  for (const at of tokens.find(/^"/))
    tokens.all[at].spelled = tokens.all[at].spelled.replace(/(%\d*)z(?=[diux])/g, '$1ll');
  fitArguments(tokens);
}
