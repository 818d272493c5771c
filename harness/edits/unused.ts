// Finds the parts of a program that nothing names, such as most of a contestant's template.
// No edit there can change an answer, and thousands of such edits would crowd out those that can.

import type { Node } from '@vscode/tree-sitter-wasm';
import { groupBy } from '../base/collections.js';
import type { Definition, Grammar } from './grammar.js';
import { childrenOf } from './grammar.js';

/** A constant that is never named may be the mistake itself, as a forgotten modulus is. This many of the last are kept. */
const KEPT_VALUES = 12;

/** The outermost nodes that define something unused. `called` are the names that a driver uses from outside. */
export function unusedDefinitions(root: Node, grammar: Grammar, called: readonly string[] = []): Node[] {
  const named = new Set(called);
  /** The definitions that have been met in used code, and not yet named there. */
  const unnamed = new Map<Node, Definition>();
  const visit = (start: Node): void => {
    const nodes = [start];
    for (const node of nodes) {
      const definition = node === start ? undefined : grammar.definitionOf(node);
      if (definition) unnamed.set(node, definition);
      // The body of a macro is one token, so a token may hold several names.
      else if (node.childCount === 0) for (const name of node.text.match(/[\p{L}\p{N}_$]+/gu) ?? []) named.add(name);
      else for (const child of childrenOf(node)) nodes.push(child);
    }
  };
  for (let reached = [root]; reached.length > 0; ) {
    for (const node of reached) {
      unnamed.delete(node);
      visit(node);
    }
    reached = [...unnamed].filter(([, { names }]) => names.some((name) => named.has(name))).map(([node]) => node);
  }
  // A macro may hide where the program starts, and then nothing is known to be unused.
  if (called.length === 0 && grammar.entry && !named.has(grammar.entry)) return [];
  const kinds = groupBy(unnamed.keys(), (node) => (unnamed.get(node)?.isValue ? 'values' : 'code'));
  const values = (kinds.get('values') ?? []).sort((a, b) => a.startIndex - b.startIndex);
  return [...(kinds.get('code') ?? []), ...values.slice(0, -KEPT_VALUES)];
}
