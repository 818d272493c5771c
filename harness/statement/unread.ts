// Which sentences may limit the input, and were not understood.

import type { Language } from './languages/language.js';
import { isAboutInput, type Stated } from './limits/limits.js';
import type { Claiming } from './text/claims.js';
import { blanked, phrase, phrasesIn, says, without } from './text/marks.js';
import { markedIn } from './text/sentences.js';

const CHAINS = phrase('{C}');
const SIGNS = /[≤≥<>≠∈∑]/;

/** `stated` is what was taken from the sentence, and `isTold` whether the layout was. */
export function isUnread(sentence: Claiming, stated: readonly Stated[], isTold: boolean, language: Language): boolean {
  const { text, claims, section } = sentence;
  if (section === 'subtasks' || says(text, language.example)) return false;
  const plain = isAboutInput(sentence) && !says(text, language.guarantee) ? without(text, language.definition) : text;
  const rest = without(blanked(plain, [...claims, ...phrasesIn(text, language.lines)]), CHAINS);
  const isWhole = stated.every((each) => each.isWhole);
  const hasLimits = stated.some(({ limits }) => limits.length > 0);
  if (!isAboutInput(sentence))
    return says(text, language.guarantee) && !(isWhole && hasLimits && !says(rest, language.limiting));
  if (!isWhole || SIGNS.test(rest) || says(rest, language.limiting)) return true;
  if (says(rest, language.stress) && stated.length === 0) return true;
  const isLegend = language.legends.some((pattern) => says(text, pattern));
  const hasLargeNumber = markedIn(sentence, rest).some(({ source }) => /^-?\d{3}|\^/.test(source));
  return hasLargeNumber || !(isTold || stated.length > 0 || isLegend || says(text, language.explaining));
}
