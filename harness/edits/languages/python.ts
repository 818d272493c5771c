import type { Node } from '@vscode/tree-sitter-wasm';
import { groupBy } from '../../base/collections.js';
import type { Change, ProposedEdit } from '../edit.js';
import { replacing } from '../edit.js';
import type { Definition, Grammar, ProgramVariable, Syntax } from '../grammar.js';
import { ancestorOf, childrenOf, fieldOf, isField } from '../grammar.js';

const LOOPS = ['for_statement', 'while_statement'];
const SIMPLE = ['expression_statement', 'return_statement', 'break_statement', 'continue_statement'];

/** Python compiles as it starts, so this makes the edit that is asked for and runs the result. */
const driver = (table: unknown): string => `import json, signal, sys
lines, edits = json.loads(${JSON.stringify(JSON.stringify(table))})
number, millis = map(int, sys.argv[1:3])
line, after = edits[number]

class Ended(BaseException):
    pass

def end(*_):
    raise Ended

def trace(frame, event, _):
    if frame.f_code.co_filename == 'edited.py':
        if event == 'line' and frame.f_lineno == line:
            end()
        return trace

if after is not None:
    lines[line - 1] = after
code = compile('\\n'.join(lines), 'edited.py', 'exec')
signal.signal(signal.SIGPROF, end)
signal.setitimer(signal.ITIMER_PROF, millis / 1000, 0.005)
try:
    if line and after is None:
        sys.settrace(trace)
    exec(code, {'__name__': '__main__'})
finally:
    signal.setitimer(signal.ITIMER_PROF, 0)
    sys.settrace(None)
`;

/** Every run compiles the program, so its unused functions and classes are emptied. Each line keeps its number. */
function usedLines({ source, unused }: Syntax): string[] {
  const lines = source.split('\n');
  for (const { type, startPosition: start, endPosition: end } of unused) {
    if (!type.endsWith('_definition')) continue;
    const indent = lines[start.row].slice(0, start.column);
    lines.fill('', start.row, end.row + 1)[start.row] = `${indent}pass`;
  }
  return lines;
}

const isBound = (name: Node): boolean => {
  const target =
    /^(pattern_list|tuple_pattern|list_splat_pattern)$/.test(name.parent?.type ?? '') && name.parent
      ? name.parent
      : name;
  return (
    target.parent?.type === 'parameters' ||
    (isField(target, 'left') && /^(assignment|for_)/.test(target.parent?.type ?? '')) ||
    /pattern/.test(target.type)
  );
};

/** Nothing is declared, so a name that is indexed, called or gone through is taken for no number. */
function variablesOf(nodes: readonly Node[]): ProgramVariable[] {
  const names = nodes.filter(({ type }) => type === 'identifier');
  const isCollection = (name: Node): boolean =>
    (isField(name, 'value') && name.parent?.type === 'subscript') ||
    isField(name, 'object') ||
    (isField(name, 'right') && /^for_/.test(name.parent?.type ?? '')) ||
    /^(len|sum|sorted|set)\(\w+\)$/.test(name.parent?.parent?.text ?? '');
  const collections = new Set(names.filter(isCollection).map(({ text }) => text));
  const functions = new Set(names.filter((name) => isField(name, 'function')).map(({ text }) => text));
  return names
    .filter((name) => isBound(name) && !functions.has(name.text) && name.text !== '_')
    .map((name) => {
      const scope = ancestorOf(name, ['function_definition', 'list_comprehension', 'generator_expression']);
      const isGlobal = !scope && nodes.some(({ type }) => type === 'function_definition');
      return {
        name: name.text,
        type: collections.has(name.text) ? 'collection' : 'number',
        from: scope?.startIndex ?? (isGlobal ? 0 : name.endIndex),
        to: scope?.endIndex ?? Infinity,
      };
    });
}

/** Decorators that call nothing. Any other may run the function that it is given. */
const INERT_DECORATOR = /^@(\w+\.)*(staticmethod|classmethod|property|lru_cache|cache|dataclass|total_ordering)\b/;

function definitionOf(node: Node): Definition | undefined {
  if (node.type === 'expression_statement') {
    const target = node.firstNamedChild?.type === 'assignment' ? fieldOf(node.firstNamedChild, 'left') : undefined;
    const isConstant =
      target?.type === 'identifier' &&
      node.parent?.type === 'module' &&
      node.descendantsOfType(['call', 'assignment', 'named_expression']).length === 1;
    return isConstant ? { names: [target.text], isValue: true } : undefined;
  }
  if (!/^(function|class|decorated)_definition$/.test(node.type) || isField(node, 'definition')) return undefined;
  const name = fieldOf(fieldOf(node, 'definition') ?? node, 'name')?.text ?? '';
  // A base class may call any method, as Thread calls `run`.
  const mayOverride = fieldOf(node.parent?.parent, 'superclasses')?.text.match(/^\((?!(object)?\))/);
  const isDecorated = childrenOf(node).some(({ type, text }) => type === 'decorator' && !INERT_DECORATOR.test(text));
  return /^__\w+__$/.test(name) || mayOverride || isDecorated ? undefined : { names: [name] };
}

function* ownChanges({ nodes, source }: Syntax): Iterable<Change> {
  for (const node of nodes) {
    const { type, text, parent } = node;
    if (!parent) continue;
    if (type === '/') yield replacing(node, '//', 1.6, parent);
    if (type === '//') yield replacing(node, '/', 3.6, parent);
    if (type === 'elif') yield replacing(node, 'if', 2.6, parent);
    if (type === 'if' && parent.type === 'if_statement')
      yield* [replacing(node, 'while', 3, parent), replacing(node, 'elif', 2.6, parent)];
    if (type === 'binary_operator' && childrenOf(node)[1]?.type === '-' && parent.type !== 'binary_operator')
      yield replacing(node, `abs(${text})`, 3.3);
    if (type === 'not_operator') yield replacing(node, text.replace(/^not\s*/, ''), 2.8);
    if (type === 'call' && /\breadline\(\)$|^input\(\)$/.test(text)) yield replacing(node, `${text}.strip()`, 2.4);
    if (type === 'call' && /^sorted\(|\.sort\(/.test(text))
      yield replacing(
        node,
        text.includes('reverse=True')
          ? text.replace('reverse=True', 'reverse=False')
          : text.replace(/(\(?)\)$/, (_, empty) => `${empty || ', '}reverse=True)`),
        2.8,
      );
    if (type === 'call' && /^range\([^,]*\)$/.test(text)) yield replacing(node, text.replace('(', '(1, '), 2.6);
    if (type === 'call' && /^(int|round)\(.* \/ .*\)$/.test(text))
      yield replacing(node, text.replace(/^\w+/, '').replace(' / ', ' // '), 1.5);
    if (/^import/.test(type) && parent.type === 'module' && !source.includes('setrecursionlimit'))
      yield replacing(node, `${text}\nimport sys\nsys.setrecursionlimit(10**6)`, 2);
    // A statement may be one level too deep, or not deep enough.
    const indent = SIMPLE.includes(type)
      ? /(?<=^|\n)[ \t]*$/.exec(source.slice(Math.max(0, node.startIndex - 80), node.startIndex))?.[0]
      : undefined;
    const level = indent?.includes('\t') ? '\t' : '    ';
    for (const other of indent === undefined ? [] : [indent + level, indent.slice(level.length)])
      yield { node, start: node.startIndex - (indent?.length ?? 0), end: node.startIndex, text: other, cost: 2.9 };
  }
}

export const pythonGrammar: Grammar = {
  languages: ['python', 'pypy'],
  name: 'python',
  types: {
    operation: ['binary_operator', 'comparison_operator', 'boolean_operator'],
    assignment: ['assignment', 'augmented_assignment'],
    number: ['integer', 'float'],
    text: ['string'],
    value: ['identifier', 'binary_operator', 'subscript', 'call'],
    statement: SIMPLE,
    loop: LOOPS,
    block: ['block', 'module'],
    fixed: ['string'],
  },
  words: { and: 'and', or: 'or', true: 'True', false: 'False', end: '' },
  opposites: [
    ['min', 'max'],
    ['floor', 'ceil'],
    ['bisect_left', 'bisect_right'],
    ['any', 'all'],
  ],
  mostEdits: 2000,
  infinities: ['10**18', '-10**18'],
  definitionOf,
  variablesOf,
  isNoUse: (name) =>
    ['name', 'attribute', 'function'].some((field) => isField(name, field)) ||
    /^(parameters|dotted_name|global_statement)$|pattern/.test(name.parent?.type ?? ''),
  conditionOf: (node) =>
    /^(if_statement|elif_clause|while_statement)$/.test(node.type)
      ? fieldOf(node, 'condition')
      : node.type === 'conditional_expression'
        ? childrenOf(node)[2]
        : node.type === 'if_clause'
          ? childrenOf(node)[1]
          : undefined,
  negated: (condition) => `not (${condition})`,
  clamp: (name) => `${name} = max(${name}, 0)`,
  removal: ({ parent }) => (parent?.namedChildCount === 1 ? 'pass' : ''),
  joined(node, other, side) {
    const { rootNode } = node.tree;
    const before =
      rootNode.text
        .slice(0, node.startIndex - rootNode.startIndex)
        .split('\n')
        .at(-1) ?? '';
    const gap = before.trim() === '' ? `\n${before}` : '; ';
    const at = side === 'before' ? node.startIndex : node.endIndex;
    return { node, start: at, end: at, text: side === 'before' ? other + gap : gap + other };
  },
  ownChanges,
  schemaOf(syntax, edits) {
    const table: [line: number, after: string | null][] = [[0, null]];
    const firstLineOf = ({ node, line }: ProposedEdit): number =>
      Math.min(line, (SIMPLE.includes(node.type) ? node : (ancestorOf(node, SIMPLE) ?? node)).startPosition.row + 1);
    // An edit that moves a line or a branch may make it run where it did not.
    const siteOf = (edit: ProposedEdit): number =>
      edit.start < edit.node.startIndex || /^elif/.test(edit.before.trim()) || edit.node.type === 'block'
        ? 0
        : firstLineOf(edit);
    const sites = [...groupBy(edits, siteOf)].map(([line, own]) => ({
      line,
      trap: line && table.push([line, null]) - 1,
      edits: own.map((edit) => ({ edit, number: table.push([edit.line, edit.after]) - 1 })),
    }));
    return { text: driver([usedLines(syntax), table]), sites, blame: () => [] };
  },
};
