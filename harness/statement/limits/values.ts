// The values that a statement lists for a field.

import { placesFrom } from '../../format/schedule.js';
import { tokensOf } from '../../model/case.js';
import { phrase } from '../text/marks.js';
import { markedAt, type Sentence } from '../text/sentences.js';
import type { Field, Limit } from './field.js';

const VALUE = phrase('{L}|(?<![\\w,])[-+*#.?@()]');

export const valuesIn = (sentence: Sentence, text: string): string[] =>
  (text.match(VALUE) ?? []).flatMap((mark) => {
    const { kind, source = mark } = markedAt(sentence, mark) ?? {};
    return kind === 'tuple' ? source.slice(1, -1).split(/ ?, ?/) : [source];
  });

export const lettersBetween = (first: string, last: string): string =>
  String.fromCharCode(...placesFrom(first.charCodeAt(0), Math.max(0, last.charCodeAt(0) - first.charCodeAt(0) + 1)));

export function limitsOfValues(field: Field, values: readonly string[]): Limit[] {
  const isLetters = field.type === 'word' && values.every((value) => value.length === 1);
  return [
    isLetters
      ? { kind: 'letters', field, letters: values.join('') }
      : { kind: 'options', field, options: values.flatMap(tokensOf) },
  ];
}
