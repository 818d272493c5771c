// Goes through a statement's sentences, the surest first, and finds the limits that each states.

import type { Language } from '../languages/language.js';
import { type Claiming, chainsOf, isAboutInput } from '../text/claims.js';
import type { Chain } from '../text/formula.js';
import { says } from '../text/marks.js';
import { markedAt } from '../text/sentences.js';
import { limitsOfChain } from './chains.js';
import { isConditional, isInBrackets } from './conditional.js';
import type { Context } from './context.js';
import type { Field } from './field.js';
import { describeFields, findWords, nameFields } from './identify.js';
import { readLegend } from './legend.js';
import { ClaimReader } from './read-claims.js';
import { type Stated, StatedLimits } from './stated.js';
import { Subjects } from './subjects.js';

/** A story's paragraph on one kind of query is about the input too. */
const bringsIn = ({ block }: Claiming, { mention }: Field): boolean => mention.place?.sentence.block === block;

/** The paragraph on one kind of query does not speak of another's fields. */
function fieldsFor(sentence: Claiming, fields: readonly Field[]): readonly Field[] {
  const others = fields.filter((field) => field.mention.isOfQuery && !bringsIn(sentence, field));
  return fields.some((field) => field.mention.isOfQuery && bringsIn(sentence, field))
    ? fields.filter((field) => !others.includes(field))
    : fields;
}

/** `means` is for "D = 1 means up", which explains a value and does not fix it. */
function forceOf(chain: Chain, sentence: Claiming, context: Context): 'holds' | 'may hold' | 'means' {
  const { text, section } = sentence;
  const { definition, condition } = context.language;
  const at = [...text].findIndex((mark) => markedAt(sentence, mark) === chain);
  const isAside = isInBrackets(sentence, at);
  if (chain.comparators[0] === '==' && section === 'input') {
    if (!isAside && says(text, definition)) return 'means';
    if (chain.groups[1][0].kind === 'number' && says(text, condition)) return 'may hold';
  }
  if (isAboutInput(sentence)) return isConditional(sentence, at, context) ? 'may hold' : 'holds';
  const isRange = chain.comparators.length > 1 && chain.comparators.every((comparator) => comparator[0] === '<');
  return isRange || isAside || section === 'subtasks' ? 'holds' : 'may hold';
}

/** Outside the sentences about the input, only what a field still lacks is taken. */
function readChains(sentence: Claiming, context: Context): void {
  const { fields, stated } = context;
  const takesAll = isAboutInput(sentence) || fields.some((field) => bringsIn(sentence, field));
  for (const chain of chainsOf(sentence)) {
    const force = forceOf(chain, sentence, context);
    if (force === 'means') continue;
    const { limits, isWhole } = limitsOfChain(chain, fieldsFor(sentence, fields));
    const taken = force === 'holds' ? limits.filter((limit) => takesAll || stated.isNews(limit)) : [];
    const isAllTaken = limits.every((limit) => taken.includes(limit) || stated.isKnown(limit));
    stated.all.push({ sentence, limits: taken, isWhole: isWhole && isAllTaken });
  }
}

/** It also gives the fields the names and the types that the sentences show. */
export function limitsOf(fields: readonly Field[], sentences: readonly Claiming[], language: Language): Stated[] {
  const context = {
    fields,
    sentences,
    language,
    subjects: new Subjects(fields, sentences, language),
    stated: new StatedLimits(fields),
  };
  const claims = new ClaimReader(context);
  const ofInput = sentences.filter(
    (sentence) => isAboutInput(sentence) || fields.some((field) => bringsIn(sentence, field)),
  );
  for (const step of [nameFields, describeFields]) for (const sentence of ofInput) step(sentence, context);
  for (const sentence of sentences) findWords(sentence, context);
  // A bound in signs is surer than one in words, which must then find a field that has none.
  for (const sentence of ofInput) readChains(sentence, context);
  for (const sentence of ofInput) claims.read(sentence);
  const story = sentences.filter((sentence) => sentence.section === 'story' && !ofInput.includes(sentence));
  for (const sentence of [...story, ...sentences.filter(({ section }) => section === 'subtasks')]) {
    nameFields(sentence, context);
    readChains(sentence, context);
    claims.read(sentence);
  }
  for (const field of fields) readLegend(field, context);
  return context.stated.withWidestSubtasks();
}
