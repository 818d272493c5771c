// Writes a syntax tree as one line, which `parseNotation` reads back as the same tree.

import { placesFrom } from '../schedule.js';
import type { Operator } from './arithmetic.js';
import type { Bounds, ConditionItem, Domain, Expression, GraphItem, Item, Length, RuleItem } from './syntax.js';
import { INFIX_RULES } from './syntax.js';

/** How tightly an expression binds. One that binds less tightly than its place needs goes in brackets. */
const [SUM, PRODUCT, NEGATION, POWER, ATOM] = [1, 2, 3, 4, 5];
const BINDING: Partial<Record<Operator, number>> = {
  '+': SUM,
  '-': SUM,
  '*': PRODUCT,
  '/': PRODUCT,
  '%': PRODUCT,
  '^': POWER,
};
const SHORTEST_RANGE = 4;
const PRINTABLE = String.fromCharCode(...placesFrom(32, 95));

const isZero = (expression: Expression): boolean =>
  expression.kind === 'number' && expression.value === 0 && !expression.places;

function printNumber({ value, places }: Expression & { kind: 'number' }): string {
  if (places) return Number(value).toFixed(places);
  const [all, digits, zeros] = /^(-?\d*[1-9])(0{4,})$/.exec(String(value)) ?? [];
  return all ? `${digits}e${zeros.length}` : String(value);
}

function bound(expression: Expression): [text: string, binding: number] {
  switch (expression.kind) {
    case 'number':
      return [printNumber(expression), expression.value < 0 ? NEGATION : ATOM];
    case 'name':
      return [expression.name, ATOM];
    case 'text':
      return [quoted(expression.letters), ATOM];
    case 'item':
      return [expression.name + expression.indices.map((index) => `[${printExpression(index)}]`).join(''), ATOM];
    case 'call':
      return [printCall(expression.name, expression.operands), ATOM];
    case 'operation': {
      const { operator, left, right } = expression;
      const binding = BINDING[operator];
      if (!binding) return [printCall(operator, [left, right]), ATOM];
      if (operator === '-' && isZero(left)) return [`-${within(right, POWER)}`, NEGATION];
      const [before, after] = binding === POWER ? [ATOM, POWER] : [binding, binding + 1];
      return [within(left, before) + operator + within(right, after), binding];
    }
  }
}

function within(expression: Expression, least: number): string {
  const [text, binding] = bound(expression);
  return binding < least ? `(${text})` : text;
}

export const printExpression = (expression: Expression): string => bound(expression)[0];

const printCall = (name: string, operands: readonly Expression[]): string =>
  `${name}(${operands.map(printExpression).join(',')})`;
const printBounds = ({ min, max }: Bounds): string => `${printExpression(min)}..${printExpression(max)}`;
const printLength = (length: Length): string => ('min' in length ? printBounds(length) : printExpression(length));
const escaped = (text: string): string => text.replace(/["“”\\]/g, '\\$&');
const quoted = (text: string): string => `"${escaped(text)}"`;
const classOf = (letter = ''): number => [/[a-z]/, /[A-Z]/, /\d/].findIndex((members) => members.test(letter));

/** Runs of letters become ranges, and a dash that would be read as a range is escaped. */
function printAlphabet(alphabet: string): string {
  if (alphabet === PRINTABLE || alphabet === PRINTABLE.slice(1)) return `"${alphabet[0]}-~"`;
  const letters = [...alphabet];
  const isAlike = (a: number, b: number): boolean =>
    classOf(letters[a]) >= 0 && classOf(letters[a]) === classOf(letters[b]);
  let text = '';
  for (let at = 0; at < letters.length; at++) {
    let end = at;
    while (isAlike(end, end + 1) && letters[end + 1].charCodeAt(0) === letters[end].charCodeAt(0) + 1) end++;
    if (end - at + 1 >= SHORTEST_RANGE) {
      text += `${letters[at]}-${letters[end]}`;
      at = end;
    } else text += letters[at] === '-' && at > 0 && at < letters.length - 1 ? '\\-' : escaped(letters[at]);
  }
  // An alphabet that looks like a regular expression, or like a list, would be refused.
  return `"${text.replace(/^\[(?=.*-)/, '\\[').replace(', ', '\\, ')}"`;
}

function printDomain(domain: Domain): string {
  switch (domain.kind) {
    case 'numbers': {
      const { min, max, distinct, order, once = [], width = 0 } = domain;
      const bounds = `${printExpression(min).padStart(width, '0')}..${printExpression(max)}`;
      const onces = once.map((value) => `once ${within(value, NEGATION)}`);
      return [bounds, distinct && 'distinct', order, ...onces].filter(Boolean).join(' ');
    }
    case 'pattern':
      return `/${domain.source}/`;
    case 'letters':
      return domain.alphabets.map(printAlphabet).join('') + (domain.once ? ` once ${printAlphabet(domain.once)}` : '');
    case 'options':
      return `{${domain.options.map((option) => (/[,{}"“”']|\.\./.test(option) ? quoted(option) : option)).join(',')}}`;
  }
}

function printGraph({ vertices, edges, options, weight, weightName = 'w', fields = [] }: GraphItem): string {
  const parts = [
    printExpression(vertices),
    edges && printExpression(edges),
    ...(['connected', 'directed', 'acyclic', 'simple'] as const).filter((option) => options[option]),
    options.simple === false && 'multi',
    options.first !== undefined && `from ${options.first}`,
    weight && `${weightName}:${printBounds(weight)}`,
    ...fields.map(printItem),
  ];
  return `${edges ? 'graph' : 'tree'}(${parts.filter(Boolean).join(', ')})`;
}

function printCondition({ isSum, left, comparator, right }: ConditionItem): string {
  return `${isSum ? `sum(${printExpression(left)})` : printExpression(left)}${comparator}${printExpression(right)}`;
}

export const printRule = ({ name, operands }: RuleItem): string =>
  INFIX_RULES.includes(name) ? operands.map(printExpression).join(` ${name} `) : printCall(name, operands);

const printToken = (token: string): string => (/^(0|[1-9]\d*)$/.test(token) ? token : quoted(token));

function printItem(item: Item): string {
  switch (item.kind) {
    case 'line end':
      return ';';
    case 'literal':
      return printToken(item.token);
    case 'field': {
      const { name, rows, length, domain } = item;
      if (name === '' && length) return `perm(${printLength(length)})`;
      const lengths = [rows, length].map((each) => (each ? `[${printLength(each)}]` : ''));
      return `${name}${lengths.join('')}:${printDomain(domain)}`;
    }
    case 'graph':
      return printGraph(item);
    case 'condition':
      return printCondition(item);
    case 'either':
      return item.options.map((all) => all.map(printCondition).join(' and ')).join(' or ');
    case 'rule':
      return printRule(item);
    case 'blank':
      return 'blank';
    case 'choice':
      return `(${item.kinds.map(({ token, body }) => `${printToken(token)} ${printNotation(body)}`.trim()).join(' | ')})`;
    case 'repeat': {
      const { length, body, isInline } = item;
      const count = 'min' in length ? printBounds(length) : within(length, ATOM);
      const isChoice = body.length === 1 && body[0].kind === 'choice';
      const inside = isChoice ? printItem(body[0]).slice(1, -1) : printNotation(body);
      return isInline ? `${count}*[${inside}]` : `${count}*(${inside})`;
    }
  }
}

export const printNotation = (items: readonly Item[]): string =>
  items.map((item, at) => (at === 0 || item.kind === 'line end' ? '' : ' ') + printItem(item)).join('');
