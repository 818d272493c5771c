// The function that a judge calls, as Programmers and LeetCode do. It is stored as one line of text.

import { UserError } from '../base/errors.js';

/** `unknown` is what a language without types declares. A settled signature has it only as a result. */
export const BASE_TYPES = [
  'int',
  'long',
  'double',
  'bool',
  'char',
  'string',
  'TreeNode',
  'ListNode',
  'unknown',
] as const;
export type BaseType = (typeof BASE_TYPES)[number];

export interface ValueType {
  readonly base: BaseType;
  /** How many lists it stands in. */
  readonly depth: number;
}

export interface Parameter {
  readonly name: string;
  readonly type: ValueType;
}

export interface Signature {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  /** A function that returns nothing has none, and is judged by its `changedParameterOf`. */
  readonly returns?: ValueType;
}

export const UNKNOWN: ValueType = { base: 'unknown', depth: 0 };

export const isNodes = ({ base }: ValueType): boolean => base === 'TreeNode' || base === 'ListNode';

/** The place of the first argument that a function can change, or -1. */
export const changedParameterOf = ({ parameters }: Signature): number =>
  parameters.findIndex(({ type }) => type.depth > 0 || isNodes(type));

/** The type of what a function is judged by. */
export const resultTypeOf = (signature: Signature): ValueType =>
  signature.returns ?? signature.parameters[changedParameterOf(signature)]?.type ?? UNKNOWN;

export const hasSameArity = (a: Signature, b: Signature): boolean => a.parameters.length === b.parameters.length;

export const printType = ({ base, depth }: ValueType): string => base + '[]'.repeat(depth);

/** As in `solution(n: int, lost: int[]): int`. */
export function printSignature({ name, parameters, returns }: Signature): string {
  const listed = parameters.map((each) => `${each.name}: ${printType(each.type)}`).join(', ');
  return `${name}(${listed}): ${returns ? printType(returns) : 'void'}`;
}

function parseType(text: string): ValueType {
  const [, name, brackets = ''] = /^(\w+)((?:\[\])*)$/.exec(text.trim()) ?? [];
  const base = BASE_TYPES.find((each) => each === name);
  if (!base)
    throw new UserError(
      `there is no type ${JSON.stringify(text.trim())}. Choose from ${BASE_TYPES.slice(0, -1).join(', ')}, with [] for a list.`,
    );
  return { base, depth: brackets.length / 2 };
}

export function parseSignature(text: string): Signature {
  const [, name, listed, returned] = /^\s*([^\s(]+)\s*\((.*)\)\s*:\s*(\S+)\s*$/.exec(text) ?? [];
  if (!name)
    throw new UserError(`${JSON.stringify(text)} is no signature. Write it as in solution(n: int, a: int[]): long`);
  const parameters = listed.split(',').map((each) => {
    const [own, type = ''] = each.split(':');
    return { name: own.trim(), type: parseType(type) };
  });
  return { name, parameters, returns: returned === 'void' ? undefined : parseType(returned) };
}
