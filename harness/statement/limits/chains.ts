// The limits that a chain of comparisons states.

import { type Comparator, MIRRORED } from '../../format/notation/arithmetic.js';
import { printExpression } from '../../format/notation/print.js';
import { combined, constant, type Expression, mentions } from '../../format/notation/syntax.js';
import { type Chain, type Term, type Variable, variablesIn } from '../text/formula.js';
import { expressionsOf, fieldsIn, fieldsNamed, folded, insideAbsolute, measureOf } from './expressions.js';
import { type Field, isSeenFrom, type Limit } from './field.js';
import { lettersBetween, limitsOfValues } from './values.js';

export const ruleOf = (name: string, ...fields: readonly Field[]): Limit => ({
  kind: 'rule',
  text: `${name}(${fields.map(({ key }) => key).join(',')})`,
});

export function comparisonsOf(left: Expression, comparator: Comparator, right: Expression): Limit[] {
  if (comparator[0] === '>') return comparisonsOf(right, MIRRORED[comparator], left);
  const inner = comparator[0] === '<' && insideAbsolute(left);
  if (!inner) return [{ kind: 'comparison', left, comparator, right }];
  const negated = folded(combined(constant(0, 0), '-', right));
  return [...comparisonsOf(negated, comparator, inner), ...comparisonsOf(inner, comparator, right)];
}

export function orderOf(field: Field, comparator: Comparator): Limit[] | undefined {
  if (!field.isMany || !'<>'.includes(comparator[0])) return undefined;
  const order = ruleOf(comparator[0] === '<' ? 'sorted' : 'descending', field);
  return comparator.length === 1 ? [order, ruleOf('distinct', field)] : [order];
}

/** Two items of one list, as in `a_i < a_{i+1}`. */
function ofOneField(field: Field, left: Variable, comparator: Comparator, right: Variable): Limit[] | undefined {
  const [before, after] = [left, right].map(({ indices }) => indices.join());
  if (comparator === '!=' && /^[ijk]$/.test(before) && /^[ijk]$/.test(after)) return [ruleOf('distinct', field)];
  if (comparator === '==' && before === 'i,j' && after === 'j,i') return [ruleOf('symmetric', field)];
  if ((after === `${before}+1` || before === `${after}-1`) && comparator !== '!=') return orderOf(field, comparator);
  if (before === `${after}+1` || after === `${before}-1`) return ofOneField(field, right, MIRRORED[comparator], left);
  return after === `${before}+1` ? [{ kind: 'rule', text: `${field.key}[i]!=${field.key}[i+1]` }] : undefined;
}

function ofTuples(left: readonly Term[], right: readonly Term[], fields: readonly Field[]): Limit[] | undefined {
  const [these, those] = [left, right].map((items) =>
    items.flatMap(variablesIn).flatMap((each) => fieldsNamed(each, fields)),
  );
  if (these.length === left.length && these.every((field, at) => field === those[at]))
    return [ruleOf('distinct', ...these)];
  const [lefts, rights] = [left, right].map((items) => items.map((item) => expressionsOf(item, fields)[0]));
  if (lefts.length !== rights.length || ![...lefts, ...rights].every(Boolean)) return undefined;
  return [
    {
      kind: 'rule',
      text: lefts.map((each, at) => `${printExpression(each)}!=${printExpression(rights[at])}`).join(' or '),
    },
  ];
}

/** Fields of two kinds of query never meet. */
function meet(fields: readonly Field[]): boolean {
  return fields.every((a) =>
    fields.every(
      (b) =>
        a === b ||
        isSeenFrom(a, b) ||
        isSeenFrom(b, a) ||
        a.scope.slice(0, -1).join() !== b.scope.slice(0, -1).join() ||
        /^f\d/.test(a.scope.at(-1) ?? ''),
    ),
  );
}

function ofPair(left: Term, comparator: Comparator, right: Term, fields: readonly Field[]): Limit[] | undefined {
  if (left.kind === 'tuple' && right.kind === 'tuple')
    return comparator === '!=' ? ofTuples(left.items, right.items, fields) : undefined;
  if (left.kind === 'variable') {
    const [field, other] = [left, right].map((term) =>
      term.kind === 'variable' ? fieldsNamed(term, fields)[0] : undefined,
    );
    const same = field && field === other && ofOneField(field, left, comparator, right as Variable);
    if (same) return same;
    if (field && left.indices.join() === 'i,i' && comparator === '==' && right.kind === 'number')
      return [{ kind: 'rule', text: `diagonal(${field.key},${right.digits})` }];
  }
  const [lefts, rights] = [left, right].map((term) => expressionsOf(term, fields));
  const isOnBoth = lefts.some((a) => a.kind === 'name' && rights.some((b) => b.kind !== 'item' && mentions(b, a.name)));
  if (lefts.length === 0 || rights.length === 0 || (isOnBoth && lefts.length === 1)) return undefined;
  // "1 ≤ S ≤ 100" of a word means its length.
  const measured = (each: Expression, other: Expression): Expression => {
    const [field] = each.kind === 'name' ? fieldsIn(each, fields) : [];
    return field && (comparator[0] === '<' || comparator[0] === '>' || other.kind === 'number')
      ? measureOf(field)
      : each;
  };
  const pairs = lefts.flatMap((a, at) => (lefts.length === rights.length ? [rights[at]] : rights).map((b) => [a, b]));
  return pairs
    .filter(
      (pair) =>
        pair.some((each) => fieldsIn(each, fields).length > 0) && meet(pair.flatMap((each) => fieldsIn(each, fields))),
    )
    .flatMap(([a, b]) => comparisonsOf(measured(a, b), comparator, measured(b, a)));
}

const isIndex = (term: Term, fields: readonly Field[]): boolean =>
  term.kind === 'variable' &&
  /^[ijk]$/.test(term.base) &&
  term.indices.length === 0 &&
  !fields.some(({ mention: { name, isIndexed } }) => name?.base === term.base && !isIndexed);

/** Whether it only says how far an index runs. */
export const isOfIndices = ({ groups }: Chain, fields: readonly Field[]): boolean =>
  groups.flat().some((term) => isIndex(term, fields)) &&
  groups
    .flat()
    .flatMap(variablesIn)
    .every(({ indices }) => indices.length === 0);

/** `a_1 < a_2 < ... < a_n` as an order, and a chain with `a_i` in its place. */
function withoutDots({ groups, comparators }: Chain, fields: readonly Field[]): [Chain, Limit[] | undefined] {
  const dots = groups.findIndex(([term]) => term.kind === 'dots');
  const [item] = groups[dots - 1] ?? [];
  if (item?.kind !== 'variable') return [{ kind: 'chain', groups, comparators }, dots < 0 ? [] : undefined];
  const isItem = ([term]: readonly Term[]): boolean => term.kind === 'variable' && term.base === item.base;
  const [from, to] = [groups.findIndex(isItem), Math.max(dots, groups.findLastIndex(isItem))];
  const each: Variable = { ...item, indices: ['i'] };
  const [field] = fieldsNamed(each, fields);
  return [
    {
      kind: 'chain',
      groups: groups.toSpliced(from, to - from + 1, [each]),
      comparators: comparators.toSpliced(from, to - from),
    },
    field && orderOf(field, comparators[dots - 1]),
  ];
}

/** `a_i = 1, 2, 3` lists values, and so does `0 ≤ s_i ≤ 9` of the letters of a word. */
function valuesOf({ groups, comparators }: Chain, fields: readonly Field[]): Limit[] | undefined {
  const isList = String(comparators) === '==' && groups[1].length > 1;
  const [subject] = groups[isList ? 0 : 1];
  const values = (isList ? groups[1] : [groups[0][0], groups.at(-1)?.[0]]).map((term) =>
    term?.kind === 'number' ? term.digits : '',
  );
  const [field] = subject.kind === 'variable' ? fieldsNamed(subject, fields) : [];
  if (!field || values.includes('')) return undefined;
  if (isList) return limitsOfValues(field, values);
  const isOfLetters =
    field.type === 'word' && field.mention.isJoined && field.mention.isIndexed && String(comparators) === '<=,<=';
  return isOfLetters && values.join('').length === 2
    ? limitsOfValues(field, [...lettersBetween(values[0], values[1])])
    : undefined;
}

/** `isWhole` if no part of it was left out. */
export function limitsOfChain(chain: Chain, fields: readonly Field[]): { limits: Limit[]; isWhole: boolean } {
  if (isOfIndices(chain, fields)) return { limits: [], isWhole: true };
  const values = valuesOf(chain, fields);
  if (values) return { limits: values, isWhole: true };
  const [{ groups, comparators }, order] = withoutDots(chain, fields);
  // In `a = b = 0`, each is 0.
  const isFixed = comparators.every((comparator) => comparator === '==') && groups.at(-1)?.[0].kind === 'number';
  const all = [
    order,
    ...comparators.flatMap((comparator, at) =>
      groups[at].flatMap((left) =>
        groups[isFixed ? groups.length - 1 : at + 1].map((right) => ofPair(left, comparator, right, fields)),
      ),
    ),
  ];
  return { limits: all.flatMap((each) => each ?? []), isWhole: all.every(Boolean) };
}

/** The bounds of `k = 0 or 2 ≤ k ≤ n`: those of its last option, and any lower value. */
function hullOf(limits: readonly Limit[], fields: readonly Field[]): Limit[] {
  const [first, ...others] = limits
    .filter((limit) => limit.kind === 'comparison')
    .sort((a, b) => Number(b.comparator === '==') - Number(a.comparator === '=='));
  const [field] = fieldsIn(first.left, fields);
  const upper = others.find(
    ({ left, comparator }) => left.kind === 'name' && left.name === field?.key && comparator[0] === '<',
  );
  return upper && first.comparator === '==' && first.right.kind === 'number'
    ? [upper, ...comparisonsOf(first.left, '>=', first.right)]
    : [];
}

/** `x_i ≠ x_j or y_i ≠ y_j` keeps points apart. */
export function limitsOfEither(chains: readonly Chain[], fields: readonly Field[]): Limit[] | undefined {
  const isPlain = chains.every(({ groups }) => groups.length === 2 && groups.flat().length === 2);
  if (isPlain && chains.every(({ comparators }) => comparators[0] === '!='))
    return ofTuples(
      chains.map(({ groups }) => groups[0][0]),
      chains.map(({ groups }) => groups[1][0]),
      fields,
    );
  const options = chains.map((chain) => limitsOfChain(chain, fields));
  const texts = options.map(({ limits }) =>
    limits.flatMap((each) =>
      each.kind === 'comparison' ? printExpression(each.left) + each.comparator + printExpression(each.right) : [],
    ),
  );
  const isWhole = options.every(
    (option, at) => option.isWhole && option.limits.length > 0 && option.limits.length === texts[at].length,
  );
  if (!isWhole) return undefined;
  return [
    ...hullOf(
      options.flatMap(({ limits }) => limits),
      fields,
    ),
    { kind: 'rule', text: texts.map((all) => all.join(' and ')).join(' or ') },
  ];
}
