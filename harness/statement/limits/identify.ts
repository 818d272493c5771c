// What the sentences after a field's first mention tell of which field it is: its name, its meaning and its type.

import { type Claiming, chainsOf, isAboutInput } from '../text/claims.js';
import { isIndexed, type Variable, variablesIn } from '../text/formula.js';
import { markedIn } from '../text/sentences.js';
import { isOfIndices } from './chains.js';
import type { Context } from './context.js';
import { expressionsOf, fieldsNamed } from './expressions.js';
import type { Field } from './field.js';
import { describedBy } from './subjects.js';

/** The words that describe a name stand within so many characters before it. */
const LEAD = 16;

function nounsBefore({ base }: Variable, { sentences, language }: Context): string[] {
  return sentences.flatMap((sentence) => {
    const at = [...sentence.text].findIndex((mark) =>
      markedIn(sentence, mark).some((term) => term.kind === 'variable' && term.base === base),
    );
    return at < 0 ? [] : language.nounsOf(sentence.text.slice(Math.max(0, at - LEAD), at)).slice(-2);
  });
}

function isUnknown(name: Variable, fields: readonly Field[]): boolean {
  const isOfList = fields.some(({ mention }) => mention.isIndexed && mention.name?.base === name.base);
  return !isOfList && !/^[ijk]$/.test(name.base) && expressionsOf(name, fields).length === 0;
}

/** "n integers (1 ≤ a_i ≤ 9)" names the integers only in its bounds. */
export function nameFields(sentence: Claiming, context: Context): void {
  const { fields, subjects } = context;
  const chains = chainsOf(sentence).filter((chain) => !isOfIndices(chain, fields));
  for (const name of chains.flatMap(({ groups }) => groups.flat().flatMap(variablesIn))) {
    if (!isUnknown(name, fields)) continue;
    const unnamed = subjects.before(sentence).filter(({ mention }) => !mention.name);
    const isOfLimits = sentence.section === 'limits';
    const isNear = ({ isMany, row }: Field): boolean =>
      isOfLimits ? isMany === name.indices.length > 0 : isAboutInput(sentence) && row === unnamed.at(-1)?.row;
    const [near, nouns] = [unnamed.filter(isNear), nounsBefore(name, context)];
    const [field] = [
      ...describedBy(nouns, near),
      ...near,
      ...describedBy(nouns, unnamed),
      ...(isOfLimits ? unnamed : []),
    ];
    if (field) Object.assign(field.mention, { name, isIndexed: isIndexed(name) });
  }
}

/** "C is the cost" tells which field "the cost" means later. */
export function describeFields(sentence: Claiming, { fields, language }: Context): void {
  for (const { 0: around, groups } of sentence.text.matchAll(language.describing)) {
    const [name] = markedIn(sentence, groups?.name ?? '');
    for (const { mention } of name?.kind === 'variable' ? fieldsNamed(name, fields) : [])
      if (mention.place?.sentence !== sentence) mention.nouns = [...mention.nouns, ...language.nounsOf(around)];
  }
}

/** Digits make a word if the statement calls it one, or gives it a length. `|x| ≤ 9` alone is an absolute value. */
export function findWords(sentence: Claiming, { fields, subjects }: Context): void {
  const measured = chainsOf(sentence)
    .flatMap(({ groups, comparators }) => (comparators[0] === '==' ? groups : groups.length > 2 ? groups.slice(1) : []))
    .flat()
    .flatMap((term) =>
      term.kind === 'bars' && term.operand.kind === 'variable' ? fieldsNamed(term.operand, fields) : [],
    );
  const called = sentence.claims
    .filter(({ kind }) => kind === 'isWord')
    .map((claim) => subjects.of(sentence, claim, () => true))
    .flatMap((subject) => (subject.by === 'name' ? subject.fields : []));
  for (const field of [...measured, ...called]) {
    const { isCount, part, mention, tokens } = field;
    const isNumber =
      isCount || mention.kind === 'integer' || fields.some(({ wordSize }) => wordSize?.of.includes(part.id));
    if (!isNumber && !part.size && tokens.every((token) => !token.startsWith('-'))) field.type = 'word';
  }
}
