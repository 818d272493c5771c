// Which sentences of a function's statement may limit its arguments, and were not understood.

import { groupBy } from '../../base/collections.js';
import type { Language } from '../languages/language.js';
import { OF_LISTS } from '../limits/read-claims.js';
import type { Stated } from '../limits/stated.js';
import type { Claiming } from '../text/claims.js';
import { blanked, phrase, says, without } from '../text/marks.js';
import { isInFormat, type Understanding } from '../unread.js';
import type { Laid } from '../writing/write.js';

const NAMES = phrase('{V}');
const READ = phrase('{V}|{C}');
const VALUES = phrase('{N}|{Q}|{C}');
const PUNCTUATION = /[\s,.:;()"]/g;

/** "The number of" and "at most" mean something, so every word that is left must be known to add nothing. */
function isUnreadLimit(sentence: Claiming, stated: readonly Stated[], isWhole: boolean, language: Language): boolean {
  const { filler, aside, promise, guarantee } = language.functions;
  const { text, claims } = sentence;
  if (says(text, aside) && !says(text, guarantee)) return false;
  const rest = without(blanked(text, claims), READ);
  if (isWhole && !without(rest, filler).replace(PUNCTUATION, '')) return false;
  const explains =
    [language.definition, language.functions.explains].some((each) => says(text, each)) && !says(text, guarantee);
  const isBare = stated.every(({ limits }) => limits.length === 0);
  return (
    !explains || !(isWhole || isBare) || [promise, language.limiting].some((each) => says(isWhole ? rest : text, each))
  );
}

function isUnreadPromise(sentence: Claiming, stated: readonly Stated[], understanding: Understanding): boolean {
  const { promise, guarantee, giving, aside } = understanding.laid.language.functions;
  const { text, section, claims } = sentence;
  if (says(text, guarantee)) return !says(text, aside);
  if (section !== 'story' || !(says(text, giving) || says(text, NAMES))) return false;
  // The limits often say again what the story has said.
  const kept = understanding.stated.filter(
    ({ limits }) => limits.length > 0 && limits.every((each) => isInFormat(each, understanding)),
  );
  const isTree = !!understanding.format.graph?.isTree;
  const known = claims.filter(
    ({ kind }) =>
      kept.some(({ claim }) => claim?.kind === kind) || kind === 'harmless' || (isTree && kind === 'connected'),
  );
  return (
    says(blanked(text, known), promise) ||
    stated.some(({ limits }) => limits.some((each) => !isInFormat(each, understanding)) && says(text, VALUES))
  );
}

/** `distinct` on a list of strings keeps the strings apart, and not the letters of each. */
const isOfLettersInList = ({ text, claims }: Claiming, { fields, language }: Laid): boolean =>
  claims.some(({ kind }) => OF_LISTS.includes(kind)) &&
  says(text, language.aspects.letters) &&
  fields.some(({ type, isMany }) => type === 'word' && isMany);

export function unreadOfFunction(understanding: Understanding): Claiming[] {
  const all = groupBy(understanding.stated, ({ sentence }) => sentence);
  return understanding.sentences.filter((sentence) => {
    const stated = all.get(sentence) ?? [];
    if (sentence.section !== 'limits') return isUnreadPromise(sentence, stated, understanding);
    if (isOfLettersInList(sentence, understanding.laid)) return true;
    const isWhole = stated.every(
      ({ isWhole, limits }) => isWhole && limits.every((each) => isInFormat(each, understanding)),
    );
    return isUnreadLimit(sentence, stated, isWhole, understanding.laid.language);
  });
}
