// The edits of expressions that every language has. The costs follow how often each kind is the whole of a real fix.

import type { Node } from '@vscode/tree-sitter-wasm';
import { distance } from 'fastest-levenshtein';
import type { Change } from './edit.js';
import { replacing } from './edit.js';
import type { Grammar, Syntax } from './grammar.js';
import { childrenOf, isField, variablesAt } from './grammar.js';

const OPERATORS: Record<string, Record<string, number>> = {
  '<': { '<=': 1, '>': 2.5, '>=': 3, '!=': 3, '==': 3 },
  '<=': { '<': 1, '>=': 2.5, '==': 2.5, '>': 3 },
  '>': { '>=': 1, '<': 2.5, '<=': 3, '!=': 3, '==': 3 },
  '>=': { '>': 1, '<=': 2.5, '==': 2.5, '<': 3 },
  '==': { '>=': 1.8, '<=': 1.8, '!=': 2.5, '>': 3, '<': 3 },
  '!=': { '==': 2.5, '<': 2.5, '>': 2.5, '<=': 3.5, '>=': 3.5 },
  '&&': { '||': 2 },
  '||': { '&&': 2 },
  and: { or: 2 },
  or: { and: 2 },
  '+': { '-': 2, '*': 3.5 },
  '-': { '+': 2 },
  '*': { '+': 3.5, '/': 4 },
  '/': { '%': 3, '*': 4 },
  '//': { '%': 3, '*': 4 },
  '%': { '/': 3.5 },
  '&': { '|': 3, '^': 4 },
  '|': { '&': 3, '^': 3.5 },
  '^': { '|': 3.5 },
  '=': { '+=': 2.8, '-=': 4 },
  '+=': { '=': 2.5, '-=': 2.8 },
  '-=': { '+=': 2.8, '=': 3.5 },
  '*=': { '+=': 3.5, '=': 3.5 },
  '++': { '--': 3 },
  '--': { '++': 3 },
};
const COMPARING = /^([<>]=?|[=!]=)$/;
const LOGICAL = /^(&&|\|\||and|or)$/;
const MOST_BORROWED = 10;

const isPlainNumber = (node: Node): boolean => /^-?\d+$/.test(node.text);
const operatorOf = (node: Node | null): string =>
  node && childrenOf(node).length === 3 ? childrenOf(node)[1].type : '';

function* operatorChanges(node: Node): Iterable<Change> {
  const parts = childrenOf(node);
  for (const sign of parts.filter(({ isNamed }) => !isNamed))
    for (const [other, cost] of Object.entries(OPERATORS[sign.type] ?? {})) yield replacing(sign, other, cost, node);
  const [left, sign, right] = parts;
  if (parts.length !== 3) return;
  if (LOGICAL.test(sign.type)) for (const kept of [left, right]) yield replacing(node, kept.text, 2.2);
  if (/^[-+*/%]$|^\/\/$/.test(sign.type)) yield replacing(node, left.text, right.text === '1' ? 1.4 : 2.8);
  if (/^[+*]$/.test(sign.type)) yield replacing(node, right.text, left.text === '1' ? 1.4 : 3);
  if (/^[-/%]$|^\/\/$/.test(sign.type) && left.namedChildCount <= 2)
    yield replacing(node, `${right.text} ${sign.type} ${left.text}`, 2.8);
}

function* numberChanges(node: Node, syntax: Syntax, grammar: Grammar, numbers: readonly string[]): Iterable<Change> {
  const [, digits, suffix = ''] = /^(-?(?:0|[1-9]\d*))([a-zA-Z]*)$/.exec(node.text) ?? [];
  const isStart =
    ['value', 'right'].some((field) => isField(node, field)) &&
    !grammar.types.operation.includes(node.parent?.type ?? '');
  if (isStart || Number(node.text.replace(/[lL]+$/, '')) >= 1000)
    for (const infinity of grammar.infinities) yield replacing(node, infinity, isStart ? 3.2 : 3.6);
  if (digits === undefined) return;
  const value = BigInt(digits);
  const others: [bigint, number][] = [
    [value + 1n, 1.5],
    [value - 1n, 1.5],
    [0n, 2.6],
    [1n, 2.8],
    [value + 2n, 3.2],
    [value - 2n, 3.2],
    [value * 10n, value >= 10n ? 2.4 : 4],
    [value / 10n, 3.4],
    [value * 2n, 3.6],
    [-value, 3.6],
  ];
  for (const [other, cost] of others)
    yield replacing(
      node,
      other < 0n && /[-+]/.test(syntax.source[node.startIndex - 1]) ? `(${other})` : other + suffix,
      cost,
    );
  for (const other of numbers) yield replacing(node, other, 3.8);
  for (const { name, type } of variablesAt(syntax, node)) if (type === 'number') yield replacing(node, name, 4.2);
}

function* textChanges(node: Node, syntax: Syntax, texts: readonly string[]): Iterable<Change> {
  const [, quote, inner] = /^(["'])(.*)\1$/.exec(node.text) ?? [];
  if (!quote) return;
  const quoted = (text: string, cost: number): Change => replacing(node, quote + text + quote, cost);
  if (/^[\dA-Za-z]$/.test(inner))
    for (const step of [1, -1]) yield quoted(String.fromCharCode(inner.charCodeAt(0) + step), 2.6);
  for (const other of texts)
    if (other[0] === quote && other.split('%').length === node.text.split('%').length)
      yield replacing(node, other, 2.8);
  const [, word, ending] = /^([^%]*?)(\\n|)$/.exec(inner) ?? [];
  if (word && word.length > 1)
    for (const other of syntax.words)
      yield quoted(other + ending, other.toLowerCase() === word.toLowerCase() ? 1 : 2.6);
  if (/%\w+$/.test(inner)) yield quoted(`${inner} `, 3);
}

/** Where a value is read as a number, and could be one too large or too small. */
function* offByOne(node: Node, syntax: Syntax, grammar: Grammar): Iterable<Change> {
  const { parent } = node;
  const outer = operatorOf(parent);
  const isTarget = isField(node, 'left') && grammar.types.assignment.includes(parent?.type ?? '');
  const type =
    node.type === 'identifier' ? variablesAt(syntax, node).find(({ name }) => name === node.text)?.type : 'number';
  const own = operatorOf(node);
  if (
    !parent ||
    type !== 'number' ||
    isTarget ||
    COMPARING.test(own) ||
    LOGICAL.test(own) ||
    /^(<<|>>)$/.test(own) ||
    outer === '>>'
  )
    return;
  if (
    /statement|update|pointer|field|attribute|declarator$|pattern/.test(parent.type) &&
    !/^return/.test(parent.type) &&
    !isField(node, 'value')
  )
    return;
  if (['argument', 'array', 'object', 'function'].some((field) => isField(node, field)) && !/unary/.test(parent.type))
    return;
  // A sum or a comparison with a number has that number to change.
  if (/^[-+]$/.test(outer) || (COMPARING.test(outer) && childrenOf(parent).some(isPlainNumber))) return;
  if (/^[-+]$/.test(own) && isPlainNumber(childrenOf(node)[2])) return;
  const bindsTighter = /^([*/%]|\/\/|\*\*)$/.test(outer) || /unary|cast/.test(parent.type);
  for (const step of ['+ 1', '- 1'])
    yield replacing(
      node,
      bindsTighter ? `(${node.text} ${step})` : `${node.text} ${step}`,
      bindsTighter ? 2.8 : isField(node, 'left') ? 2.4 : 2.3,
    );
  if (bindsTighter || COMPARING.test(outer)) return;
  for (const { name, type: other } of variablesAt(syntax, node)) {
    if (other === 'number' && /^(mod|md|p)$/i.test(name))
      yield replacing(node, `${own ? `(${node.text})` : node.text} % ${name}`, 3.4);
    if (other === 'number' && name !== node.text)
      for (const sign of '+-') yield replacing(node, `${node.text} ${sign} ${name}`, 5.4);
  }
}

function* nameChanges(node: Node, syntax: Syntax, grammar: Grammar): Iterable<Change> {
  for (const pair of grammar.opposites)
    if (pair.includes(node.text) && /call|invocation/.test(node.parent?.type ?? ''))
      yield replacing(node, pair[1 - pair.indexOf(node.text)], 1.8);
  if (grammar.isNoUse(node)) return;
  const visible = variablesAt(syntax, node);
  const own = visible.find(({ name }) => name === node.text);
  for (const { name, type } of own ? visible : [])
    if (type === own?.type) yield replacing(node, name, distance(name, node.text) <= 1 ? 2.7 : 3);
  if (own?.type === 'number' && !isField(node, 'left') && !/update|pointer/.test(node.parent?.type ?? ''))
    for (const number of '01') yield replacing(node, number, 4.2);
}

function* conditionChanges(condition: Node, syntax: Syntax, grammar: Grammar): Iterable<Change> {
  const { and, or, true: always, false: never } = grammar.words;
  const { text } = condition;
  if (text === always || text === '1') return;
  const isLoop = [condition.parent, condition.parent?.parent].some((above) =>
    grammar.types.loop.includes(above?.type ?? ''),
  );
  yield replacing(condition, never, 3.9);
  if (!isLoop) yield* [replacing(condition, always, 3.6), replacing(condition, grammar.negated(text), 3.9)];
  const first = /^(\|\||or)$/.test(operatorOf(condition)) ? `(${text})` : text;
  const names = variablesAt(syntax, condition)
    .filter(({ type }) => type === 'number')
    .map(({ name }) => name);
  for (const name of names) {
    const near = (text.match(/\w+/g) ?? []).some((word) => word === name) ? 0 : 0.3;
    for (const number of near ? [] : new Set(text.match(/\b\d+\b/g)))
      yield replacing(condition, `${first} ${and} ${name} != ${number}`, 4.7);
    for (const test of ['> 0', '>= 0', '!= 1', '== 0'])
      yield replacing(condition, `${first} ${and} ${name} ${test}`, 4.6 + near);
    for (const test of isLoop ? [] : ['== 0', '== 1', '< 0'])
      yield replacing(condition, `${text} ${or} ${name} ${test}`, 4.8 + near);
    for (const other of names.filter((each) => each !== name)) {
      for (const sign of ['<', '<=', ...(name < other ? ['!=', '=='] : [])])
        yield replacing(condition, `${first} ${and} ${name} ${sign} ${other}`, 5.5 + near);
      for (const sign of isLoop ? [] : ['<', ...(name < other ? ['=='] : [])])
        yield replacing(condition, `${text} ${or} ${name} ${sign} ${other}`, 5.8 + near);
    }
  }
}

export function* expressionChanges(syntax: Syntax, grammar: Grammar): Iterable<Change> {
  const { types } = grammar;
  const textsOf = (kinds: readonly string[]): string[] => [
    ...new Set(syntax.nodes.filter(({ type }) => kinds.includes(type)).map(({ text }) => text)),
  ];
  const numbers = textsOf(types.number)
    .filter((text) => /^\d+$/.test(text))
    .slice(0, MOST_BORROWED);
  const texts = textsOf(types.text).slice(0, 2 * MOST_BORROWED);
  for (const node of syntax.nodes) {
    const { type } = node;
    if (types.operation.includes(type) || types.assignment.includes(type)) yield* operatorChanges(node);
    if (types.number.includes(type)) yield* numberChanges(node, syntax, grammar, numbers);
    if (types.text.includes(type)) yield* textChanges(node, syntax, texts);
    if (type === 'identifier') yield* nameChanges(node, syntax, grammar);
    if (types.value.includes(type) && !(type === 'identifier' && grammar.isNoUse(node)))
      yield* offByOne(node, syntax, grammar);
    if (/^(true|false)$/.test(type)) yield replacing(node, grammar.words[type === 'true' ? 'false' : 'true'], 2.4);
    const condition = grammar.conditionOf(node);
    if (condition) yield* conditionChanges(condition, syntax, grammar);
  }
}
