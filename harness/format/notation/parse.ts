import { suggest } from '../../base/errors.js';
import { tokensOf } from '../../model/case.js';
import { COMPARATOR, conditions } from './parse-condition.js';
import { expression, expressionOrBounds, FUNCTIONS, operands } from './parse-expression.js';
import { field, permutation } from './parse-field.js';
import { RULES } from './rules/index.js';
import { NAME, QUOTED, Scanner, unescaped } from './scanner.js';
import type { Expression, FieldItem, GraphItem, Item } from './syntax.js';
import { constant, INFIX_RULES, isPrinted } from './syntax.js';

/** A name with lengths or a colon after it. An item of a list has an operator after it instead. */
const FIELD =
  /([\p{L}_][\p{L}\p{N}_]*)(?=[ \t]*:|(?:\[(?:[^[\]]|\[[^[\]]*\])*\])+(?![ \t]*[-+*/%^×<>=!≤≥≠[])|\[[^\]]*$)/uy;
const INFIX = /[ \t]+(in|not[ \t]+in|from)[ \t]+(?![:<>=!*])/y;
/** What starts one kind of query: a token that is no comparison, and that no bound or comparison follows. */
const KIND = /(?!\S*\w[<>≤≥=])([^\s:"()[\]|;]+)(?=[ \t]*[|);]|[ \t]+[^\s:*<>=!≤≥])/y;
const GRAPH_OPTIONS: Record<string, GraphItem['options']> = {
  connected: { connected: true },
  directed: { directed: true },
  acyclic: { acyclic: true },
  simple: { simple: true },
  multi: { simple: false },
};

function graph(scanner: Scanner, isTree: boolean, at: number): Item[] {
  scanner.isInCall = true;
  const vertices = expression(scanner);
  if (!isTree) scanner.expect(/,/y, 'a comma and the number of edges, as in graph(n, m)');
  const edges = isTree ? undefined : expression(scanner);
  scanner.isInCall = false;
  const options: GraphItem['options'] = {};
  const [fields, rules]: [(FieldItem & Item)[], Item[]] = [[], []];
  let rootedAt: number | undefined;
  while (scanner.take(/\s*,\s*/y)) {
    const known = isTree ? ['rooted'] : Object.keys(GRAPH_OPTIONS);
    const start = scanner.at;
    const [word] = scanner.expect(NAME, 'an option, or a weight such as w:1..100');
    if (scanner.sees(/[ \t]*[:[]/y)) {
      const [first, ...others] = field(scanner, word, start);
      fields.push(first);
      rules.push(...others);
    } else if (word === 'from') options.first = scanner.expect(/[01]\b/y, '0 or 1')[0] === '0' ? 0 : 1;
    else if (!known.includes(word))
      scanner.fail(`${word} is not an option here. ${suggest(word, [...known, 'from 0', 'w:1..100'])}`, start);
    else if (word === 'rooted') rootedAt = start;
    else Object.assign(options, GRAPH_OPTIONS[word]);
  }
  scanner.expect(/\)/y, 'a closing bracket');
  if (rootedAt !== undefined) {
    const ends = ['u', 'v'].map((name): Expression => ({ kind: 'name', name, at }));
    rules.push({ kind: 'rule', name: 'rooted', operands: [...ends, constant(options.first ?? 1, at)], at: rootedAt });
  }
  const { name, length, domain } = fields[0] ?? {};
  const isWeight = domain?.kind === 'numbers' && !length && !domain.distinct && !domain.order && !domain.width;
  const weight = isWeight ? { weight: { min: domain.min, max: domain.max }, weightName: name } : {};
  return [{ kind: 'graph', vertices, edges, options, ...weight, fields: fields.slice(Number(isWeight)), at }, ...rules];
}

/** What stands in brackets, up to and with the closing one. */
function bracketed(scanner: Scanner, closing: ')' | ']'): Item[] {
  const at = scanner.skipBlanks();
  const kinds: { token: string; body: Item[] }[] = [];
  const kindHere = (): string | undefined => {
    scanner.take(/\s*/y);
    const quoted = scanner.take(QUOTED);
    return quoted ? unescaped(quoted[1]) : scanner.take(KIND)?.[1];
  };
  const outer = scanner.known;
  const inside = (): Item[] => {
    scanner.known = new Set(outer);
    return items(scanner);
  };
  const first = kindHere();
  let body = inside();
  while (scanner.sees(/\|/y)) {
    if (kinds.length === 0)
      kinds.push({
        token: first ?? scanner.fail('each kind must start with its own token, as in (1 x:1..9 | 2)', at),
        body,
      });
    scanner.at++;
    const start = scanner.skipBlanks();
    const token = kindHere();
    if (token === undefined || kinds.some((kind) => kind.token === token))
      scanner.fail('each kind must start with its own token, as in (1 x:1..9 | 2)', start);
    kinds.push({ token, body: inside() });
  }
  if (kinds.length > 0) body = [{ kind: 'choice', kinds, at }];
  else if (first !== undefined) {
    scanner.at = at;
    body = inside();
  }
  scanner.expect(closing === ')' ? /\)/y : /\]/y, `a closing ${closing}`);
  if (body.length === 0) scanner.fail('the brackets are empty', at);
  scanner.known = outer;
  return body;
}

/** What starts with a word and an opening bracket, unless that is arithmetic. */
function call(scanner: Scanner, at: number): Item[] | undefined {
  const name = scanner.sees(/(\p{L}+)\(/uy)?.[1];
  if (!name || FUNCTIONS.includes(name)) return undefined;
  scanner.at += name.length + 1;
  if (name === 'perm') return [permutation(scanner, '', at)];
  if (name === 'tree' || name === 'graph') return graph(scanner, name === 'tree', at);
  if (Object.hasOwn(RULES, name)) return [{ kind: 'rule', name, operands: operands(scanner), at }];
  if (scanner.known.has(name)) scanner.fail(`a repeat or a product needs its sign, as in ${name}*(…)`, at);
  const known = ['perm', 'tree', 'graph', ...Object.keys(RULES).filter((rule) => !INFIX_RULES.includes(rule))];
  return scanner.fail(`${name} is not a rule. ${suggest(name, [...known, ...FUNCTIONS])}`, at);
}

function item(scanner: Scanner, isAfterEdges: boolean): Item[] {
  const { at } = scanner;
  const name = scanner.take(FIELD)?.[1];
  if (name) return field(scanner, name, at);
  if (scanner.take(/blank(?=[ \t]*(?:[;\n)|]|$))/y)) return [{ kind: 'blank', at }];
  const quoted = scanner.take(QUOTED);
  if (quoted && !scanner.sees(COMPARATOR)) {
    const tokens = tokensOf(unescaped(quoted[1]));
    if (tokens.length === 0) scanner.fail('write an empty line as blank', at);
    return tokens.map((token) => ({ kind: 'literal', token, at }));
  }
  scanner.at = at;
  const called = call(scanner, at);
  if (called) return called;
  if (scanner.sees(/\(/y) && scanner.holdsInput(at)) {
    scanner.at++;
    const { known } = scanner;
    const inside = scanner.nested(() => bracketed(scanner, ')'));
    for (const each of inside) if (each.kind === 'field') known.add(each.name);
    return inside;
  }
  if (!scanner.sees(/[-−("“'\p{L}\d_]/uy)) scanner.fail('expected a field, as in n:1..100');
  const read = expressionOrBounds(scanner);
  const opening = scanner.take(/[ \t]*[*×][ \t]*([([])/y)?.[1];
  if (opening) {
    const isInline = opening === '[';
    const body = scanner.nested(() => bracketed(scanner, isInline ? ']' : ')'));
    return [{ kind: 'repeat', length: read, body, isInline, at }];
  }
  if ('min' in read) scanner.fail('bounds need a name before them, as in n:1..100', at);
  if (scanner.sees(COMPARATOR)) return conditions(scanner, read, at, isAfterEdges);
  const token = scanner.text.slice(at, scanner.at);
  const infix = scanner.take(INFIX)?.[1].replace(/\s+/, ' ');
  if (infix) {
    const start = scanner.at;
    const [other] = scanner.expect(NAME, `the name of a list. Write fixed values as in ${token}:{1,2,5}`);
    return [{ kind: 'rule', name: infix, operands: [read, { kind: 'name', name: other, at: start }], at }];
  }
  if (/^-?\d+$/.test(token)) return [{ kind: 'literal', token, at }];
  if (read.kind !== 'name') scanner.fail('expected a field, as in n:1..100', at);
  if (Object.hasOwn(RULES, token)) scanner.fail(`${token} is a rule, as in ${RULES[token].example}`, at);
  return scanner.fail(`expected a colon and the values of ${token}, as in ${token}:1..100`);
}

function items(scanner: Scanner): Item[] {
  const all: Item[] = [];
  while (scanner.take(/(?:[^\S\n]|,)*/y) && !scanner.sees(/[)\]|]|$/y)) {
    const { at } = scanner;
    const isAfterEdges = all.findLast(isPrinted)?.kind === 'graph';
    all.push(...(scanner.take(/[;\n]/y) ? [{ kind: 'line end', at } as const] : item(scanner, isAfterEdges)));
  }
  return all;
}

/** Throws `NotationFault`. */
export function parseNotation(text: string): Item[] {
  const scanner = new Scanner(text);
  const all = items(scanner);
  if (scanner.sees(/\|[^|\s]+\|/y)) scanner.fail('write abs(x) for an absolute value, and len(s) for a length');
  if (scanner.at < text.length) scanner.fail(`this ${text[scanner.at]} has no opening bracket before it`);
  if (all.every(({ kind }) => kind === 'line end')) scanner.fail('expected a field, as in n:1..100');
  return all;
}
