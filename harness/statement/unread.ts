// Which sentences may limit the input, and were not understood.

import { groupBy } from '../base/collections.js';
import { type Language, OF_LETTERS } from './languages/language.js';
import { opensLines } from './layout/clauses.js';
import type { Mention } from './layout/sketch.js';
import { fieldsIn, fieldsNamed } from './limits/expressions.js';
import type { Field, Limit } from './limits/field.js';
import { OF_LISTS, OF_REMAINDERS } from './limits/read-claims.js';
import type { Stated } from './limits/stated.js';
import { type Claiming, chainsOf, isAboutInput } from './text/claims.js';
import type { Chain } from './text/formula.js';
import { blanked, phrase, phrasesIn, says, without } from './text/marks.js';
import { markedIn, variablesAmong } from './text/sentences.js';
import type { Fitted } from './writing/fitted.js';
import type { Laid } from './writing/write.js';

const CHAINS = phrase('{C}');
/** Words on lines that start within so many characters open their sentence. */
const OPENING = 5;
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

export function isInFormat(limit: Limit, { format: { limits, graph }, laid }: Understanding): boolean {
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

/** Whether a comparison is between fields alone, as "a < b" is. */
const comparesFields = ({ groups }: Chain, fields: readonly Field[]): boolean =>
  groups.flat().every((term) => term.kind === 'variable' && fieldsNamed(term, fields).length > 0);

/** A story says much that is no limit. It counts where it guarantees something, or says what the given values are like. */
function isUnreadElsewhere(
  sentence: Claiming,
  stated: readonly Stated[],
  isWhole: boolean,
  { laid: { language, fields } }: Understanding,
): boolean {
  const { text, section } = sentence;
  const rest = restOf(sentence, language);
  const hasLimits = stated.some(({ limits }) => limits.length > 0);
  if (says(text, language.guarantee) && section !== 'subtasks')
    return !(isWhole && stated.length > 0 && (hasLimits || !says(rest, language.guarantee)));
  if (section === 'subtasks') return says(text, language.guarantee) && says(rest, language.limiting);
  if (section === 'output' || says(text, language.task) || says(rest, language.condition)) return false;
  const hasList = fields.some(({ isMany }) => isMany);
  const isOfValues = ({ claim }: Stated): boolean =>
    claim
      ? OF_REMAINDERS.includes(claim.kind) || (hasList && OF_LISTS.includes(claim.kind))
      : chainsOf(sentence).some((chain) => comparesFields(chain, fields));
  const isAboutFields = variablesAmong(sentence, text).some((name) => fieldsNamed(name, fields).length > 0);
  return (
    (section === 'story' && stated.some((each) => !each.isWhole && isOfValues(each))) ||
    (section === 'story' && isAboutFields && says(rest, language.property)) ||
    (section === 'notes' && isAboutFields && sentence.claims.some(({ kind }) => kind === 'distinct'))
  );
}

/** Whatever stands in one bracket with bounds is a limit too. */
function hasWordsBesideBounds({ text, claims }: Claiming, language: Language): boolean {
  const brackets = without(blanked(text, claims), language.definition).match(/\([^()]*\)/g) ?? [];
  return brackets.some((each) => says(each, CHAINS) && language.nounsOf(each).length > 0);
}

/** Whether something is left of the sentence that may be a limit. */
function hasRest(sentence: Claiming, stated: readonly Stated[], language: Language): boolean {
  const rest = restOf(sentence, language);
  const marked = markedIn(sentence, rest);
  const listsLetters = sentence.claims.some(({ kind }) => OF_LETTERS.includes(kind));
  const hasMoreLetters =
    marked.some(({ kind, source }) => kind === 'quotation' && /^[^\p{L}\d]$/u.test(source)) ||
    /\([!-/:-@]\)/.test(rest);
  return (
    SIGNS.test(rest) ||
    hasWordsBesideBounds(sentence, language) ||
    says(blanked(sentence.text, sentence.claims), language.property) ||
    (says(rest, language.stress) && stated.length === 0) ||
    marked.some(({ source }) => /^-?\d{3}|\^/.test(source)) ||
    (listsLetters && hasMoreLetters)
  );
}

/** "The left and the right end" may mean that the one is not past the other. */
function leavesOrderOpen(sentence: Claiming, { laid: { fields, language }, format }: Understanding): boolean {
  const own = fields.filter(({ mention }) => mention.place?.sentence === sentence);
  const isOrdered = format.limits.some(
    (limit) => limit.kind === 'comparison' && [limit.left, limit.right].every((side) => fieldsIn(side, own).length > 0),
  );
  return (
    own.length > 1 && !isOrdered && !format.graph?.ends.includes(own[0]) && says(sentence.text, language.pairOrder)
  );
}

/** "Each day starts with a line…" tells of a repeat, which one sample of one day does not show. */
function losesRepeat(sentence: Claiming, { laid: { fields, language } }: Understanding): boolean {
  const own = fields.filter(({ mention }) => mention.place?.sentence === sentence);
  const opening = sentence.text.search(language.each);
  return opening >= 0 && opening < OPENING && own.some(({ scope, isMany }) => scope.length === 0 && !isMany);
}

function isUnread(sentence: Claiming, stated: readonly Stated[], understanding: Understanding): boolean {
  const { text, section } = sentence;
  const { language } = understanding.laid;
  if (!text.trim()) return false;
  const isWhole =
    stated.every(({ isWhole, limits }) => isWhole && limits.every((limit) => isInFormat(limit, understanding))) &&
    !says(restOf(sentence, language), language.limiting);
  if (!isAboutInput(sentence)) return isUnreadElsewhere(sentence, stated, isWhole, understanding);
  if (!isWhole || hasRest(sentence, stated, language) || leavesOrderOpen(sentence, understanding)) return true;
  if (understanding.told.has(sentence)) return losesRepeat(sentence, understanding);
  const tellsOfLines =
    section === 'input' &&
    phrasesIn(text, language.lines).some((marker) => marker.start < OPENING && opensLines(marker));
  if (tellsOfLines && !understanding.hasSamples) return !sentence.claims.some(({ kind }) => kind === 'sentinel');
  // A sentence that states nothing is passed over only if it plainly explains.
  const isLegend = section === 'input' && language.legends.flatMap((pattern) => text.match(pattern) ?? []).length > 1;
  return (
    stated.length === 0 &&
    !tellsOfLines &&
    !isLegend &&
    (!says(text, language.explaining) || says(text, language.guarantee))
  );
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
