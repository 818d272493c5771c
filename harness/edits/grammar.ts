// What editing must know of one language.

import type { Node } from '@vscode/tree-sitter-wasm';
import type { Change, ProposedEdit } from './edit.js';
export interface ProgramVariable {
  readonly name: string;
  /** Variables of one type may stand for each other. `number` is any whole or real number. */
  readonly type: string;
  /** The offsets between which it can be named. */
  readonly from: number;
  readonly to: number;
}

/** A parsed program, with what edits are made of. */
export interface Syntax {
  readonly source: string;
  readonly root: Node;
  readonly nodes: readonly Node[];
  /** The definitions that nothing names. `nodes` holds no part of them. */
  readonly unused: readonly Node[];
  readonly variables: readonly ProgramVariable[];
  /** Words of right answers, which a misspelt text may have been meant to be. */
  readonly words: readonly string[];
  /** Whether the source is a function, which a driver starts. */
  readonly hasDriver: boolean;
}

/** A place where edits are switched on. Under the switch `trap`, unless that is 0, the program ends badly if it gets there. */
export interface Site {
  readonly line: number;
  readonly trap: number;
  readonly edits: readonly { readonly edit: ProposedEdit; readonly number: number }[];
}

/**
 * One source with many edits in it. It takes two arguments: the number of the edit to switch on, or 0 for none, and
 * the milliseconds after which it ends itself.
 */
export interface Schema {
  readonly text: string;
  readonly sites: readonly Site[];
  /** The edits to leave out, given the compiler's message. */
  blame(message: string): readonly ProposedEdit[];
}

/** A function, class, macro or constant that has no effect unless other code names it. */
export interface Definition {
  readonly names: readonly string[];
  /** Whether it is a variable or a constant. */
  readonly isValue?: boolean;
}

export interface Grammar {
  /** The ids of the languages that it reads. */
  readonly languages: readonly string[];
  /** As in `tree-sitter-<name>.wasm`. */
  readonly name: string;
  /** The types of nodes, as tree-sitter names them. What lies inside a `fixed` one gets no general edits. */
  readonly types: Readonly<
    Record<
      'operation' | 'assignment' | 'number' | 'text' | 'value' | 'statement' | 'loop' | 'block' | 'fixed',
      readonly string[]
    >
  >;
  readonly words: Readonly<Record<'and' | 'or' | 'true' | 'false' | 'end', string>>;
  /** Names of functions that are taken for each other. */
  readonly opposites: readonly (readonly [string, string])[];
  /** How many edits one build can hold. */
  readonly mostEdits: number;
  readonly infinities: readonly string[];
  /** The function at which a program starts, in a language that has one. */
  readonly entry?: string;
  /** Undefined for any other node, and for what may run though nothing names it, as an operator does. */
  definitionOf(node: Node): Definition | undefined;
  variablesOf(nodes: readonly Node[]): ProgramVariable[];
  /** Whether a name is being declared there, or is that of a member or a function. */
  isNoUse(name: Node): boolean;
  /** What an `if`, a loop or a conditional expression tests. */
  conditionOf(node: Node): Node | undefined;
  negated(condition: string): string;
  /** A statement that sets a variable to 0 if it is negative. */
  clamp(name: string): string;
  /** Undefined where the statement cannot be taken out. */
  removal(statement: Node): string | undefined;
  /** The statement with another before or after it. */
  joined(statement: Node, other: string, side: 'before' | 'after'): Omit<Change, 'cost'> | undefined;
  /** The edits that only this language has. */
  ownChanges(syntax: Syntax): Iterable<Change>;
  /** It leaves out the edits that no switch can hold. */
  schemaOf(syntax: Syntax, edits: readonly ProposedEdit[]): Schema;
}

export const childrenOf = (node: Node): Node[] =>
  node.children.filter((child) => child !== null).filter((child) => !child.type.endsWith('comment'));

export const fieldOf = (node: Node | null | undefined, field: string): Node | undefined =>
  node?.childForFieldName(field) ?? undefined;

export const isField = (node: Node, field: string): boolean => fieldOf(node.parent, field)?.id === node.id;

export function ancestorOf(node: Node, types: readonly string[]): Node | undefined {
  for (let above = node.parent; above; above = above.parent) if (types.includes(above.type)) return above;
  return undefined;
}

export const variablesAt = ({ variables }: Syntax, { startIndex }: Node): ProgramVariable[] => [
  ...new Map(
    variables
      .filter(({ from, to }) => from <= startIndex && startIndex < to)
      .map((variable) => [variable.name, variable]),
  ).values(),
];
