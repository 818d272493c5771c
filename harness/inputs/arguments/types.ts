// The types of a function that does not declare them, from another language's declaration or from examples.

import { present } from '../../base/collections.js';
import { type BaseType, isNodes, type Signature, UNKNOWN, type ValueType } from '../../model/signature.js';
import { argumentLines, isNumber, type Value, valueOrUndefined } from '../../model/values.js';
import type { Example } from '../facts/facts.js';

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
  const returns = own.returns && other.returns ? narrower(own.returns, other.returns) : (own.returns ?? other.returns);
  return { ...own, parameters, returns };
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
