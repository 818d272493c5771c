// The claims of each sentence: the phrases that say something of the input's values.

import type { ClaimKind, Language } from '../languages/language.js';
import { type Chain, variablesIn } from './formula.js';
import { blanked, type Found, phrase, phrasesIn, without } from './marks.js';
import { markedAt, markedIn, type Sentence } from './sentences.js';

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

export function withClaims(sentences: readonly Sentence[], { claims, example }: Language): Claiming[] {
  const table = { ...claims, bounds: [...IN_SIGNS, ...claims.bounds] };
  const chains = sentences.flatMap(({ marked }) => marked.filter((each) => each.kind === 'chain'));
  const compared = chains.flatMap(({ groups }) => groups.flat().flatMap(variablesIn)).map(({ base }) => base);
  return sentences.map((whole) => {
    const sentence = { ...whole, text: without(whole.text, example) };
    // "It contains n and m" lists fields, and no letters.
    const listsFields = ({ kind, groups }: Claim): boolean =>
      kind === 'oneOf' &&
      !!groups.values &&
      [...groups.values].some((mark) => markedAt(sentence, mark)) &&
      markedIn(sentence, groups.values).every(
        (each) => each.kind === 'variable' && (compared.includes(each.base) || each.indices.length > 0),
      );
    return { ...sentence, claims: phrasesIn(sentence.text, table).filter((claim) => !listsFields(claim)) };
  });
}

/** Whether a sentence is taken to be about the input. Any other only fills what those leave open. */
export const isAboutInput = ({ section }: Sentence): boolean => section === 'input' || section === 'limits';

/** The comparisons that are no part of a claim. */
export function chainsOf(sentence: Claiming): Chain[] {
  const joined = sentence.claims.filter(({ kind }) => kind === 'either' || kind === 'harmless');
  return markedIn(sentence, blanked(sentence.text, joined)).filter((each) => each.kind === 'chain');
}
