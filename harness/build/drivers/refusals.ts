// The kinds of problem that no driver can serve.

import { isNodes } from '../../model/signature.js';
import { isConstructor, templateFunctions, uncalled } from './choice.js';
import { type Declared, type DeclaredType, isNodeName, LEETCODE_CLASS } from './driver.js';

export interface Refusal {
  /** The offset of what is refused. */
  readonly at: number;
  readonly cause: string;
}

const B_TYPE =
  'this is one half of a Samsung B-type pair, which banrye cannot run. Join both halves into one program that reads its input';
const PASSABLE = 'It takes numbers, booleans, characters, strings, lists of them, TreeNode and ListNode';
/** What LeetCode defines for its interactive problems. */
const JUDGE_CALLS = /(?<![\w$])(isBadVersion|guess|knows|read4|rand7)\s*\(/g;

/** The half with `main`, which calls what the other half defines. */
export function refusedMain(code: string, functions: readonly Declared[]): Refusal | undefined {
  const declared = /\bextern\s+(?:void|int)\s+(\w*[iI]nit\w*)\s*\(/.exec(code);
  const isMissing = declared && !functions.some(({ name }) => name === declared[1]) && !/#\s*include\s+$/m.test(code);
  const used = /\bclass\s+UserSolution\b/.test(code) ? null : /\bnew\s+UserSolution\b/.exec(code);
  const found = isMissing ? declared : used;
  return found ? { at: found.index, cause: B_TYPE } : undefined;
}

/** A file that is no program, and whose functions are called one after another. */
export function refusedOperations(code: string, functions: readonly Declared[]): Refusal | undefined {
  const operations = (name: string, at: number): Refusal => ({
    at,
    cause: `${name} is a class with many operations, and banrye can call only one function`,
  });
  const built = functions.find(
    (each) =>
      isConstructor(each) && each.name === LEETCODE_CLASS && each.parameters.some(({ isOptional }) => !isOptional),
  );
  if (
    built &&
    !functions.some((each) => isConstructor(each) && each.name === built.name && each.parameters.length === 0)
  )
    return operations(built.name, built.start);
  if (templateFunctions(code, functions).length > 0) return undefined;

  const free = uncalled(code, functions).filter(({ isPrivate }) => !isPrivate);
  const loose = free.filter(({ owner }) => !owner);
  const half =
    functions.find(({ owner }) => owner === 'UserSolution') ??
    (loose.length > 1 ? loose.find(({ name }) => /^init/.test(name)) : undefined);
  if (half) return { at: half.start, cause: B_TYPE };
  const created = loose.find(
    ({ name }) => name.endsWith('Create') && loose.some((other) => other.name.endsWith('Free')),
  );
  if (created) return operations(created.name.replace(/Create$/, ''), created.start);
  if (loose.some(({ parameters }) => parameters.length > 0)) return undefined;

  // A class that another one makes is a helper.
  const isMade = (name: string): boolean =>
    functions.some(
      ({ owner, start, end }) => owner !== name && new RegExp(`\\b${name}\\b`).test(code.slice(start, end)),
    );
  for (const owner of new Set(functions.map((each) => each.owner))) {
    if (!owner || owner === LEETCODE_CLASS || isNodeName(owner) || isMade(owner)) continue;
    const members = functions.filter(
      (each) => each.owner === owner && !each.isStatic && (isConstructor(each) || free.includes(each)),
    );
    const isKept = members.some(isConstructor) || members.length > 1;
    if (isKept && members.some((each) => !isConstructor(each))) return operations(owner, members[0].start);
  }
  return undefined;
}

/** A function that takes, returns or calls something that banrye cannot give it. */
export function refusedFunction(code: string, functions: readonly Declared[], own: Declared): Refusal | undefined {
  const refusal = (what: string, { written, obstacle }: DeclaredType): Refusal => ({
    at: own.start,
    cause: `${what} has the type ${written}, ${obstacle ? `and ${obstacle}` : `which banrye cannot pass. ${PASSABLE}`}`,
  });
  for (const each of own.parameters) {
    const isForest = each.type && isNodes(each.type) && each.type.depth > (each.type.base === 'ListNode' ? 1 : 0);
    if (!each.type || isForest) return refusal(`the parameter ${each.name} of ${own.name}`, each);
  }
  if (own.returns && !own.returns.type) return refusal(`the result of ${own.name}`, own.returns);
  for (const { 1: name, index } of code.matchAll(JUDGE_CALLS)) {
    const isDefined = new RegExp(
      String.raw`\b(def|function|fun)\s+${name}\b|\b${name}\s*=[^=]|\b(int|long|bool|auto|string|>)\s*${name}\s*\((?![^()]*\)\s*;)`,
    ).test(code);
    if (!isDefined && !functions.some((each) => each.name === name))
      return { at: index, cause: `${own.name} calls the judge's ${name}, which banrye cannot supply` };
  }
  return undefined;
}
