// From a statement's terms to the notation's expressions.

import { type Exact, exact, OPERATIONS } from '../../format/notation/arithmetic.js';
import { combined, constant, type Expression, partsOf } from '../../format/notation/syntax.js';
import { isIndexed, keyOf, operation, type Term, type Variable } from '../text/formula.js';
import { termOfIndex } from '../text/parse-formula.js';
import type { Field } from './field.js';

const LONGEST_NUMBER = 20;
const MOST_BITS = 400_000n;
const MOST_PLACES = 9;

export const nameOf = ({ key }: Field): Expression => ({ kind: 'name', name: key, at: 0 });

export const callOn = (name: 'len' | 'sum' | 'min' | 'max', operand: Expression): Expression => ({
  kind: 'call',
  name,
  operands: [operand],
  at: 0,
});

/** What a bound on the field is a bound of. */
export const measureOf = (field: Field): Expression =>
  field.type === 'word' ? callOn('len', nameOf(field)) : nameOf(field);

export const fieldsIn = (expression: Expression, fields: readonly Field[]): Field[] =>
  fields.filter(({ key }) => partsOf(expression).some((part) => 'name' in part && part.name === key));

export function valueIn(expression: Expression): Exact | undefined {
  if (expression.kind === 'number') return expression.value;
  if (expression.kind !== 'operation') return undefined;
  const [left, right] = [valueIn(expression.left), valueIn(expression.right)];
  return left === undefined || right === undefined ? undefined : OPERATIONS[expression.operator](left, right);
}

export function numberOf(value: Exact): Expression {
  const places =
    typeof value === 'bigint' ? 0 : (value.toFixed(MOST_PLACES).split('.')[1] ?? '').replace(/0+$/, '').length;
  return { kind: 'number', value, at: 0, ...(places > 0 && { places }) };
}

/** Spelling out a million digits would take seconds. */
const isLong = (value: Exact): boolean =>
  (typeof value === 'bigint' && value > 2n ** MOST_BITS) || String(value).replace(/0+$/, '').length > LONGEST_NUMBER;

/** With its arithmetic done, unless that would spell out a long number. */
export function folded(expression: Expression): Expression {
  const value = valueIn(expression);
  if (value !== undefined) return isLong(value) ? expression : numberOf(value);
  if (expression.kind !== 'operation') return expression;
  const [left, right] = [folded(expression.left), folded(expression.right)];
  const signed = (operator: string, amount: Expression): number =>
    (operator === '+' ? 1 : operator === '-' ? -1 : Number.NaN) * Number(valueIn(amount));
  const offset =
    left.kind === 'operation' ? signed(left.operator, left.right) + signed(expression.operator, right) : Number.NaN;
  if (left.kind !== 'operation' || !Number.isSafeInteger(offset)) return { ...expression, left, right };
  return offset === 0 ? left.left : combined(left.left, offset > 0 ? '+' : '-', Math.abs(offset));
}

/** The fields that a name stands for. `x_i` stands for `x_1` and `x_2` where the input has those. */
export function fieldsNamed(variable: Variable, fields: readonly Field[]): Field[] {
  const { base, indices } = variable;
  const ofBase = (same: (other: string) => boolean): Field[] =>
    fields.filter(({ mention: { name } }) => name && same(name.base));
  for (const family of [
    ofBase((other) => other === base),
    ofBase((other) => other.toLowerCase() === base.toLowerCase()),
  ]) {
    const suffix = keyOf(variable).slice(base.length);
    const isSame = ({ mention: { name, isIndexed } }: Field): boolean =>
      !isIndexed && keyOf(name as Variable).slice(base.length) === suffix;
    const choices = [
      family.filter(isSame),
      family.filter(({ mention }) => mention.isIndexed),
      family.filter(({ mention, isMany, type }) => mention.name?.indices.length === 0 && (isMany || type === 'word')),
      indices.length === 0 || isIndexed(variable) ? family.filter(({ mention }) => mention.name?.indices.length) : [],
    ];
    const found = choices.find(({ length }) => length > 0);
    if (found) return found;
  }
  return [];
}

const pairsOf = <T>(lefts: readonly T[], rights: readonly T[]): [T, T][] =>
  lefts.flatMap((left) => rights.map((right): [T, T] => [left, right]));

function expressionsOfVariable(variable: Variable, fields: readonly Field[]): Expression[] {
  const { base, indices } = variable;
  const named = fieldsNamed(variable, fields);
  if (named.length === 0) {
    if (base === 'i' && indices.length === 0) return [{ kind: 'name', name: 'i', at: 0 }];
    const [left, right] = [...base].map((letter): Term => ({ kind: 'variable', base: letter, indices: [] }));
    return base.length === 2 && indices.length === 0 ? expressionsOf(operation(left, '*', right), fields) : [];
  }
  return named.flatMap((field): Expression[] => {
    const { name, isIndexed: isList } = field.mention;
    const isWhole = indices.every(
      (index) =>
        /^[a-z]$/i.test(index) &&
        (/[ij]/.test(index) || fieldsNamed({ ...variable, base: index, indices: [] }, fields).length === 0),
    );
    if (isWhole || (!isList && keyOf(name as Variable) === keyOf(variable))) return [nameOf(field)];
    const places = indices.map((index) => expressionsOf(termOfIndex(index) ?? { kind: 'dots' }, fields)[0]);
    const fromOne = (place: Expression): Expression =>
      name?.indices[0] === '0' ? folded(combined(place, '+', 1)) : place;
    return places.every(Boolean) ? [{ kind: 'item', name: field.key, indices: places.map(fromOne), at: 0 }] : [];
  });
}

/** One for each field that the term may speak of, and none if it names something else. */
export function expressionsOf(term: Term, fields: readonly Field[]): Expression[] {
  switch (term.kind) {
    case 'number':
      return [numberOf(term.digits.includes('.') ? Number(term.digits) : exact(BigInt(term.digits)))];
    case 'variable':
      return expressionsOfVariable(term, fields);
    case 'series':
      return fieldsNamed({ ...term.first, indices: ['i'] }, fields).map(nameOf);
    case 'operation':
      return pairsOf(expressionsOf(term.left, fields), expressionsOf(term.right, fields)).map(([left, right]) =>
        folded(combined(left, term.operator, right)),
      );
    case 'bars':
      return expressionsOf(term.operand, fields).map((inner) =>
        fieldsIn(inner, fields)[0]?.type === 'word' ? callOn('len', inner) : absoluteOf(inner),
      );
    case 'sum':
      return expressionsOf(withRunningIndex(term.operand), fields).map((inner) => callOn('sum', inner));
    default:
      return [];
  }
}

const withRunningIndex = (term: Term): Term =>
  term.kind === 'variable' && term.indices.length > 0
    ? { ...term, indices: ['i'] }
    : term.kind === 'bars'
      ? { ...term, operand: withRunningIndex(term.operand) }
      : term;

export const absoluteOf = (inner: Expression): Expression =>
  combined(inner, 'max', combined(constant(0, 0), '-', inner));

export const insideAbsolute = (expression: Expression): Expression | undefined =>
  expression.kind === 'operation' &&
  expression.operator === 'max' &&
  expression.right.kind === 'operation' &&
  expression.right.right === expression.left
    ? expression.left
    : undefined;
