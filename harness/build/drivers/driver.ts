// A driver makes a program of a function. It reads one JSON value for each parameter, and prints the result as one.

import { readFileSync } from 'node:fs';
import { runtimePath } from '../../exec/runtimes.js';
import type { Signature, ValueType } from '../../model/signature.js';
import type { Value } from '../../model/values.js';
import type { BuildFolder } from '../folder.js';

export interface DeclaredType {
  /** As the source spells it. */
  readonly written: string;
  /** A type that no driver can pass has none. */
  readonly type?: ValueType;
  /** Why it cannot be passed, where its spelling does not show that. */
  readonly obstacle?: string;
}

export interface DeclaredParameter extends DeclaredType {
  readonly name: string;
  readonly isOptional?: boolean;
}

/** A function or a method, as its file declares it. A constructor has the name of its owner. */
export interface Declared {
  readonly name: string;
  /** The class that it is a method of. */
  readonly owner?: string;
  readonly isPrivate?: boolean;
  readonly isStatic?: boolean;
  readonly parameters: readonly DeclaredParameter[];
  /** A function that returns nothing has none. */
  readonly returns?: DeclaredType;
  /** The offsets of its name, and of the end of its body. */
  readonly start: number;
  readonly end: number;
}

/** A source, and the same with its comments and strings blanked. */
export interface Source {
  readonly text: string;
  readonly code: string;
}

/** How one file's function is called for a problem. */
export interface Call extends Source {
  readonly own: Declared;
  readonly problem: Signature;
  /** The place of the argument that is printed, or -1 for the result. */
  readonly changed: number;
  /** How many levels of the printed value show null as []. */
  readonly nullableLevels: number;
}

/** The parts of a snippet, which go before and after the file's own text. */
export interface Snippet {
  readonly above: readonly string[];
  readonly below: readonly string[];
}

export interface Driver {
  /** The ids of its languages. */
  readonly languages: readonly string[];
  /** Matches comments and strings. */
  readonly syntax: RegExp;
  readonly lineComment: string;
  /** Whether its functions need not declare their types. */
  readonly isDynamic?: boolean;
  /** Every function outside another function, in the file's order. */
  functionsIn(source: Source): Declared[];
  /** Whether running the file as it is would read an input, or might. */
  readsInput(source: Source, functions: readonly Declared[]): boolean;
  /** Whether it would read even with a driver, as a script does outside its functions. */
  readsAsItLoads?(source: Source, functions: readonly Declared[]): boolean;
  /** Whether running the file as it is would do more than declare things. */
  runs(source: Source, functions: readonly Declared[]): boolean;
  /** The text with its driver. Every line keeps its number. `schema` is the text with many edits, to be wrapped instead. */
  wrap(call: Call, schema?: string): string;
  /** What the build needs before the wrapped text is compiled. `compile` builds a text as it is. */
  prepare?(text: string, buildFolder: BuildFolder, compile: (text: string) => Promise<unknown>): Promise<unknown>;
  /** Code that calls the function with these arguments and prints the result. */
  snippet(call: Call, values: readonly Value[]): Snippet;
}

/** The name of every function on Programmers. That judge supplies nothing unasked, and LeetCode supplies much. */
export const PROGRAMMERS_NAME = 'solution';
export const LEETCODE_CLASS = 'Solution';

export const isForLeetCode = ({ own }: Call): boolean => own.name !== PROGRAMMERS_NAME;

export const runtimeText = (name: string): string => readFileSync(runtimePath('drivers', name), 'utf8');

export const NODE_LINKS = { TreeNode: ['left', 'right'], ListNode: ['next'] } as const;
export type NodeName = keyof typeof NODE_LINKS;

export const isNodeName = (name: string): name is NodeName => Object.hasOwn(NODE_LINKS, name);

/** The kinds of node that the call needs and the file lacks. `definer` matches the words before a name that is defined. */
export function missingNodes({ code, problem }: Call, definer: RegExp, after = '\\b'): NodeName[] {
  const bases = problem.parameters.map(({ type }) => type.base);
  return (['TreeNode', 'ListNode'] as const).filter(
    (name) =>
      (bases.includes(name) || new RegExp(`\\b${name}\\b`).test(code)) &&
      !new RegExp(`(?:${definer.source})${name}${after}`, 'm').test(code),
  );
}

/** The type of what the call prints. */
export const printedTypeOf = ({ own, problem, changed }: Call): ValueType | undefined =>
  changed >= 0 ? problem.parameters[changed].type : (problem.returns ?? own.returns?.type);
