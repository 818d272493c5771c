import { suggest } from '../../base/errors.js';
import { tokensOf } from '../../model/case.js';
import { placesFrom } from '../schedule.js';
import type { Comparator } from './arithmetic.js';
import { bounds, expression, expressionOrBounds } from './parse-expression.js';
import { NAME, Scanner } from './scanner.js';
import type { Bounds, ConditionItem, Domain, Expression, GraphItem, Item, Length } from './syntax.js';
import { constant, ORDERS } from './syntax.js';

const QUOTED = /["“]((?:\\.|[^"”\\\n])*)["”]/y;
const FIELD = /([\p{L}_][\p{L}\p{N}_]*)(?=\[|[ \t]*:)/uy;
const MODIFIER = /[ \t,]+(distinct|sorted|descending)\b(?![:[])/y;
const COMPARATOR = /[ \t]*(<=|>=|==|!=|<|>|=|≤|≥|≠)/y;
const SPELLINGS: Record<string, Comparator> = { '=': '==', '≤': '<=', '≥': '>=', '≠': '!=' };
/** What starts one kind of query: a token that no bound or comparison follows. */
const KIND = /([^\s:"()[\]|;]+)(?=[ \t]*[|);]|[ \t]+[^\s:*<>=!])/y;
const GRAPH_OPTIONS: Record<string, GraphItem['options']> = {
  connected: { connected: true },
  directed: { directed: true },
  acyclic: { acyclic: true },
  simple: { simple: true },
  multi: { simple: false },
};

const unescaped = (quoted: string): string => quoted.replace(/\\(.)/g, '$1');

/** A dash is a range only between two letters or digits, so "+-*" holds three characters. */
function alphabet(scanner: Scanner): string {
  const at = scanner.skipBlanks();
  const [, quoted] = scanner.expect(QUOTED, 'letters in double quotes, as in "a-z"');
  const letters = quoted.replace(/\\(.)|([a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d)/g, (_, escaped?: string, range = '') => {
    if (escaped) return escaped;
    const [first, last] = [range.charCodeAt(0), range.charCodeAt(2)];
    if (first > last) scanner.fail(`${range} runs backwards`, at);
    return String.fromCharCode(...placesFrom(first, last - first + 1));
  });
  if (!/^\S+$/.test(letters)) scanner.fail('an alphabet needs at least one letter, and holds no space', at);
  return [...new Set(letters)].join('');
}

function domain(scanner: Scanner): Domain {
  scanner.skipBlanks();
  if (scanner.take(/\{/y)) {
    const options = scanner
      .expect(/[\s,]*[^\s,}][^}]*/y, 'options, as in {L,R}')[0]
      .split(/[\s,]+/)
      .filter(Boolean);
    scanner.expect(/\}/y, 'a closing brace');
    return { kind: 'options', options: [...new Set(options)] };
  }
  if (scanner.sees(/["“]/y)) {
    const alphabets = [alphabet(scanner)];
    while (scanner.sees(QUOTED)) alphabets.push(alphabet(scanner));
    return {
      kind: 'letters',
      alphabets,
      once: scanner.take(/[ \t]+once(?=[ \t]*["“])/y) ? alphabet(scanner) : undefined,
    };
  }
  const range = bounds(scanner);
  const words: string[] = [];
  for (let word = scanner.take(MODIFIER); word; word = scanner.take(MODIFIER)) words.push(word[1]);
  return {
    kind: 'numbers',
    ...range,
    distinct: words.includes('distinct'),
    order: ORDERS.find((order) => words.includes(order)),
  };
}

function permutation(scanner: Scanner, name: string, at: number): Item {
  const size = expression(scanner);
  scanner.expect(/\)/y, 'a closing bracket');
  return {
    kind: 'field',
    name,
    length: size,
    domain: { kind: 'numbers', min: constant(1, at), max: size, distinct: true },
    at,
  };
}

function field(scanner: Scanner, name: string, at: number): Item {
  const lengths: Length[] = [];
  while (lengths.length < 2 && scanner.take(/\[/y)) {
    lengths.push(expressionOrBounds(scanner));
    scanner.expect(/\]/y, 'a closing square bracket');
  }
  scanner.expect(/:/y, `a colon and the values of ${name}, as in ${name}[n]:1..100`);
  if (lengths.length === 0 && scanner.take(/[ \t]*perm\(/y)) return permutation(scanner, name, at);
  return { kind: 'field', name, rows: lengths.at(-2), length: lengths.at(-1), domain: domain(scanner), at };
}

function graph(scanner: Scanner, isTree: boolean, at: number): Item {
  const vertices = expression(scanner);
  if (!isTree) scanner.expect(/,/y, 'a comma and the number of edges, as in graph(n, m)');
  const edges = isTree ? undefined : expression(scanner);
  const options: GraphItem['options'] = {};
  let weight: Bounds | undefined;
  while (scanner.take(/\s*,\s*/y)) {
    const known = Object.keys(isTree ? {} : GRAPH_OPTIONS);
    const start = scanner.at;
    const [word] = scanner.expect(NAME, 'an option, or a weight such as w:1..100');
    if (known.includes(word)) Object.assign(options, GRAPH_OPTIONS[word]);
    else if (scanner.take(/[ \t]*:/y)) weight = bounds(scanner);
    else scanner.fail(`${word} is not an option here. ${suggest(word, [...known, 'w:1..100'])}`, start);
  }
  scanner.expect(/\)/y, 'a closing bracket');
  return { kind: 'graph', vertices, edges, options, weight, at };
}

/** `1<=l<=r` is two conditions. */
function conditions(scanner: Scanner, first: Expression, isSum: boolean, at: number): Item[] {
  const sides: Omit<ConditionItem, 'text'>[] = [];
  for (let sign = scanner.take(COMPARATOR); sign; sign = scanner.take(COMPARATOR)) {
    const comparator = SPELLINGS[sign[1]] ?? (sign[1] as Comparator);
    sides.push({
      kind: 'condition',
      isSum: isSum && sides.length === 0,
      left: sides.at(-1)?.right ?? first,
      comparator,
      right: expression(scanner),
    });
  }
  if (sides.length === 0) scanner.fail('expected a comparison, as in sum(n)<=2e5');
  return sides.map((side) => ({ ...side, text: scanner.text.slice(at, scanner.at), at }));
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
  const first = kindHere();
  let body = items(scanner);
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
    kinds.push({ token, body: items(scanner) });
  }
  if (kinds.length > 0) body = [{ kind: 'choice', kinds, at }];
  else if (first !== undefined) {
    scanner.at = at;
    body = items(scanner);
  }
  scanner.expect(closing === ')' ? /\)/y : /\]/y, `a closing ${closing}`);
  if (body.length === 0) scanner.fail('the brackets are empty', at);
  return body;
}

function item(scanner: Scanner): Item[] {
  const { at } = scanner;
  const name = scanner.take(FIELD)?.[1];
  if (name) return [field(scanner, name, at)];
  const quoted = scanner.take(QUOTED);
  if (quoted) return tokensOf(unescaped(quoted[1])).map((token) => ({ kind: 'literal', token, at }));
  const call = scanner.take(/(perm|tree|graph|sum)\(/y)?.[1];
  if (call === 'perm') return [permutation(scanner, '', at)];
  if (call === 'tree' || call === 'graph') return [graph(scanner, call === 'tree', at)];
  if (call === 'sum') {
    const summed = expression(scanner);
    scanner.expect(/\)/y, 'a closing bracket');
    return conditions(scanner, summed, true, at);
  }
  if (scanner.sees(/\(/y) && scanner.holdsInput(at)) {
    scanner.at++;
    return scanner.nested(() => bracketed(scanner, ')'));
  }
  if (!scanner.sees(/[-(\p{L}\d_]/uy)) scanner.fail('expected a field, as in n:1..100');
  const read = expressionOrBounds(scanner);
  const opening = scanner.take(/[ \t]*[*×][ \t]*([([])/y)?.[1];
  if (opening) {
    const isInline = opening === '[';
    return [
      {
        kind: 'repeat',
        length: read,
        body: scanner.nested(() => bracketed(scanner, isInline ? ']' : ')')),
        isInline,
        at,
      },
    ];
  }
  if ('min' in read) scanner.fail('bounds need a name before them, as in n:1..100', at);
  if (scanner.sees(COMPARATOR)) return conditions(scanner, read, false, at);
  const token = scanner.text.slice(at, scanner.at);
  if (/^-?\d+$/.test(token)) return [{ kind: 'literal', token, at }];
  return scanner.fail(
    read.kind === 'name'
      ? `expected a colon and the values of ${token}, as in ${token}:1..100`
      : 'expected a field, as in n:1..100',
    read.kind === 'name' ? scanner.at : at,
  );
}

function items(scanner: Scanner): Item[] {
  const all: Item[] = [];
  while (scanner.take(/(?:[^\S\n]|,)*/y) && !scanner.sees(/[)\]|]|$/y)) {
    const { at } = scanner;
    all.push(...(scanner.take(/[;\n]/y) ? [{ kind: 'line end', at } as const] : item(scanner)));
  }
  return all;
}

/** Throws `NotationFault`. */
export function parseNotation(text: string): Item[] {
  const scanner = new Scanner(text);
  const all = items(scanner);
  if (scanner.at < text.length) scanner.fail(`this ${text[scanner.at]} has no opening bracket before it`);
  if (all.every(({ kind }) => kind === 'line end')) scanner.fail('expected a field, as in n:1..100');
  return all;
}
