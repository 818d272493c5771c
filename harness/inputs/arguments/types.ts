// The types of a function that does not declare them, from another language's declaration or from examples.

import { present } from '../../base/collections.js';
import { parseNotation } from '../../format/notation/parse.js';
import { type FieldItem, type Item, isPrinted, partsOf } from '../../format/notation/syntax.js';
import {
  type BaseType,
  changedParameterOf,
  isNodes,
  type Signature,
  UNKNOWN,
  type ValueType,
} from '../../model/signature.js';
import { argumentLines, isNumber, type Value, valueOrUndefined } from '../../model/values.js';
import { type Example, unlessRefused } from '../facts/facts.js';
import { allItems } from '../facts/seen.js';

/** Of two types that one parameter is declared with, the first here can be passed to both. */
const NARROWEST: readonly BaseType[] = ['TreeNode', 'ListNode', 'char', 'bool', 'int', 'long', 'double', 'string'];

const rankOf = ({ base, depth }: ValueType): number =>
  base === 'unknown' ? NARROWEST.length + 1 / (1 + depth) : NARROWEST.indexOf(base);

const narrower = (a: ValueType, b: ValueType | undefined): ValueType => (b && rankOf(b) < rankOf(a) ? b : a);

/** The first signature, with what the second says of its types. */
export function withDeclaredTypes(own: Signature, other: Signature): Signature {
  const parameters = own.parameters.map((each, at) => ({
    ...each,
    type: narrower(each.type, other.parameters[at]?.type),
  }));
  const merged = { ...own, parameters };
  if (own.returns && other.returns) return { ...merged, returns: narrower(own.returns, other.returns) };
  // One that works in place may be checked against one that returns the same list. Programmers always asks for a result.
  const returns = own.returns ?? other.returns;
  const changed =
    parameters[changedParameterOf(merged)]?.type ?? parameters.find(({ type }) => type.base === 'unknown')?.type;
  const mayBeSame = changed && [changed, returns].some((type) => type?.base === 'unknown');
  const isInPlace = own.name !== 'solution' && (mayBeSame || (changed && returns?.depth === changed.depth));
  return { ...merged, returns: isInPlace ? undefined : returns };
}

function typeOfValues(values: readonly Value[]): ValueType {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return UNKNOWN;
  if (known.every(Array.isArray)) {
    const { base, depth } = typeOfValues(known.flat() as Value[]);
    return { base, depth: depth + 1 };
  }
  const isWhole = (value: Value): boolean => isNumber(value) && /^-?\d+$/.test(value.value);
  const all = (type: string): boolean => known.every((value) => typeof value === type);
  const ofNumbers = known.every(isWhole) ? 'long' : known.every(isNumber) ? 'double' : 'unknown';
  return { base: all('string') ? 'string' : all('boolean') ? 'bool' : ofNumbers, depth: 0 };
}

function typeWith(declared: ValueType, values: readonly Value[]): ValueType {
  const seen = typeOfValues(values);
  if (isNodes(declared) || (seen.base === 'unknown' && seen.depth <= declared.depth)) return declared;
  const hasGaps = values.some((value) => Array.isArray(value) && value.includes(null));
  if (hasGaps && seen.depth === 1 && seen.base === 'long') return { base: 'TreeNode', depth: 0 };
  return declared.base === 'unknown' ? seen : declared;
}

export function withTypesOfExamples(signature: Signature, examples: readonly Example[]): Signature {
  const { parameters, returns } = signature;
  const given = examples.map(({ input }) => argumentLines(input)).filter(({ length }) => length === parameters.length);
  const valuesOf = (texts: readonly (string | undefined)[]): Value[] => present(present(texts).map(valueOrUndefined));
  return {
    ...signature,
    parameters: parameters.map((each, at) => ({
      ...each,
      type: typeWith(each.type, valuesOf(given.map((lines) => lines[at]))),
    })),
    returns: returns && typeWith(returns, valuesOf(examples.map(({ output }) => output))),
  };
}

function baseOf({ domain }: FieldItem): BaseType {
  if (domain.kind === 'numbers')
    return [domain.min, domain.max].flatMap(partsOf).some((part) => 'places' in part && part.places)
      ? 'double'
      : 'long';
  const all = (pattern: RegExp): boolean =>
    domain.kind === 'options' && domain.options.every((each) => pattern.test(each));
  return all(/^(true|false)$/) ? 'bool' : all(/^-?\d+$/) ? 'long' : 'string';
}

function typeOfItem(item: Item): ValueType {
  if (item.kind === 'field')
    return { base: baseOf(item), depth: Number(!!item.rows) + Number(!!item.length && item.domain.kind !== 'letters') };
  if (item.kind !== 'repeat') return { base: 'long', depth: 2 };
  const inner = item.body
    .filter(isPrinted)
    .map((each) => (each.kind === 'field' || each.kind === 'repeat' ? typeOfItem(each) : UNKNOWN));
  if (inner.length === 1 && inner[0] !== UNKNOWN) return { ...inner[0], depth: inner[0].depth + 1 };
  const areNumbers = inner.every(({ base }) => base === 'long');
  return areNumbers ? { base: 'long', depth: item.isInline ? 1 : 2 } : { base: 'string', depth: 1 };
}

/** For the parameters that nothing else gives a type. */
export function withTypesOfFormat(signature: Signature, notation: string): Signature {
  const parts = (unlessRefused(() => parseNotation(notation)) ?? []).filter(
    (item) => isPrinted(item) && item.kind !== 'line end',
  );
  const partOf = (name: string): Item | undefined =>
    parts.find((part) => allItems([part]).some((each) => each.kind === 'field' && each.name === name));
  const named = signature.parameters.map(({ name }) => partOf(name));
  const unnamed = parts.filter((part) => !named.includes(part) && (part.kind !== 'field' || part.length));
  const parameters = signature.parameters.map((each, at) => {
    const part = named[at] ?? unnamed.shift();
    // The format's own error says best what is wrong with one that has no such part.
    return each.type.base === 'unknown'
      ? { ...each, type: part ? typeOfItem(part) : ({ base: 'long', depth: 0 } as const) }
      : each;
  });
  return { ...signature, parameters };
}
