// Looks words up in the tables of all languages at once, since a page in one language often has headings in another.

import { type DocumentPhrases, PHRASES, type Role } from './phrases.js';

type Phrase = Exclude<keyof DocumentPhrases, 'headings' | 'word'>;

const TABLES = Object.values(PHRASES);

export const says = (phrase: Phrase, text: string): boolean => TABLES.some((table) => table[phrase].test(text));

/** The phrase of every language, as part of a larger pattern. */
export const patternOf = (phrase: Phrase): string => `(?:${TABLES.map((table) => table[phrase].source).join('|')})`;

export const withoutButton = (text: string): string =>
  TABLES.reduce((rest, { copyButton }) => rest.replace(copyButton, ''), text);

const LONGEST_HEADING = 60;

/** What `text` opens, if the whole of it is a heading such as "2. Input:", "[Output]" or "Sample Input #1". */
export function roleOf(text: string): Role | undefined {
  if (text.length > LONGEST_HEADING) return undefined;
  const words = withoutButton(text.trim())
    .replace(/^(?:\d+[.)] |[^\p{L}\d]+)/u, '')
    .replace(/(?:[\s#]*\(?\d+\)?(?: \(\d[^()]*\))?)?[\s:\]】>*=-]*$/, '')
    .replace(/\s+/g, ' ');
  const headings = TABLES.flatMap((table) => Object.entries(table.headings) as [Role, RegExp][]);
  return headings.find(([, pattern]) => pattern.test(words))?.[0];
}

export function languageOf(text: string): string {
  const counts = Object.entries(PHRASES).map(([key, { word }]) => ({ key, count: text.match(word)?.length ?? 0 }));
  return counts.reduce((best, next) => (next.count > best.count ? next : best)).key;
}
