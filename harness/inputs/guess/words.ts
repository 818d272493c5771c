// The letters and the length of a field of words.

import { tokensOf } from '../../model/case.js';
import { quoted } from '../facts/fact.js';
import { lengthBounds } from './numbers.js';
import type { Sighting } from './outline.js';

/** With this many of its letters in the samples, a word is taken to range over a whole class. */
const CLASSES: readonly [range: string, pattern: RegExp, least: number][] = [
  ['a-z', /[a-z]/, 4],
  ['A-Z', /[A-Z]/, 5],
  ['0-9', /\d/, 4],
];
const LEAST_PROSE_WORDS = 4;
const MOST_OPTIONS = 8;
const LONGEST_PATTERN = 4;
/** Words of one length in this many sightings have that length always. */
const FIXED_LENGTH_FROM = 3;

function alphabetOf(text: string): string {
  const seen = [...new Set(text)].sort();
  const whole = CLASSES.filter(([, pattern, least]) => {
    const members = seen.filter((letter) => pattern.test(letter));
    // A few letters that come again and again are all that there are.
    const isClosed =
      members.length < 8 && [...text].filter((letter) => pattern.test(letter)).length > 6 * members.length;
    return members.length >= least && !isClosed;
  });
  const others = seen.filter((letter) => !whole.some(([, pattern]) => pattern.test(letter)));
  return `"${whole.map(([range]) => range).join('')}${quoted(others.join('')).slice(1)}`;
}

const classOf = (letter: string): string => CLASSES.find(([, pattern]) => pattern.test(letter))?.[0] ?? 'other';

/** Short words of one length, such as e4 or 7H, where each place has letters of its own. */
function isPattern(words: readonly string[]): boolean {
  if (words.length < 2 || [...words[0]].length > LONGEST_PATTERN) return false;
  const places = [...words[0]].map((_, at) => words.map((word) => [...word][at] ?? ''));
  const kindsAt = places.map((letters) => String([...new Set(letters.map(classOf))].sort()));
  return words.every((word) => [...word].length === places.length) && new Set(kindsAt).size > 1;
}

function placeOfPattern(letters: readonly string[]): string {
  const seen = [...new Set(letters)].sort();
  // Capitals mostly stand for words, such as the suits of cards, and so make no range.
  const isRange =
    seen.length > 1 && seen.every((letter) => classOf(letter) === classOf(seen[0])) && /[a-z\d]/.test(seen[0]);
  return isRange ? `"${seen[0]}-${seen.at(-1)}"` : quoted(seen.join(''));
}

/** Real words that come again and again are taken for the only ones that there are. */
export function vocabularyOf(words: readonly string[]): string[] | undefined {
  const options = [...new Set(words)].sort();
  const isWord = (word: string): boolean => /^[\p{L}_]{2,}$/u.test(word) && new Set(word).size > 1;
  return options.length <= MOST_OPTIONS &&
    words.length >= 2 * options.length &&
    options.every(isWord) &&
    new Set(words.join('')).size > 3
    ? options
    : undefined;
}

export interface WordField {
  readonly runs: readonly (readonly Sighting[])[];
  /** The length that every word has, in the notation, where the input states it. */
  readonly statedLength?: string;
  /** That of all the input's words together, if they have one. */
  readonly vocabulary?: readonly string[];
}

/** The length in brackets, if it has one, then the colon and what follows. */
export function wordDomain({ runs, statedLength, vocabulary }: WordField): string {
  const words = runs.flat().map(({ token }) => token);
  const lengths = words.map((word) => [...word].length);

  const isFixed = new Set(lengths).size === 1 && (words.length >= FIXED_LENGTH_FROM || lengths[0] === 1);

  if (!statedLength && isFixed && lengths[0] === 1) return `:${alphabetOf(words.join(''))}`;
  const options = statedLength
    ? undefined
    : [vocabulary, vocabularyOf(words)].find((known) => known && words.every((word) => known.includes(word)));
  if (options) return `:{${options.map((option) => JSON.stringify(option)).join(',')}}`;
  if (!statedLength && isPattern(words))
    return `:${[...words[0]].map((_, at) => placeOfPattern(words.map((word) => [...word][at]))).join('')}`;
  const length = statedLength ?? (isFixed ? String(lengths[0]) : undefined);
  return `[${length ?? lengthBounds(lengths)}]:${alphabetOf(words.join(''))}`;
}

/** Whether these lines are sentences, or names of several words, and not records. */
export function isProse(lines: readonly string[]): boolean {
  const widths = lines.map((line) => tokensOf(line).length);
  const tokens = lines.flatMap(tokensOf);
  const isWordy = tokens.filter((token) => /^-?[\d.]+$/.test(token)).length <= tokens.length / 5;
  const repeatsFirst = new Set(lines.map((line) => tokensOf(line)[0])).size <= lines.length / 2;
  const isLong = Math.max(...widths) >= LEAST_PROSE_WORDS;
  return (
    isWordy &&
    (new Set(widths).size > 1
      ? isLong || !repeatsFirst
      : isLong && (lines.length < FIXED_LENGTH_FROM || new Set(tokens).size > tokens.length / 2))
  );
}

export const textDomain = (lines: readonly string[]): string =>
  `[${lengthBounds(lines.map((line) => [...line].length))}]:${alphabetOf(lines.join(''))}`;
