// What Python and JavaScript share: types may be missing, and a file runs from its first line.

import { UNKNOWN } from '../../model/signature.js';
import type { Declared, DeclaredType } from './driver.js';
import { mentions, type Range, without } from './outline.js';

const NODE_NAME = /^(root|head|node|tree|sub_?root|list|l|t)_?[\dab]?$|^[pq]$/i;

/** The type of a parameter that declares none, as far as the file's code shows it. */
export function guessedType(name: string, code: string): DeclaredType {
  const uses = (fields: string): boolean => new RegExp(String.raw`\.(${fields})\b(?!\s*\()`).test(code);
  const [isTree, isList] = [uses('left|right'), uses('next')];
  if (name === 'lists' && isList) return { written: '', type: { base: 'ListNode', depth: 1 } };
  if (!NODE_NAME.test(name)) return { written: '', type: UNKNOWN };
  if (uses('children|neighbors|child') || (isList && uses('random'))) return { written: 'Node' };
  const isPlain = /^(root|head)/.test(name) || new RegExp(String.raw`\b${name}\.(val|left|right|next)\b`).test(code);
  if (!isPlain || !(isTree || isList)) return { written: '', type: UNKNOWN };
  const base = isList && (!isTree || /^(head|l)/.test(name)) ? 'ListNode' : 'TreeNode';
  return { written: base, type: { base, depth: 0 } };
}

export const outsideOf = (code: string, functions: readonly Declared[]): string =>
  without(
    code,
    functions.map(({ start, end }): Range => [start, end]),
  );

/** `outside`, the code that runs as the file loads, and every function that it may lead to. */
export function reachedFrom(outside: string, code: string, functions: readonly Declared[]): string {
  const parts = [outside];
  const left = new Set(functions);
  for (const part of parts)
    for (const each of left) {
      if (!mentions(part, each.owner ?? each.name)) continue;
      left.delete(each);
      parts.push(code.slice(each.start, each.end));
    }
  return parts.join('\n');
}
