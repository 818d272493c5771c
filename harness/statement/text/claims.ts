// The claims of each sentence: the phrases that say something of the input's values.

import type { ClaimKind, Language } from '../languages/language.js';
import { type Found, phrase, phrasesIn } from './marks.js';
import type { Sentence } from './sentences.js';

export type Claim = Found<ClaimKind>;

export interface Claiming extends Sentence {
  readonly claims: readonly Claim[];
}

/** Bounds in signs, which every language writes alike. Words may stand in a name's place. */
const IN_SIGNS = [
  '(?:(?<min>{E}) ?≤|(?<above>{E}) ?<) ?(?<subject>[^≤<(),;]*?) ?(?:≤ ?(?<max>{E})|< ?(?<below>{E}))',
  '(?<=[(] ?)(?:≤ ?(?<max>{E})|< ?(?<below>{E}))',
  '(?<min>{N}) ?~ ?(?<max>{E})',
  '\\[ ?(?<min>{E}) ?[,;] ?(?<max>{E}) ?\\]',
].map(phrase);

export const withClaims = (sentence: Sentence, { claims }: Language): Claiming => ({
  ...sentence,
  claims: phrasesIn(sentence.text, { ...claims, bounds: [...IN_SIGNS, ...claims.bounds] }),
});
