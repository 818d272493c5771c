// The name of each field in the notation: the statement's, where the notation can use that.

import { FUNCTIONS } from '../../format/notation/parse-expression.js';
import { RULES } from '../../format/notation/rules/index.js';
import type { Field } from '../limits/field.js';

const RESERVED = [
  'i',
  'kind',
  'perm',
  'tree',
  'graph',
  'blank',
  'or',
  'and',
  'not',
  ...FUNCTIONS,
  ...Object.keys(RULES),
];
const SPARE = { count: 'nmkq', word: 'srp', list: 'abcd', number: 'xyzk' };
const ENDS = ['u', 'v'];

export const isReserved = (name: string): boolean => RESERVED.includes(name);

/** By the fields' keys. `ends` are those of a graph's edges. */
export function namesOf(fields: readonly Field[], ends: readonly Field[]): Map<string, string> {
  const names = new Map(ends.map(({ key }, at) => [key, ENDS[at]]));
  const isFree = (name: string): boolean => !isReserved(name) && ![...names.values()].includes(name);
  const others = fields.filter((field) => !ends.includes(field));
  for (const { key, mention, isCount, type, part } of others.toSorted(
    (a, b) => Number(!a.mention.name) - Number(!b.mention.name),
  )) {
    const { name, isIndexed } = mention;
    const own = name && [name.base, ...(isIndexed ? [] : name.indices)].join('').replace(/\W/g, '');
    const spare = [...SPARE[isCount ? 'count' : type === 'word' ? 'word' : part.size ? 'list' : 'number']].filter(
      (letter) => isFree(letter.toUpperCase()),
    );
    const stem = own ?? spare[0] ?? 'x';
    const choices = [...(own ? [own, own === 'i' ? 'I' : own] : spare), ...fields.map((_, at) => stem + (at + 2))];
    names.set(key, mention.label ?? (choices.find(isFree) as string));
  }
  return names;
}
