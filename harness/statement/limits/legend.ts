// "0 is a wall and 1 is free" lists all the values of a field that has no other limit.

import { type Claiming, isAboutInput } from '../text/claims.js';
import type { Context } from './context.js';
import type { Field } from './field.js';
import { limitsOfValues, valuesIn } from './values.js';

const MOST_VALUES = 12;

const classOf = (letter: string): number => [/\d/, /[a-z]/].findIndex((pattern) => pattern.test(letter));

/** From the sentence that brings the field in, up to the one that tells of the next line. */
function sentencesOn(field: Field, { fields, sentences }: Context): Claiming[] {
  const ofInput = sentences.filter(isAboutInput);
  const next = fields.find(({ part, row }) => part.id > field.part.id && row !== field.row);
  const [from, to] = [field, next].map((each) => ofInput.indexOf(each?.mention.place?.sentence as Claiming));
  return ofInput.slice(Math.max(0, from), to < 0 || to === from ? undefined : to);
}

/** Undefined unless these sentences explain every value that the samples show. */
function legendIn(sentences: readonly Claiming[], field: Field, { fields, language }: Context): string[] | undefined {
  const { type, tokens, mention } = field;
  const explained = sentences.flatMap((sentence) =>
    language.legends.flatMap((pattern) =>
      [...sentence.text.matchAll(pattern)].flatMap(({ groups }) => valuesIn(sentence, groups?.values ?? '')),
    ),
  );
  const listed = [...new Set(explained)];
  if (type === 'word' && tokens.length > 0 && tokens.every((token) => token.length > 1 && listed.includes(token)))
    return listed.filter((value) => /^\S{2,}$/.test(value));
  const shown = [...new Set(type === 'word' ? tokens.join('') : tokens)];
  const isName = (value: string): boolean =>
    !shown.includes(value) && fields.some((each) => each.mention.name?.base === value);
  const isAlike = (value: string): boolean =>
    type !== 'word' && tokens.length > 0
      ? /^-?\d$/.test(value)
      : /^(.|-1)$/.test(value) && (shown.length === 0 || shown.some((letter) => classOf(letter) === classOf(value)));
  const values = listed.filter((value) => isAlike(value) && !isName(value));
  const suits = tokens.length > 0 || mention.kind !== 'integer' || values.every((value) => /\d/.test(value));
  return suits && shown.every((value) => values.includes(value)) ? values : undefined;
}

export function readLegend(field: Field, context: Context): void {
  const { sentences, stated } = context;
  if (field.isCount || !stated.lacksValues(field)) return;
  const story = sentences.filter(({ section }) => section === 'story');
  // Only samples can show that values from further away are this field's.
  const further =
    field.tokens.length > 0 ? [sentences.filter(isAboutInput), ...story.map((each) => [each]), story] : [];
  for (const near of [sentencesOn(field, context), ...further]) {
    const values = legendIn(near, field, context) ?? [];
    if (values.length < 2 || values.length > MOST_VALUES) continue;
    if (values.some((value) => /^\D$/.test(value))) field.type = 'word';
    const isSure = near.every(isAboutInput) || values.every(({ length }) => length > 2);
    const kept = isSure ? values : values.filter((value) => field.tokens.some((token) => token.includes(value)));
    const sentence = field.mention.place?.sentence ?? near[0];
    stated.all.push({ sentence, limits: limitsOfValues(field, kept), isWhole: kept.length === values.length });
    return;
  }
}
