// The values of one field in the notation. Where the statement is silent, the samples fill in.

import { printExpression } from '../../format/notation/print.js';
import type { Expression } from '../../format/notation/syntax.js';
import { quoted } from '../../inputs/facts/fact.js';
import { decimalDomain, lengthBounds, wholeBounds } from '../../inputs/guess/numbers.js';
import { textDomain, wordDomain } from '../../inputs/guess/words.js';
import { expressionsOf, valueIn } from '../limits/expressions.js';
import { type Field, isSeenFrom, type Limit, sizeText } from '../limits/field.js';
import { describedBy } from '../limits/subjects.js';
import { says } from '../text/marks.js';
import type { Range, Ranges } from './ranges.js';
import type { Laid } from './write.js';

export interface Domain {
  /** A word's length in brackets, if it has one, then the colon and what follows. */
  readonly text: string;
  readonly isGuessed: boolean;
}

/** What stands in for the samples where there are none. */
const UNSEEN = { number: '3', length: 4, places: 2 };

const ofKind = <Kind extends Limit['kind']>(
  kind: Kind,
  field: Field,
  limits: readonly Limit[],
): (Limit & { kind: Kind })[] =>
  limits.filter(
    (limit): limit is Limit & { kind: Kind } => limit.kind === kind && 'field' in limit && limit.field === field,
  );

export const placesOf = (field: Field, limits: readonly Limit[]): number =>
  field.type !== 'decimal'
    ? 0
    : (ofKind('places', field, limits)[0]?.places ??
      (Math.max(0, ...field.tokens.map((token) => token.split('.')[1]?.length ?? 0)) || UNSEEN.places));

/** `guess` gives the sides that the range lacks. A missing lower bound is only a guess where values may be negative. */
export function boundsText({ min, max }: Range, guess: string, places = 0): { text: string; isGuessed: boolean } {
  const [least, most] = guess.split('..');
  const print = (bound: Expression): string =>
    places > 0 && valueIn(bound) !== undefined ? Number(valueIn(bound)).toFixed(places) : printExpression(bound);
  const floor = Number((min && valueIn(min)) ?? 0);
  const upper = max ? print(max) : floor >= Number(most) ? String(10 * floor) : most;
  return { text: `${min ? print(min) : least}..${upper}`, isGuessed: !max || (!min && least.startsWith('-')) };
}

/** The number of a city is no more than the number of cities. */
function numberingOf(field: Field, { fields, language }: Laid): string | undefined {
  const { nouns } = field.mention;
  if (field.isCount || !says(nouns.slice(-2).join(' '), language.numbered)) return undefined;
  const counts = fields.filter(
    (other) =>
      isSeenFrom(other, field) &&
      !other.isMany &&
      other.type === 'integer' &&
      !other.mention.isTestCount &&
      field.runs.flat().every(({ token, numbers }) => Number(token) >= 1 && Number(token) <= numbers[other.part.id]),
  );
  const [count] = [...describedBy(nouns, counts), ...counts];
  return count && `1..${count.key}`;
}

/** The bounds `text`, with each number among them moved into what so many bits hold. */
function withinBits(text: string, bits: number): string {
  const most = 2n ** BigInt(bits - 1) - 1n;
  const held = (bound: string): string => {
    const [, digits, zeros = '0'] = /^(-?\d+)(?:e(\d+))?$/.exec(bound) ?? [];
    const value = digits ? BigInt(digits) * 10n ** BigInt(zeros) : 0n;
    return value > most ? String(most) : value < -most - 1n ? String(-most - 1n) : bound;
  };
  return text.split('..').map(held).join('..');
}

function numbersOf(field: Field, laid: Laid, limits: readonly Limit[], ranges: Ranges): Domain {
  const [stated] = ofKind('range', field, limits);
  if (stated) return { text: `:${stated.text}`, isGuessed: false };
  const tokens = field.tokens.length > 0 ? field.tokens : [UNSEEN.number];
  const places = placesOf(field, limits);
  const role = field.isCount ? 'count' : field.isMany ? 'item' : 'lone';
  const guess =
    places > 0
      ? decimalDomain([...tokens, (1).toFixed(places)])
      : (numberingOf(field, laid) ?? wholeBounds(tokens, role));
  const { text: bounds, isGuessed } = boundsText(ranges.of(field, false), guess, places);
  const text = field.mention.bits && places === 0 ? withinBits(bounds, field.mention.bits) : bounds;
  const { size } = field.part;
  const isOrder =
    isGuessed &&
    typeof size === 'object' &&
    text === `1..${sizeText(size)}` &&
    field.runs.every((run) => new Set(run.map(({ token }) => token)).size === run.length);
  return {
    text: `:${text}${isOrder ? ' distinct' : ''}`,
    isGuessed: isGuessed || (places > 0 && ofKind('places', field, limits).length === 0),
  };
}

function lengthOf(field: Field, fields: readonly Field[], ranges: Ranges): { text: string; isGuessed: boolean } {
  const { mention, part, tokens, wordSize } = field;
  const { min, max } = ranges.of(field, true);
  const [said] =
    mention.length && !part.size && !(mention.isInferred && wordSize) ? expressionsOf(mention.length, fields) : [];
  const exact = min && max && printExpression(min) === printExpression(max) ? max : max ? undefined : said;
  if (exact) return { text: printExpression(exact), isGuessed: false };
  if (wordSize && (!max || field.row.length === 1)) return { text: sizeText(wordSize), isGuessed: false };
  const lengths = tokens.map((token) => [...token].length);
  const isLetter =
    tokens.length > 0
      ? lengths.every((length) => length === 1)
      : mention.kind === 'letter' || (!mention.kind && !!field.part.size);
  if (!max && isLetter && mention.kind !== 'word') return { text: '', isGuessed: false };
  const unused = fields.filter(
    (other) =>
      tokens.length === 0 && isSeenFrom(other, field) && !other.isCount && !other.isMany && other.type === 'integer',
  );
  if (!max && unused.length > 0) return { text: unused[0].key, isGuessed: true };
  if (!max && lengths.length > 2 && new Set(lengths).size === 1) return { text: String(lengths[0]), isGuessed: true };
  return boundsText({ min, max }, lengthBounds(lengths.length > 0 ? lengths : [UNSEEN.length]));
}

function wordsOf(field: Field, fields: readonly Field[], limits: readonly Limit[], ranges: Ranges): Domain {
  const letters = [...new Set(ofKind('letters', field, limits).flatMap((limit) => [...limit.letters]))].join('');
  const length = lengthOf(field, fields, ranges);
  const brackets = length.text && `[${length.text}]`;
  if (letters) return { text: `${brackets}:${quoted(letters)}`, isGuessed: length.isGuessed };
  if (field.tokens.length === 0)
    return {
      text: `${brackets}:"${field.mention.isJoined && field.mention.kind !== 'letter' ? '01' : 'a-z'}"`,
      isGuessed: true,
    };
  const statedLength = length.isGuessed ? undefined : length.text || undefined;
  // The arguments of a function often have one form, as times and dates do.
  const pattern = field.mention.label && /^\d+$/.test(statedLength ?? '') && wordDomain({ runs: field.runs });
  if (pattern && /^:(?!"[^"]*"$)/.test(pattern)) return { text: pattern, isGuessed: true };
  const text = field.part.isText
    ? textDomain(field.tokens).replace(/^\[.*?\]/, brackets)
    : wordDomain({ runs: field.runs, statedLength });
  return { text, isGuessed: true };
}

export function domainOf(field: Field, laid: Laid, limits: readonly Limit[], ranges: Ranges): Domain {
  const options = [...new Set(ofKind('options', field, limits).flatMap((limit) => limit.options))];
  const numbers = options.map(Number).sort((a, b) => a - b);
  if (options.length === 0)
    return field.type === 'word' ? wordsOf(field, laid.fields, limits, ranges) : numbersOf(field, laid, limits, ranges);
  const isRange = field.type === 'integer' && numbers.every((value, at) => value === numbers[0] + at);
  const text = isRange
    ? `${numbers[0]}..${numbers.at(-1)}`
    : `{${options.map((option) => JSON.stringify(option)).join(',')}}`;
  return { text: `:${text}`, isGuessed: false };
}
