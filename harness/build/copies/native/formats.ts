// Makes the calls of printf and scanf fit the wider types. Each number is converted, so its type need not be known.

import { placesIn, type Span, type Tokens } from './tokens.js';
import type { Width } from './types.js';

const FORMATTED = /^(f|s|sn)?(printf|scanf)(_s)?$/;
export const PRINTED = /%([-+ #0']*(?:\d+|\*)?(?:\.(?:\d+|\*)?)?)(hh?|ll?|I64|[Lzjtq])?([a-zA-Z%])/g;
const SCANNED = /%(\*?\d*)(hh?|ll?|I64|[Lzjtq])?([a-zA-Z%]|\[\^?\]?[^\]]*\])/g;
/** Nothing has this name, so a call that was not understood keeps the copy from being built, unless it is never made. */
export const NOT_UNDERSTOOD = 'banrye_not_understood';

interface Conversion {
  readonly spelled: string;
  /** For each argument that it takes, the function or the cast for printf, or the type that scanf reads. */
  readonly takes: readonly string[];
}

const isLong = (size: string): boolean => /^[lLIzjtq]/.test(size);

function printed(width: Width, options: string, size: string, letter: string): Conversion {
  const stars = [...options.matchAll(/\*/g)].map(() => '(signed)');
  const as = (spelled: string, cast: string): Conversion => ({
    spelled: `%${options}${spelled}`,
    takes: [...stars, cast],
  });
  if (letter === '%') return { spelled: '%%', takes: [] };
  if (/[di]/.test(letter))
    return width === 128 && options === '' ? as('s', 'banrye_digits') : as('lld', 'banrye_fit_signed');
  if (/[uxXo]/.test(letter))
    return isLong(size) ? as(`ll${letter}`, 'banrye_fit_64') : as(size + letter, 'banrye_fit_32');
  if (/[feg]/i.test(letter)) return as(`L${letter}`, '(banrye_real)');
  return as(size + letter, letter === 'c' ? '(signed)' : '');
}

function scanned(options: string, size: string, letter: string): Conversion {
  const as = (spelled: string, type: string): Conversion => ({
    spelled: `%${options}${spelled}`,
    takes: options.startsWith('*') || letter === '%' ? [] : [type],
  });
  if (/^[diuxXo]$/.test(letter)) return as(`ll${letter}`, /[di]/.test(letter) ? 'banrye_long' : 'banrye_unsigned');
  if (/^[feg]$/i.test(letter)) return as(`L${letter}`, 'banrye_real');
  return as(size + letter, letter === 'n' ? NOT_UNDERSTOOD : '');
}

/** Respells a format, and gives what it takes. Of `last ? "%d\n" : "%d "`, both choices must take the same. */
function respell(tokens: Tokens, format: Span, isScan: boolean, width: Width): string[] | undefined {
  const choices: string[][] = [];
  const question = placesIn(format).find((at) => tokens.text(at) === '?') ?? format.from - 1;
  for (const at of placesIn({ from: question + 1, to: format.to })) {
    const token = tokens.all[at];
    if (/^[:()]$/.test(token.text)) continue;
    if (!token.text.startsWith('"')) return undefined;
    if (choices.length === 0 || !tokens.text(at - 1).startsWith('"')) choices.push([]);
    token.spelled = token.text.replace(isScan ? SCANNED : PRINTED, (_, options, size = '', letter) => {
      const { spelled, takes } = isScan ? scanned(options, size, letter) : printed(width, options, size, letter);
      choices.at(-1)?.push(...takes);
      return spelled;
    });
  }
  return new Set(choices.map((takes) => takes.join())).size === 1 ? choices[0] : undefined;
}

/** scanf reads into variables of known types, and those that it has read are then copied to the program's. */
function scanThroughVariables(tokens: Tokens, call: Span, targets: readonly Span[], types: readonly string[]): void {
  const before: string[] = [];
  const after: string[] = [];
  for (const [at, type] of types.entries()) {
    if (!type) continue;
    before.push(`${type} banrye_read_${at}; BANRYE_AUTO banrye_to_${at} = (${tokens.spelling(targets[at])});`);
    after.push(`if (banrye_count > ${at}) *banrye_to_${at} = banrye_read_${at};`);
    for (const place of placesIn(targets[at])) Object.assign(tokens.all[place], { before: '', after: '' });
    tokens.replace(targets[at], `&banrye_read_${at}`);
  }
  if (before.length > 0)
    tokens.wrap(call, `({ ${before.join(' ')} long banrye_count = `, `; ${after.join(' ')} banrye_count; })`);
}

/** This comes after all other changes, since it moves the arguments of scanf. */
export function widenFormats(tokens: Tokens, width: Width): void {
  const calls = tokens.find(FORMATTED).flatMap((at) => {
    const name = tokens.text(at);
    if (tokens.isMember(at) || tokens.isMacroName(at)) return [];
    const isAlias = tokens.isMacroName(at - 1) && tokens.all[at + 1]?.part !== tokens.all[at].part;
    const places = isAlias ? tokens.find(tokens.text(at - 1)).filter((use) => use !== at - 1) : [at];
    return places.map((place) => ({ at: place, name }));
  });
  const unique = new Map(calls.map(({ at, name }) => [at, name]));
  for (const [at, name] of [...unique].sort(([a], [b]) => b - a)) {
    const given = tokens.argumentsOf(at);
    const [format, ...values] = given.slice(name.startsWith('sn') ? 2 : /^(printf|scanf)/.test(name) ? 0 : 1);
    if (format && values.length === 0 && !tokens.texts(format).includes('__VA_ARGS__')) continue;
    const isScan = name.includes('scanf');
    const takes = format && respell(tokens, format, isScan, width);
    if (!takes || takes.length > values.length) {
      // What goes to standard error is no part of the answer.
      if (tokens.text(at + 2) !== 'stderr') tokens.all[at].spelled = NOT_UNDERSTOOD;
    } else if (isScan) {
      const from = tokens.text(at - 1) === '::' ? at - (tokens.text(at - 2) === 'std' ? 2 : 1) : at;
      scanThroughVariables(tokens, { from, to: tokens.partner(at + 1) + 1 }, values, takes);
    } else for (const [index, cast] of takes.entries()) if (cast) tokens.wrap(values[index], `${cast}(`, ')');
  }
}
