// The edits of whole statements that every language has.

import type { Node } from '@vscode/tree-sitter-wasm';
import type { Change } from './edit.js';
import { replacing } from './edit.js';
import type { Grammar, Syntax } from './grammar.js';
import { ancestorOf, fieldOf, variablesAt } from './grammar.js';

/** The numbers that a part of the program sets. */
function assignedIn(node: Node, syntax: Syntax, grammar: Grammar): string[] {
  const targets = node
    .descendantsOfType([...grammar.types.assignment])
    .map((assignment) => (fieldOf(assignment, 'left') ?? assignment?.firstNamedChild)?.text);
  return variablesAt(syntax, node)
    .filter(({ name, type }) => type === 'number' && targets.includes(name))
    .map(({ name }) => name);
}

export function* statementChanges(syntax: Syntax, grammar: Grammar): Iterable<Change> {
  const { types, words } = grammar;
  function* adding(statement: Node, other: string, side: 'before' | 'after', cost: number): Iterable<Change> {
    const change = grammar.joined(statement, other, side);
    if (change) yield { ...change, cost };
  }
  for (const node of syntax.nodes) {
    const loop = ancestorOf(node, types.loop);
    const isInBlock = types.block.includes(node.parent?.type ?? '');
    if (types.statement.includes(node.type)) {
      const removal = grammar.removal(node);
      if (removal !== undefined) yield replacing(node, removal, 2.6);
      if (/^(break|continue)/.test(node.type))
        yield replacing(node, (node.type.startsWith('break') ? 'continue' : 'break') + words.end, 2.4);
      if (node.type === 'expression_statement') {
        if (loop) yield* adding(node, `break${words.end}`, 'after', 3.7);
        for (const name of assignedIn(node, syntax, grammar)) yield* adding(node, grammar.clamp(name), 'after', 4.3);
      }
    }
    if (!isInBlock || !node.isNamed || node.type.endsWith('comment')) continue;
    // What a loop adds to is reset just before it, or at either end of a block of the loop around it.
    const atEnds = [!node.previousNamedSibling && ('before' as const), !node.nextNamedSibling && ('after' as const)];
    const isLoop = types.loop.includes(node.type);
    for (const name of isLoop ? assignedIn(node, syntax, grammar) : [])
      yield* adding(node, `${name} = 0${words.end}`, 'before', 3.1);
    for (const name of loop ? assignedIn(fieldOf(loop, 'body') ?? loop, syntax, grammar) : [])
      for (const side of atEnds) if (side) yield* adding(node, `${name} = 0${words.end}`, side, 3.5);
    if (!loop && types.statement.includes(node.type))
      for (const { name, type } of variablesAt(syntax, node))
        if (type === 'number' && tokensIn(node).includes(name)) yield* adding(node, grammar.clamp(name), 'before', 4.2);
  }
}

const tokensIn = ({ text }: Node): string[] => text.match(/\w+/g) ?? [];
