// Looks words up in the tables of all languages at once, since a page in one language often has headings in another.

import type { DocumentPhrases, Role } from '../languages/document.js';
import { LANGUAGES } from '../languages/index.js';

type Phrase = Exclude<keyof DocumentPhrases, 'headings' | 'word'>;

const TABLES = Object.values(LANGUAGES).map(({ document }) => document);

export const says = (phrase: Phrase, text: string): boolean => TABLES.some((table) => table[phrase].test(text));

/** The phrase of every language, as part of a larger pattern. */
export const patternOf = (phrase: Phrase): string => `(?:${TABLES.map((table) => table[phrase].source).join('|')})`;

export const withoutButton = (text: string): string =>
  TABLES.reduce((rest, { copyButton }) => rest.replace(copyButton, ''), text);

const HEADINGS = TABLES.flatMap((table) => Object.entries(table.headings) as [Role, RegExp][]);
const LONGEST_HEADING = 60;

/** What `text` opens, if the whole of it is a heading such as "2. Input:", "[Output]" or "Sample Input #1". */
export function roleOf(text: string): Role | undefined {
  if (text.length > LONGEST_HEADING || !/\p{L}{2}/u.test(text)) return undefined;
  const words = withoutButton(text.trim())
    .replace(/^(?:\d+[.)] |[^\p{L}\d]+)/u, '')
    .replace(/(?:[\s#]*\(?\d+\)?(?: \(\d[^()]*\))?)?[\s:\]】>*=-]*$/, '')
    .replace(/\s+/g, ' ');
  return HEADINGS.find(([, pattern]) => pattern.test(words))?.[0];
}

export const titlesSamples = (left: string, right: string): boolean =>
  (says('inputStream', left) || /^(?:input|sampleInput)$/.test(roleOf(left) ?? '')) &&
  (says('outputStream', right) || /^(?:output|sampleOutput)$/.test(roleOf(right) ?? ''));

/** A bare "Input" or "Output" is a sample's once the samples have begun. `before` has the roles of the headings so far. */
export function roleAfter(role: Role, before: readonly string[]): Role {
  if (role === 'output' && before.at(-1) === 'sampleInput') return 'sampleOutput';
  const sinceInput = before.includes('input') ? before.slice(before.lastIndexOf('input')) : [];
  return role === 'input' && sinceInput.some((seen) => seen === 'examples' || seen === 'output') ? 'sampleInput' : role;
}

export function languageOf(text: string): string {
  const counts = Object.entries(LANGUAGES).map(([key, { document }]) => ({
    key,
    count: text.match(document.word)?.length ?? 0,
  }));
  return counts.reduce((best, next) => (next.count > best.count ? next : best)).key;
}
