// What the objects of "the line contains …" are.

import { placesFrom } from '../../format/schedule.js';
import type { Language, ValueKind } from '../languages/language.js';
import type { Claiming } from '../text/claims.js';
import { isIndexed, keyOf, numberTerm, placesBetween, type Term, type Variable } from '../text/formula.js';
import { phrase, type Span, says, spanOf } from '../text/marks.js';
import { termOfIndex } from '../text/parse-formula.js';
import { type Marked, markedIn, termAt } from '../text/sentences.js';
import type { Mention } from './sketch.js';

const NAME_FIRST = phrase('^ *{V}');
/** So few values with no names are as many fields, and more are a list. */
const MOST_UNNAMED = 4;
const MOST_WORDS_AFTER_COUNT = 2;
const NAME = phrase('{V}');

export function lengthOfSeries({ first, last }: Term & { kind: 'series' }): Term | undefined {
  const at = first.indices.findLastIndex((index, place) => index !== last.indices[place]);
  const [from, to] = [first, last].map(({ indices }) => termOfIndex(indices.at(at) ?? ''));
  return from && to && placesBetween(from, to);
}

function namedBy(marked: Marked | Term): Mention[] {
  if (marked.kind === 'variable') return [{ name: marked, isIndexed: isIndexed(marked), nouns: [] }];
  if (marked.kind === 'chain') return marked.groups.length === 3 ? marked.groups[1].flatMap(namedBy) : [];
  if (marked.kind === 'tuple') return marked.items.flatMap(namedBy);
  if (marked.kind === 'series')
    return [{ name: marked.first, isIndexed: true, length: lengthOfSeries(marked), nouns: [] }];
  const words = marked.kind === 'quotation' ? marked.source.split(' ') : [];
  const terms = words.length > 1 && words.every((word) => /^[A-Za-z]/.test(word)) ? words.map(termOfIndex) : [];
  return terms.flatMap((term) => (term ? namedBy(term) : []));
}

/** A run of bare names belongs to the phrase before it: "three integers a, b and c". */
function phrasesOf(objects: string, start: number, { and, counts }: Language): Span[] {
  const partings = [...objects.matchAll(and)].map(spanOf);
  const pieces = [{ end: 0 }, ...partings].map(({ end }, at) => ({
    start: end,
    end: partings[at]?.start ?? objects.length,
  }));
  const phrases: Span[] = [];
  for (const piece of pieces) {
    const text = objects.slice(piece.start, piece.end);
    if (!text.trim()) continue;
    const before = says(text, NAME_FIRST) && !counts.some((pattern) => says(text, pattern)) ? phrases.pop() : undefined;
    phrases.push({ start: before?.start ?? start + piece.start, end: start + piece.end });
  }
  return phrases;
}

const isIndex = ({ name }: Mention): boolean => /^[ij]$/.test(name ? keyOf(name) : '');

export const keyOfMention = ({ name, isIndexed }: Mention): string | undefined =>
  name && (isIndexed ? `${name.base}_i` : keyOf(name));

/** "a_1, a_2, a_3" after the count n, and a name that is said twice, are one mention. */
function withoutRepeats(named: readonly Mention[]): Mention[] {
  const isPartOfList = ({ name, isIndexed }: Mention): boolean =>
    !isIndexed && named.some((other) => other.isIndexed && other.name?.base === (name as Variable).base);
  return named
    .toSorted((a, b) => (keyOfMention(a) === keyOfMention(b) ? Number(!a.length) - Number(!b.length) : 0))
    .filter(
      (each, at, all) =>
        !isPartOfList(each) && all.findIndex((other) => keyOfMention(other) === keyOfMention(each)) === at,
    );
}

export interface Objects {
  readonly sentence: Claiming;
  /** The sentence, blank where it names no object. */
  readonly text: string;
  readonly span: Span;
  readonly description: string;
}

function mentionsIn(
  { sentence, text }: Objects,
  span: Span,
  known: ReadonlySet<string | undefined>,
  language: Language,
): Mention[] {
  const [plain, whole] = [text, sentence.text].map((each) => each.slice(span.start, span.end));
  const counted = language.counts.flatMap((pattern) => [...plain.matchAll(pattern)]).at(0);
  const mark = counted?.groups?.count;
  const { from, to } =
    language.counts.flatMap((pattern) => [...whole.matchAll(pattern)]).find(({ groups }) => groups?.from)?.groups ?? {};
  const [first, last] = [from, to].map((each) => termAt(sentence, each));
  const count = termAt(sentence, mark) ?? (first && last && placesBetween(first, last));
  const named = withoutRepeats(
    markedIn(sentence, plain.replace(mark ?? '', ''))
      .flatMap(namedBy)
      .filter(
        (mention, _, all) =>
          !known.has(keyOfMention(mention)) &&
          !(isIndex(mention) && all.every((other) => (isIndex(other) ? other === mention : other.isIndexed))),
      ),
  );
  const kinds = Object.entries(language.kinds).flatMap(([kind, pattern]) =>
    says(whole, pattern) ? [kind as ValueKind] : [],
  );
  const isSpaced = says(sentence.text, language.spaced) && named.length < 2;
  const isLetters =
    kinds[0] === 'letter' ||
    (!!count && kinds[0] !== 'word' && says(sentence.text, language.unspaced)) ||
    (kinds.includes('letter') && says(counted?.[0] ?? '', language.kinds.letter));
  const shared = {
    kind: isLetters && count && !isSpaced ? ('word' as const) : kinds[0],
    isJoined: isLetters && !isSpaced,
    isEnumerated: !mark && !!count,
    nouns: language.nounsOf(plain),
    isTestCount: says(whole, language.testCount),
    place: { ...span, sentence },
  };
  const fixed = count?.kind === 'number' && !shared.isJoined ? Number(count.digits) : undefined;
  if (named.length > 0) {
    // In "the sum M that n coins must make", n counts something else.
    const between = plain.slice((counted?.index ?? 0) + (counted?.[0].length ?? 0)).split(NAME)[0];
    const isOwn =
      named[0].isIndexed ||
      shared.isEnumerated ||
      (!fixed && between.trim().split(/ +/).length <= MOST_WORDS_AFTER_COUNT);
    const length = named.length === 1 && fixed !== 1 && isOwn ? count : undefined;
    return named.map((each) => ({ ...each, ...shared, length: each.length ?? length }));
  }
  if (fixed !== undefined && fixed <= MOST_UNNAMED) return placesFrom(0, fixed).map(() => ({ ...shared }));
  return count || shared.kind || shared.nouns.length > 0
    ? [{ ...shared, length: count && (fixed ? numberTerm(fixed) : count) }]
    : [];
}

/** `known` are the keys of the mentions before these. */
export function mentionsAmong(objects: Objects, known: ReadonlySet<string | undefined>, language: Language): Mention[] {
  const { text, span, description } = objects;
  const plain = text.slice(span.start, span.end);
  // "The first port, the second port, ..., the last port" is one list.
  const groups = (plain.includes('...') ? [span] : phrasesOf(plain, span.start, language)).map((each) =>
    mentionsIn(objects, each, known, language),
  );
  // In "k integers, the values t_j", the name is that of the list.
  for (const [at, [list, ...others]] of groups.entries()) {
    const [item, ...more] = groups[at + 1] ?? [];
    if (list?.length && !list.name && others.length + more.length === 0 && item?.isIndexed) item.length ??= list.length;
  }
  // In "two numbers: an integer s and a real x", the first phrase only announces the others.
  const isAnnounced = ([first, ...others]: readonly Mention[], rest: readonly Mention[]): boolean =>
    !first?.name &&
    (others.length > 0 ? rest.length > others.length : !!first?.length && !!rest[0]?.name && !!rest[0].length);
  // In "the width and height w, h", the phrases before the names only describe them.
  const isDescribing = (at: number): boolean => {
    const named = groups.findIndex((group, place) => place >= at && (group[0]?.name || group.length > 1));
    return named > at && named - at < groups[named].length && !groups[at][0]?.length;
  };
  const all = groups.flatMap((group, at) =>
    isDescribing(at) || isAnnounced(group, groups.slice(at + 1).flat()) ? [] : group,
  );
  // A name may stand in its own description too.
  const mentions = all.filter(
    (each, at) => !each.name || all.findLastIndex((other) => keyOfMention(other) === keyOfMention(each)) === at,
  );
  const meanings = description.split(language.and).filter((each) => language.nounsOf(each).length > 0);
  return mentions.map((mention, at) => {
    const meaning = meanings.length === mentions.length ? meanings[at] : description;
    const isTestCount = mention.isTestCount || (mentions.length === 1 && says(description, language.testCount));
    return { ...mention, nouns: [...mention.nouns, ...language.nounsOf(meaning)], isTestCount };
  });
}
