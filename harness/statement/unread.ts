// Which sentences may limit the input, and were not understood.

import { groupBy } from '../base/collections.js';
import { type Language, OF_LETTERS } from './languages/language.js';
import { opensLines } from './layout/clauses.js';
import type { Mention } from './layout/sketch.js';
import type { Field, Limit } from './limits/field.js';
import type { Stated } from './limits/stated.js';
import { type Claiming, isAboutInput } from './text/claims.js';
import { blanked, phrase, phrasesIn, says, without } from './text/marks.js';
import { markedIn } from './text/sentences.js';
import type { Fitted } from './writing/fitted.js';
import type { Laid } from './writing/write.js';

const CHAINS = phrase('{C}');
const SIGNS = /[≤≥<>≠∈∑≡|]/;

/** A statement, and what was made of it. */
export interface Understanding {
  readonly sentences: readonly Claiming[];
  /** The sentences that the layout was read from. */
  readonly told: ReadonlySet<Claiming>;
  readonly stated: readonly Stated[];
  readonly laid: Laid;
  readonly format: Fitted;
  readonly hasSamples: boolean;
}

function isInFormat(limit: Limit, { format: { limits, graph }, laid }: Understanding): boolean {
  if (!limits.includes(limit)) return false;
  if (limit.kind !== 'graph' || limit.trait === 'mayRepeatEdges') return true;
  // The notation's `connected` does not follow the edges' direction.
  return limit.trait === 'tree' ? !!graph?.isTree : !!graph && !(limit.trait === 'connected' && laid.isDirected);
}

/** The sentence without its claims, its comparisons, its words on lines and its definitions. */
function restOf(sentence: Claiming, { guarantee, definition, lines }: Language): string {
  const { text, claims } = sentence;
  const plain = isAboutInput(sentence) && !says(text, guarantee) ? without(text, definition) : text;
  return without(blanked(plain, [...claims, ...phrasesIn(text, lines)]), CHAINS);
}

function isUnread(sentence: Claiming, stated: readonly Stated[], understanding: Understanding): boolean {
  const { text, section } = sentence;
  const { language } = understanding.laid;
  if (section === 'subtasks' || says(text, language.example)) return false;
  const rest = restOf(sentence, language);
  const limits = stated.flatMap((each) => each.limits);
  const isWhole =
    stated.every((each) => each.isWhole) &&
    limits.every((limit) => isInFormat(limit, understanding)) &&
    !says(rest, language.limiting);
  if (!isAboutInput(sentence))
    return (
      says(text, language.guarantee) &&
      !(isWhole && stated.length > 0 && (limits.length > 0 || !says(rest, language.guarantee)))
    );
  if (!isWhole || SIGNS.test(rest) || (says(rest, language.stress) && stated.length === 0)) return true;
  if (markedIn(sentence, rest).some(({ source }) => /^-?\d{3}|\^/.test(source))) return true;
  const listsLetters = sentence.claims.some(({ kind }) => OF_LETTERS.includes(kind));
  const hasMoreLetters =
    markedIn(sentence, rest).some(({ kind, source }) => kind === 'quotation' && /^[^\p{L}\d]$/u.test(source)) ||
    /\([^\p{L}\d\s]\)/u.test(rest.replace(/[\uE000-\uEFFF]/g, ' '));
  if (listsLetters && hasMoreLetters) return true;
  if (understanding.told.has(sentence)) return false;
  const tellsOfLines =
    section === 'input' && phrasesIn(text, language.lines).some((marker) => marker.start === 0 && opensLines(marker));
  if (tellsOfLines && !understanding.hasSamples) return true;
  return stated.length === 0 && ![language.explaining, ...language.legends].some((pattern) => says(text, pattern));
}

export function unreadOf(understanding: Understanding): Claiming[] {
  const stated = groupBy(understanding.stated, ({ sentence }) => sentence);
  return understanding.sentences.filter((sentence) => isUnread(sentence, stated.get(sentence) ?? [], understanding));
}

/** The sentences that bring in a field whose place or values are unsure. */
export function unsureOf({ laid: { layout, fields, language }, format, hasSamples }: Understanding): Claiming[] {
  // With no sample to show it, a line that is only described may hold more than one value.
  const isVague = ({ name, kind, length, isInferred }: Mention): boolean => !!isInferred || (!name && !kind && !length);
  // A count of nothing, before a value with no name, shows that a list was missed.
  const missesList =
    fields.length > 1 &&
    !fields.at(-1)?.mention.name &&
    fields.every(({ isCount, mention }) => !isCount || mention.isTestCount);
  const isUnshown = ({ mention, isCount, isMany }: Field): boolean =>
    isVague(mention) ||
    (mention.name?.indices.length === 2 && !mention.length) ||
    (missesList && !isCount && !isMany && says(mention.nouns.at(-1) ?? '', language.count));
  const unsure = fields.filter((field) => format.guessed.has(field) || (!hasSamples && isUnshown(field)));
  return [...layout.missing.filter(({ name }) => name), ...unsure.map(({ mention }) => mention)].flatMap(
    ({ place }) => place?.sentence ?? [],
  );
}
