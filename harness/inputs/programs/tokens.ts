// Tokens as entries of a tape, and back. A text is an entry for its length and one for each letter; a number too
// wide for a double is two entries.
import { lowEntry } from '../../format/source.js';
import { type Edit, type Entry, HIGH_PART, HIGH_UNIT, LENGTH_OF } from '../../format/tape.js';

/** A count that the input does not state, for lists that end at a sentinel or at the end of the file. */
export const UNSTATED = '';

export function pushNumber(entries: Entry[], field: string, value: string, least: string, most: string): void {
  const min = Number(least);
  const max = Number(most);
  if (Number.isSafeInteger(min) && Number.isSafeInteger(max)) {
    entries.push({ field, kind: 'int', value: Number(value), min, max });
    return;
  }
  const wide = [BigInt(value), BigInt(least), BigInt(most)] as const;
  const [high, highMin, highMax] = wide.map((number) => Number(number / HIGH_UNIT));
  entries.push(
    { field: field + HIGH_PART, kind: 'high', value: high, min: highMin, max: highMax },
    lowEntry(field, ...wide),
  );
}

/** The longest that an edit makes a text whose pattern has no bound. */
const LONGEST_UNBOUNDED = 1001;
export const SIMPLE_PATTERN = /^\[((?:\\.|[^\]])*)\](?:\{(\d+)(?:,\s*(\d+))?\}|([+*]))?$/;

/** A validator has few classes, and an input may have very many texts. */
const classes = new Map<string, number[]>();

export function lettersOfClass(members: string): number[] {
  const known = classes.get(members);
  if (known) return known;
  const codes = new Set<number>();
  for (const [, first, last = first] of members.matchAll(/\\?(.)(?:-\\?(.))?/g)) {
    for (let code = first.charCodeAt(0); code <= last.charCodeAt(0); code++) codes.add(code);
  }
  const letters = [...codes].sort((a, b) => a - b);
  classes.set(members, letters);
  return letters;
}

/** Where testlib's `pattern` is more than one class and a length, the text's own letters are all that is known. */
export function pushText(entries: Entry[], field: string, pattern: string, text: string): void {
  const codes = [...text].map((letter) => letter.codePointAt(0) ?? 0);
  const [simple, members = '^', least, most = least, open] = SIMPLE_PATTERN.exec(pattern) ?? [];
  const options = members.startsWith('^') ? [...new Set(codes)].sort((a, b) => a - b) : lettersOfClass(members);
  const min = least ? +least : open === '*' ? 0 : 1;
  const max = most ? +most : open ? Math.max(LONGEST_UNBOUNDED, codes.length) : simple ? 1 : codes.length;
  entries.push({ field: LENGTH_OF + field, kind: 'count', value: codes.length, min, max });
  for (const value of codes) entries.push({ field, kind: 'choice', value, min: 0, max: 0, options });
}

/** The tokens of an edit, in order. A text is the letters that follow its length, however many they are. */
export function tokensOfEdit(edit: Edit): { field: string; token: string }[] {
  const tokens: { field: string; token: string }[] = [];
  let text: { field: string; token: string } | undefined;
  let high = 0n;
  for (const { field, value } of edit) {
    if (field === text?.field) {
      if (value >= 32 && value < 0xd800) text.token += String.fromCharCode(value);
    } else if (field.startsWith(LENGTH_OF)) {
      text = { field: field.slice(LENGTH_OF.length), token: '' };
      tokens.push(text);
    } else if (field.endsWith(HIGH_PART)) {
      high = BigInt(Math.trunc(value)) * HIGH_UNIT;
    } else if (field !== UNSTATED) {
      tokens.push({ field, token: String(high ? high + BigInt(Math.trunc(value)) : Math.trunc(value)) });
      high = 0n;
      text = undefined;
    }
  }
  return tokens;
}
