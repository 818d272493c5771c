// The values of one field, in the notation, from the calls that read it.

import { quoted } from '../facts/fact.js';
import { lettersOfClass, SIMPLE_PATTERN } from '../programs/tokens.js';
import { fit, greatest, isConstant, type Known, least, type Point } from './fit.js';
import type { Asked, Call } from './trace.js';

/** One call, with the values before it. */
export interface Reading {
  readonly call: Call;
  readonly known: Known;
  /** Whether the validator accepts the input that it stands in. */
  readonly isLegal: boolean;
}

/** For a word whose pattern has no longest length. A condition of the validator usually lowers it. */
export const LONGEST_WORD = 1_000_000n;
const MOST_OPTIONS = 12;
const FEWEST_LEGAL = 3;
/** Of a class such as the small letters, a word that is seen to have this many may have all. */
const WHOLE_CLASS_FROM = 9;
const CLASSES = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789'];

/** Where no expression gives a bound, it is the widest that was seen. */
function boundOf(side: 'min' | 'max', points: readonly Point[], names: readonly string[]): string {
  return fit(points, names) ?? String((side === 'min' ? least : greatest)(points.map(({ value }) => value)));
}

function rangeOf(
  readings: readonly Reading[],
  names: readonly string[],
  boundsOf: (call: Call) => { min: bigint; max: bigint },
): [min: string, max: string] {
  const side = (name: 'min' | 'max'): string =>
    boundOf(
      name,
      readings.map(({ call, known }) => ({ known, value: boundsOf(call)[name] })),
      names,
    );
  return [side('min'), side('max')];
}

function decimals(all: readonly (Asked & { kind: 'decimal' })[]): string {
  const min = all.reduce((most, each) => Math.min(most, each.min), Infinity);
  const max = all.reduce((most, each) => Math.max(most, each.max), -Infinity);
  const { places } = all[0];
  const unit = 10 ** places;
  const [first, last] = [Math.ceil(min * unit - 1e-6) / unit, Math.floor(max * unit + 1e-6) / unit];
  return `${first.toFixed(places)}..${last.toFixed(places)}`;
}

const patternOf = ({ asked }: Call): string => (asked.kind === 'word' ? asked.pattern : '');
const optionsOf = (tokens: readonly string[]): string => `:{${tokens.map(quoted).join(',')}}`;

function lengthsOf(call: Call): { min: bigint; max: bigint } {
  const [simple, , min, max = min, open] = SIMPLE_PATTERN.exec(patternOf(call)) ?? [];
  if (min) return { min: BigInt(min), max: BigInt(max) };
  return { min: 1n, max: simple && !open ? 1n : LONGEST_WORD };
}

function lettersSeenIn(tokens: readonly string[]): string[] {
  const seen = new Set(tokens.join(''));
  const whole = CLASSES.filter((all) => [...all].filter((letter) => seen.has(letter)).length >= WHOLE_CLASS_FROM);
  return [...new Set([...seen, ...whole.join('')])];
}

function words(readings: readonly Reading[], names: readonly string[]): string | undefined {
  const patterns = [...new Set(readings.map(({ call }) => patternOf(call)))];
  const classes = patterns.map((pattern) => (pattern ? SIMPLE_PATTERN.exec(pattern)?.[1] : '^'));
  if (classes.includes(undefined)) {
    if (patterns.length > 1) return undefined;
    const alternatives = /^\(?([\w|]+)\)?$/.exec(patterns[0])?.[1];
    // testlib passes over a space in a pattern, unless it is escaped.
    const source = patterns[0].replace(/\\.|[ /]/g, (part) => ({ ' ': '', '\\ ': ' ', '/': '\\/' })[part] ?? part);
    return alternatives ? optionsOf(alternatives.split('|')) : `:/${source}/`;
  }
  const legal = readings.filter(({ isLegal }) => isLegal);
  const tokens = [...new Set(legal.map(({ call }) => call.token))];
  const isStated = classes.every((members) => !members?.startsWith('^'));
  // The validator takes such a line apart by itself, so its calls do not show the layout.
  if (!isStated && (tokens.length === 0 || tokens.some((token) => /\d | \d/.test(token)))) return undefined;
  const lengths = legal.map(({ call, known }) => ({ known, value: BigInt(call.token.length) }));
  const stated = legal.length >= FEWEST_LEGAL ? fit(lengths, names) : undefined;
  const areOptions = tokens.length <= MOST_OPTIONS && legal.length >= 3 * tokens.length && !/\s/.test(tokens.join(''));
  if (!isStated && areOptions && (!stated || isConstant(stated))) return optionsOf(tokens);

  const letters = isStated
    ? [...new Set(classes.flatMap((members) => lettersOfClass(members ?? '')))].map((code) => String.fromCharCode(code))
    : lettersSeenIn(tokens);
  const [min, max] = rangeOf(readings, names, lengthsOf);
  const length = min === max ? min : (stated ?? `${min}..${max}`);
  return `${length === '1' ? '' : `[${length}]`}:${quoted(letters.sort().join(''))}`;
}

/** What follows a field's name, such as `:1..n` or `[n]:"a-z"`. `names` are those that it may use. */
export function domainOf(readings: readonly Reading[], names: readonly string[]): string | undefined {
  const all = readings.map(({ call }) => call.asked);
  const { kind } = all[0];
  if (all.some((asked) => asked.kind !== kind)) return undefined;
  if (kind === 'word') return words(readings, names);
  if (kind === 'decimal') return `:${decimals(all as (Asked & { kind: 'decimal' })[])}`;
  return `:${rangeOf(readings, names, ({ asked }) => asked as Asked & { kind: 'integer' }).join('..')}`;
}

/** The number that a call's field stands for in an expression. That of a word is its length. */
export const numberOf = ({ asked, token }: Call): bigint | undefined =>
  asked.kind === 'integer' ? BigInt(token) : asked.kind === 'word' ? BigInt(token.length) : undefined;

/** How an expression names that number. */
export const termOf = (field: string, { asked }: Call): string => (asked.kind === 'word' ? `len(${field})` : field);
