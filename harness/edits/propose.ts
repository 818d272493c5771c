// The small edits of one program.

import { createRequire } from 'node:module';
import type { Node, Parser } from '@vscode/tree-sitter-wasm';
import { packagePath } from '../bundle.js';
import type { Change, ProposedEdit } from './edit.js';
import { asLineEdits } from './edit.js';
import { expressionChanges } from './expressions.js';
import type { Grammar, Schema } from './grammar.js';
import { childrenOf } from './grammar.js';
import { cppGrammar } from './languages/cpp.js';
import { javaGrammar } from './languages/java.js';
import { pythonGrammar } from './languages/python.js';
import { statementChanges } from './statements.js';
import { unusedDefinitions } from './unused.js';

const GRAMMARS: readonly Grammar[] = [cppGrammar, javaGrammar, pythonGrammar];
/** Of a program that allows more, the later lines get only the edits of statements and declarations. */
const MOST_CHANGES = 60_000;

export const grammarOf = (languageId: string): Grammar | undefined =>
  GRAMMARS.find(({ languages }) => languages.includes(languageId));

const parsers = new Map<string, Promise<Parser>>();

async function parserOf({ name }: Grammar): Promise<Parser> {
  // The library finds its WebAssembly beside itself, so it is loaded from the package and not bundled.
  const fromPackage = createRequire(packagePath('package.json'));
  const treeSitter: typeof import('@vscode/tree-sitter-wasm') = fromPackage('@vscode/tree-sitter-wasm');
  await treeSitter.Parser.init();
  return new treeSitter.Parser().setLanguage(
    await treeSitter.Language.load(fromPackage.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`)),
  );
}

/** The nodes that may be edited, in the order of the source. */
function nodesOf(root: Node, grammar: Grammar, unused: readonly Node[]): Node[] {
  const leftOut = new Set(unused.map(({ id }) => id));
  const nodes = [root];
  for (const node of nodes)
    if (!grammar.types.fixed.includes(node.type)) nodes.push(...childrenOf(node).filter(({ id }) => !leftOut.has(id)));
  return nodes.sort((a, b) => a.startIndex - b.startIndex);
}

export interface Proposal {
  /** The likeliest first. */
  readonly edits: readonly ProposedEdit[];
  schemaOf(edits: readonly ProposedEdit[]): Schema;
}

/** `words` are those of right answers. `called` are the names that a driver calls, where the source is a function. */
export async function proposeEdits(
  source: string,
  grammar: Grammar,
  words: readonly string[] = [],
  called: readonly string[] = [],
): Promise<Proposal> {
  const parsing = parsers.get(grammar.name) ?? parserOf(grammar);
  parsers.set(grammar.name, parsing);
  const root = (await parsing).parse(source)?.rootNode as Node;
  const unused = unusedDefinitions(root, grammar, called);
  const nodes = nodesOf(root, grammar, unused);
  const syntax = {
    source,
    root,
    nodes,
    unused,
    variables: grammar.variablesOf(nodes),
    words,
    hasDriver: called.length > 0,
  };
  const changes: Change[] = [];
  for (const some of [
    grammar.ownChanges(syntax),
    statementChanges(syntax, grammar),
    expressionChanges(syntax, grammar),
  ])
    for (const change of some) if (changes.push(change) > MOST_CHANGES) break;
  return { edits: asLineEdits(source, changes), schemaOf: (edits) => grammar.schemaOf(syntax, edits) };
}
