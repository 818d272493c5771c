// Cuts a sentence into clauses, each of which tells of some lines and of what they hold.

import { type ClaimKind, type Language, type LineKind, OF_LETTERS } from '../languages/language.js';
import type { Claiming } from '../text/claims.js';
import { blanked, type Found, phrase, phrasesIn, says, spanOf, without } from '../text/marks.js';
import { keyOfMention, mentionsAmong } from './mentions.js';
import { type Mention, mentionsOf, type Shape } from './sketch.js';

export type Marker = Found<LineKind>;

export interface Clause {
  /** Its words on lines. */
  readonly markers: Marker[];
  readonly mentions: Mention[];
}

/** A comparison is an object only where it stands for its name: "the line has 1 ≤ n ≤ 9". */
const ASIDES = phrase('\\([^()]*\\)|(?<=(?:\\(|{V}).*){C}');
const QUOTATIONS = phrase('{Q}');
/** These claims hold names and commas that are no objects. */
const NO_OBJECTS: readonly ClaimKind[] = ['sentinel', 'letterRange', 'orZero', 'bounds', 'oneOf', 'places', 'multiple'];

export const opensLines = ({ kind }: Marker): boolean => kind === 'line' || kind === 'lines' || kind === 'linesOn';

/** The text, blank where it names no object. The commas of an alphabet part none. */
function objectsOnly(text: string, { claims }: Claiming, { and, padding }: Language): string {
  const letters = claims.filter(({ kind }) => OF_LETTERS.includes(kind));
  const quotations = [...text.matchAll(QUOTATIONS)].map(spanOf);
  const all = [...letters, ...(letters.length > 0 ? quotations : [])].sort((a, b) => a.start - b.start);
  const [start, end] = [all[0]?.start ?? 0, all.at(-1)?.end ?? 0];
  const joined = text.slice(0, start) + without(text.slice(start, end), and) + text.slice(end);
  return without(
    blanked(
      joined,
      claims.filter(({ kind, groups }) => NO_OBJECTS.includes(kind) && !groups.equal),
    ),
    padding,
  );
}

/** With no word on lines, a guarantee or a definition brings nothing new into the input. */
function isRemark(
  { text }: Claiming,
  markers: readonly Marker[],
  { guarantee, condition, definition }: Language,
): boolean {
  const isAside = says(text, guarantee) || says(text, condition) || !/\p{L}/u.test(without(text, definition));
  return isAside && markers.every(({ kind }) => kind === 'eachTest');
}

/** Words on lines may follow their objects, and "each line" may go on with the lines that the sentence began with. */
function merged(clauses: readonly Clause[]): Clause[] {
  const all: Clause[] = [];
  for (const clause of clauses) {
    const before = all.at(-1);
    const [opens, isOpened] = [clause, before].map((each) => each?.markers.some(opensLines));
    if (before && clause.mentions.length === 0 && !(opens && isOpened)) before.markers.push(...clause.markers);
    else if (before && !isOpened && before.mentions.every(({ name, length }) => !name && !length))
      all[all.length - 1] = { markers: [...before.markers, ...clause.markers], mentions: clause.mentions };
    else all.push(clause);
  }
  return all;
}

/** `before` is the sketch so far. */
export function clausesOf(sentence: Claiming, before: readonly Shape[], language: Language): Clause[] {
  const stated = blanked(
    sentence.text,
    sentence.claims.filter(({ kind }) => kind === 'sentinel'),
  );
  const markers = phrasesIn(stated, language.lines);
  if (isRemark(sentence, markers, language)) return [];
  const broken = markers
    .filter(({ kind }) => kind !== 'eachTest' || markers[0].start === 0)
    .reduce(
      (text, { start }) => `${text.slice(0, start)}\n${text.slice(start + 1)}`,
      without(blanked(stated, markers), ASIDES),
    );
  const text = objectsOnly(broken, sentence, language);
  // Each run of lines may use the same names for its own values.
  const opensRun = markers.some(({ kind }) => kind === 'lines');
  const known = new Set(mentionsOf(before.filter(({ kind }) => !opensRun || kind === 'row')).map(keyOfMention));
  // What follows the first objects with an "if" explains them.
  const verbs = [...broken.matchAll(language.giving)].filter(
    ({ index, groups }, at) =>
      at === 0 ||
      markers.some(({ start, end }) => start <= index && index <= end) ||
      !says(groups?.objects ?? '', language.condition),
  );
  const given = verbs.map(({ indices, groups }) => {
    const [start, end] = indices?.groups?.objects ?? [0, 0];
    const mentions = mentionsAmong(
      { sentence, text, span: { start, end }, description: groups?.description ?? '' },
      known,
      language,
    );
    for (const mention of mentions) known.add(keyOfMention(mention));
    return { start, mentions };
  });
  // "Then n lines …" tells of them whatever its verb is.
  const opensWithRun = markers[0]?.kind === 'lines' && markers[0].start === 0 && before.at(-1)?.kind !== 'repeat';
  if (given.length === 0 && !opensWithRun) return [];
  const clauses: Clause[] = [{ markers: [], mentions: [] }];
  for (const event of [...markers, ...given].sort((a, b) => a.start - b.start)) {
    const last = clauses[clauses.length - 1];
    // "…, and contains only letters" goes on with the word before it.
    const isNew = ({ name, length, kind }: Mention): boolean =>
      !!name || !!length || kind !== 'letter' || last.mentions.length === 0;
    if ('mentions' in event) last.mentions.push(...event.mentions.filter(isNew));
    else if (last.mentions.length > 0) clauses.push({ markers: [event], mentions: [] });
    else last.markers.push(event);
  }
  return merged(clauses);
}
