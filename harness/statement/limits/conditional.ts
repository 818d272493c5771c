// Whether a part of a sentence holds of some inputs only, as in "if k = 1, then x ≤ 5".

import { type Claiming, chainsOf } from '../text/claims.js';
import { blanked, says } from '../text/marks.js';
import { isOfIndices } from './chains.js';
import type { Context } from './context.js';

/** In a sentence no longer than this, "if i ≠ j" is its only condition. */
const SHORT = 40;

export const isInBrackets = ({ text }: Claiming, at: number): boolean => /\([^()]*$/.test(text.slice(0, at));

export function isConditional(sentence: Claiming, at: number, { fields, language }: Context): boolean {
  const { text, claims } = sentence;
  const isOfObject = fields.some(
    ({ mention: { place } }) => place?.sentence === sentence && place.start <= at && at <= place.end,
  );
  const isOnIndices = text.length < SHORT && chainsOf(sentence).some((chain) => isOfIndices(chain, fields));
  if (isInBrackets(sentence, at) || isOfObject || isOnIndices) return false;
  const plain = blanked(
    text,
    claims.filter(({ kind }) => kind !== 'either'),
  );
  const starts = [...text.matchAll(language.subject)].map(({ index }) => index);
  // A condition that opens a sentence covers all of it. Any other covers its own clause.
  const isOwnClause =
    claims.some(({ start }) => start === at) &&
    says(plain.slice(0, at), language.and) &&
    plain.search(language.condition) !== 0;
  const [from, to] = [isOwnClause ? starts.findLast((index) => index <= at) : 0, starts.find((index) => index > at)];
  return says(`${plain.slice(from, at).split(';').at(-1)}${plain.slice(at, to).split(/[,;]/)[0]}`, language.condition);
}
