// The limits that a claim puts on the fields that it is about.

import { groupBy } from '../../base/collections.js';
import type { Comparator } from '../../format/notation/arithmetic.js';
import { printExpression } from '../../format/notation/print.js';
import { combined, constant, type Expression } from '../../format/notation/syntax.js';
import type { ClaimKind, Language } from '../languages/language.js';
import type { Claim, Claiming } from '../text/claims.js';
import { phrase, says } from '../text/marks.js';
import { markedAt, markedIn, termAt } from '../text/sentences.js';
import { comparisonsOf, orderOf, ruleOf } from './chains.js';
import { absoluteOf, callOn, expressionsOf, fieldsIn, folded, measureOf, nameOf, valueIn } from './expressions.js';
import { type Field, type Limit, sizeText } from './field.js';
import type { Subject } from './subjects.js';
import { lettersBetween, limitsOfValues, valuesIn } from './values.js';

export interface Claimed {
  readonly claim: Claim;
  readonly sentence: Claiming;
  readonly subject: Subject;
  readonly fields: readonly Field[];
  readonly language: Language;
}

/** Undefined if the notation cannot say it of these fields. */
type Meaning = (claimed: Claimed) => Limit[] | undefined;

const SIDES: Readonly<Record<string, Comparator>> = {
  min: '>=',
  max: '<=',
  above: '>',
  below: '<',
  equal: '==',
  unequal: '!=',
};
const NAME_LAST = phrase('{V}$');
/** How far after a number its unit may end. */
const UNIT_REACH = 26;

const forEach =
  (limitsOf: (field: Field, claimed: Claimed) => Limit[] | undefined): Meaning =>
  (claimed) => {
    const all = claimed.subject.fields.map((field) => limitsOf(field, claimed));
    return all.length > 0 && all.every(Boolean) ? all.flatMap((each) => each ?? []) : undefined;
  };

const lettered = (field: Field, letters: string): Limit[] => [{ kind: 'letters', field, letters }];
const alphabet = (letters: string): Meaning =>
  forEach((field) => (field.type === 'word' ? lettered(field, letters) : /^\d+$/.test(letters) ? [] : undefined));
const atLeast = (least: number): Meaning =>
  forEach((field) =>
    field.type === 'word' ? [] : comparisonsOf(nameOf(field), least > 0 ? '>' : '>=', constant(0, 0)),
  );
const condition = (text: string): Meaning =>
  forEach(({ key, type }) => (type === 'integer' ? [{ kind: 'rule', text: text.replace('x', key) }] : undefined));
const ordered =
  (comparator: Comparator): Meaning =>
  (claimed) => {
    const { fields } = claimed.subject;
    // Two arguments of a function are each in order. Two fields of one row are ordered together.
    const areApart = fields.length === 1 || fields.every(({ mention, part }) => mention.label && part.size);
    return areApart ? forEach((field) => orderOf(field, comparator))(claimed) : undefined;
  };
const trait =
  (...traits: (Limit & { kind: 'graph' })['trait'][]): Meaning =>
  () =>
    traits.map((each) => ({ kind: 'graph', trait: each }));

function boundsOn(
  field: Field,
  { claim, sentence, subject, fields, language: { aspects } }: Claimed,
): Limit[] | undefined {
  const sides = Object.entries(SIDES).flatMap(([group, comparator]) => {
    const term = termAt(sentence, claim.groups[group]);
    return term ? [{ comparator, bound: expressionsOf(term, fields).at(0) }] : [];
  });
  const phraseText = sentence.text.slice(claim.start, claim.end);
  const after = sentence.text.slice(claim.end, claim.end + UNIT_REACH).split(/[,.;(]/)[0];
  const near = `${subject.text} ${sentence.text.slice(Math.max(0, claim.start - 8), claim.end)}${after}`;
  const isLength = says(near, aspects.length);
  const [least, most] = [claim.groups.min, claim.groups.max].map((mark) => markedAt(sentence, mark)?.source ?? '');
  if (
    field.type === 'word' &&
    /^\d,\d$/.test(`${least},${most}`) &&
    field.tokens.every((token) => /^\d+$/.test(token)) &&
    !says(subject.text, aspects.length)
  )
    return lettered(field, lettersBetween(least, most));
  const measure = (): Expression => {
    if (says(subject.text, aspects.sum)) return callOn('sum', measureOf(field));
    if (field.part.size === 'unstated' && isLength) return callOn('len', nameOf(field));
    return says(near, aspects.absolute) ? absoluteOf(nameOf(field)) : measureOf(field);
  };
  const all = sides.map(({ comparator, bound }) => {
    if (!bound || (comparator === '==' && field.type !== 'word' && sentence.section === 'story')) return undefined;
    if (fieldsIn(bound, [field]).length > 0) return [];
    const isOwnLength =
      says(subject.text, aspects.length) &&
      subject.by !== 'nouns' &&
      !field.part.size &&
      !field.isCount &&
      field.mention.kind === 'integer' &&
      !says(field.mention.nouns.join(' '), aspects.length) &&
      !says(subject.text, NAME_LAST);
    if (
      field.type === 'integer' &&
      (isOwnLength || says(`${subject.text} ${phraseText}${after.slice(0, 8)}`, aspects.digits))
    )
      return digitsOf(field, comparator, bound);
    // "An array of length n" says how many items there are, which the layout has settled.
    if (comparator === '==' && field.type !== 'word' && !says(subject.text, aspects.sum))
      return field.isMany ? [] : undefined;
    return comparisonsOf(measure(), comparator, bound);
  });
  return all.every(Boolean) ? all.flatMap((each) => each ?? []) : undefined;
}

function digitsOf(field: Field, comparator: Comparator, digits: Expression): Limit[] | undefined {
  const power = (less: number): Expression =>
    folded(combined(constant(10, 0), '^', less ? combined(digits, '-', less) : digits));
  const [least, most] = [
    valueIn(digits) === 1 ? [] : comparisonsOf(nameOf(field), '>=', power(1)),
    comparisonsOf(nameOf(field), '<', power(0)),
  ];
  return { '==': [...least, ...most], '<=': most, '>=': least }[comparator as string];
}

const distinct: Meaning = ({ subject: { fields, by, text }, sentence, language }) => {
  const [first] = fields;
  if (fields.length === 1 && first.type === 'word' && says(text, language.aspects.letters) && !first.isMany)
    return [{ kind: 'rule', text: `distinct(${first.key}[i])` }];
  if (fields.length <= 1)
    return first && (first.isMany || first.scope.length > 0) ? [ruleOf('distinct', first)] : undefined;
  if (fields.every(({ part }) => part.size)) return fields.map((field) => ruleOf('distinct', field));
  const isTuple = markedIn(sentence, text).some(({ kind }) => kind === 'tuple');
  const isPair = by === 'phrase' || ((by === 'name' || says(text, language.and)) && !isTuple);
  // Points that differ in their first two values differ.
  const rows = [...groupBy(fields, ({ row }) => row).values()].filter(([{ isMany }]) => isMany);
  if (rows.length > 0 && (!isPair || rows.length > 1))
    return rows.map((row) => ruleOf('distinct', ...row.slice(0, isTuple ? undefined : 2)));
  return fields.flatMap((field, at) =>
    fields.slice(0, at).flatMap((other) => comparisonsOf(nameOf(field), '!=', nameOf(other))),
  );
};

const permutation: Meaning = (claimed) => {
  const lists = [claimed.subject.fields, claimed.fields].map((fields) => fields.filter(({ count }) => count));
  const fields = lists[0].length > 0 || lists[1].length > 1 ? lists[0] : lists[1];
  return permuted({ ...claimed, subject: { ...claimed.subject, fields } });
};

const permuted = forEach((field) => {
  const size = field.count;
  if (!size) return undefined;
  const [least, most] = field.tokens.includes('0') ? [0, `${sizeText(size)}-1`] : [1, sizeText(size)];
  return [{ kind: 'range', field, text: `${least}..${most}` }, ruleOf('distinct', field)];
});

const LOWER = lettersBetween('a', 'z');
const UPPER = lettersBetween('A', 'Z');

export const MEANINGS: Readonly<Record<Exclude<ClaimKind, 'either'>, Meaning>> = {
  harmless: () => [],
  sentinel: () => [],
  untilEnd: () => [],
  mayRepeatEdges: trait('mayRepeatEdges'),
  noLoops: trait('noLoops'),
  noRepeatedEdges: trait('noRepeatedEdges'),
  simple: trait('noLoops', 'noRepeatedEdges'),
  tree: trait('tree'),
  connected: trait('connected'),
  acyclic: trait('acyclic'),
  permutation,
  places: forEach((field, { claim, sentence }) => [
    { kind: 'places', field, places: Number(valuesIn(sentence, claim.groups.equal ?? '')) },
  ]),
  letterRange: forEach((field, { claim: { groups }, sentence }) => {
    const [first, last] = valuesIn(sentence, `${groups.min}${groups.max}`);
    if (first.length > 1 || last.length > 1 || first > last) return undefined;
    return field.type === 'word'
      ? lettered(field, lettersBetween(first, last))
      : /\d/.test(first)
        ? [{ kind: 'range', field, text: `${first}..${last}` }]
        : undefined;
  }),
  orZero: atLeast(0),
  bounds: forEach(boundsOn),
  nonNegative: atLeast(0),
  positive: atLeast(1),
  nonZero: condition('x!=0'),
  nonEmpty: () => [],
  isWord: () => [],
  binary: forEach((field) => limitsOfValues(field, ['0', '1'])),
  bothCases: alphabet(LOWER + UPPER),
  lowercase: alphabet(LOWER),
  uppercase: alphabet(UPPER),
  alphabetic: forEach((field) =>
    lettered(
      field,
      [LOWER, UPPER]
        .filter((letters, at) =>
          field.tokens.length === 0 ? at === 0 : [...letters].some((letter) => field.tokens.join('').includes(letter)),
        )
        .join(''),
    ),
  ),
  digits: alphabet(lettersBetween('0', '9')),
  spaces: forEach((field) =>
    field.part.isText || ((field.tokens.length === 0 || field.mention.label) && field.row.length === 1)
      ? lettered(field, ' ')
      : [],
  ),
  oneOf: forEach((field, { claim, sentence }) => limitsOfValues(field, valuesIn(sentence, claim.groups.values ?? ''))),
  sameLength: ({ subject: { fields } }) =>
    fields.length === 2 && fields[0].type === 'word'
      ? comparisonsOf(measureOf(fields[1]), '==', measureOf(fields[0]))
      : undefined,
  noLeadingZero: ({ subject: { fields } }) =>
    fields.flatMap(({ type, key, part, mention }): Limit[] => {
      // A function may take a long number as the list of its digits.
      const zero = type === 'word' ? '"0"' : mention.label && part.size ? '0' : undefined;
      return zero ? [{ kind: 'rule', text: `${key}[1]!=${zero}` }] : [];
    }),
  distinct,
  rising: ordered('<'),
  falling: ordered('>'),
  ascending: ordered('<='),
  descending: ordered('>='),
  odd: condition('x%2==1'),
  even: condition('x%2==0'),
  prime: condition('prime(x)'),
  multiple: (claimed) => {
    const term = termAt(claimed.sentence, claimed.claim.groups.equal);
    const [factor] = term ? expressionsOf(term, claimed.fields) : [];
    return factor && condition(`x%(${printExpression(factor)})==0`)(claimed);
  },
};
