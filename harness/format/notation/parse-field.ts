// A field: its lengths, its values and the rules that follow them.

import { placesFrom } from '../schedule.js';
import { bounds, expression, expressionOrBounds, operand } from './parse-expression.js';
import { RULES } from './rules/index.js';
import type { Scanner } from './scanner.js';
import { QUOTED, unescaped } from './scanner.js';
import type { Domain, Expression, FieldItem, Item, Length } from './syntax.js';
import { constant, ORDERS } from './syntax.js';

/** A word after the values, unless it starts a field, a call or a condition of its own. */
const POSTFIX = /[ \t,]+([a-z]+)(?![\p{L}\p{N}_([]|[ \t]*[:*<>=!≤≥≠%+/^]|-)/uy;
const RANGE = /\\(.)|([a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d|[ !]-~|[^\0-\x7f]-[^\0-\x7f])/g;
const OPTION = /["“]((?:\\.|[^"”\\\n])+)["”](?=[\s,}])|'([^'\s]+)'(?=[\s,}])|[^\s,}]+/y;
const MOST_IN_RANGE = 20_000;
const MOST_OPTIONS_IN_RANGE = 1000;

/** A dash is a range only between two letters or digits, and in " -~", so "+-*" holds three characters. */
function alphabet(scanner: Scanner): string {
  const at = scanner.skipBlanks();
  const [, quoted] = scanner.expect(QUOTED, 'letters in double quotes, as in "a-z"');
  if (/^\[.*\w-\w.*\]([+*]|\{.*\})?$/.test(quoted))
    scanner.fail(`an alphabet has no square brackets round it, as in "a-z". A regular expression is /${quoted}/`, at);
  if (/\w\.\.\w|^[A-Z]-[a-z]$|^[a-z]-[A-Z]$/.test(quoted)) scanner.fail('write ranges as in "a-z" or "A-Za-z"', at);
  if (/^(\w(-\w)?, )+\w(-\w)?$/.test(quoted))
    scanner.fail(`write the letters with nothing between them, as in "${quoted.replaceAll(', ', '')}"`, at);
  const letters = quoted.replace(RANGE, (_, escaped?: string, range = '') => {
    if (escaped) return escaped;
    const [first, last] = [range.charCodeAt(0), range.charCodeAt(2)];
    if (first > last) scanner.fail(`${range} runs backwards`, at);
    if (last - first >= MOST_IN_RANGE) scanner.fail(`a range may have ${MOST_IN_RANGE} letters at most`, at);
    return String.fromCharCode(...placesFrom(first, last - first + 1));
  });
  if (!/^[\S ]+$/.test(letters))
    scanner.fail('an alphabet needs at least one letter, and holds no white space but the space', at);
  return [...new Set(letters)].join('');
}

/** The options that one entry stands for: itself, or those of a range. */
function optionsOf(scanner: Scanner): string[] {
  const { at } = scanner;
  const [entry, quoted, single] = scanner.expect(OPTION, 'options, as in {L,R}');
  if (/\s/.test(quoted ?? '')) scanner.fail('an option is one token. Write several as in /left turn|right turn/', at);
  if (quoted ?? single) return [single ?? unescaped(quoted)];
  if (
    !/\w\.\.|\.\.\w|^\w+\|\w/.test(entry) &&
    !(/^(\.\.\.?|…)$/.test(entry) && /\d[\s,]+$/.test(scanner.text.slice(0, at)))
  )
    return [entry];
  const [first, last] = /^(-?\d+)\.\.(-?\d+)$/.exec(entry)?.slice(1).map(Number) ?? [];
  if (!(first <= last && last - first < MOST_OPTIONS_IN_RANGE))
    scanner.fail('list the options as in {L,R}, or write a range as in x:1..n or c:"a-z"', at);
  return placesFrom(first, last - first + 1).map(String);
}

function domain(scanner: Scanner): Domain {
  const at = scanner.skipBlanks();
  if (scanner.take(/\{[\s,]*/y)) {
    const options = optionsOf(scanner);
    while (scanner.take(/[\s,]*/y) && !scanner.sees(/\}|$/y)) options.push(...optionsOf(scanner));
    if (options.length === 1 && /^\w+-\w+$/.test(options[0]))
      scanner.fail('write a range as in x:1..5 or c:"a-z", and a fixed token in quotes alone', at);
    scanner.expect(/\}/y, 'a closing brace');
    return { kind: 'options', options: [...new Set(options)] };
  }
  if (scanner.take(/\//y)) {
    const [, source] = scanner.expect(
      /((?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+)\//y,
      'a regular expression, as in /[a-z]+/',
    );
    return { kind: 'pattern', source };
  }
  if (scanner.sees(/["“']/y)) {
    const alphabets = [alphabet(scanner)];
    while (scanner.sees(QUOTED)) alphabets.push(alphabet(scanner));
    return { kind: 'letters', alphabets };
  }
  if (scanner.sees(/\[/y)) scanner.fail('write bounds with two dots, as in 1..100');
  const width = scanner.sees(/0\d+(?=[ \t]*\.\.)/y)?.[0].length;
  return { kind: 'numbers', ...bounds(scanner), distinct: false, ...(width ? { width } : {}) };
}

/** The domain with what a postfix word adds to it. Undefined if the word stands for a rule instead. */
function modified(scanner: Scanner, values: Domain, word: string): Domain | undefined {
  if (values.kind === 'letters' && word === 'once') return { ...values, once: (values.once ?? '') + alphabet(scanner) };
  if (values.kind !== 'numbers') return undefined;
  if (word === 'once') return { ...values, once: [...(values.once ?? []), operand(scanner)] };
  if (word === 'distinct') return { ...values, distinct: true };
  const order = ORDERS.find((each) => each === word);
  if (order && values.order && values.order !== order) scanner.fail('a list is sorted or descending, and not both');
  return order && { ...values, order };
}

export function permutation(scanner: Scanner, name: string, at: number): FieldItem & Item {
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

/** The field, and then its postfix rules as items of their own. */
export function field(scanner: Scanner, name: string, at: number): [FieldItem & Item, ...Item[]] {
  const lengths: Length[] = [];
  while (scanner.take(/\[/y)) {
    if (lengths.length === 2) scanner.fail(`write several grids as a repeat, as in h*(${name}[r][c]:0..9)`);
    lengths.push(expressionOrBounds(scanner));
    scanner.expect(/\]/y, 'a closing square bracket');
  }
  scanner.expect(/:/y, `a colon and the values of ${name}, as in ${name}[n]:1..100`);
  scanner.known.add(name);
  if (lengths.length === 0 && scanner.take(/[ \t]*perm\(/y)) return [permutation(scanner, name, at)];
  let values = domain(scanner);
  const rules: Item[] = [];
  for (let word = scanner.sees(POSTFIX); word && Object.hasOwn(RULES, word[1]); word = scanner.sees(POSTFIX)) {
    const { postfix } = RULES[word[1]];
    if (!postfix) break;
    scanner.take(POSTFIX);
    const start = scanner.at - word[1].length;
    const changed = modified(scanner, values, word[1]);
    values = changed ?? values;
    if (changed) continue;
    const operands: Expression[] = [{ kind: 'name', name, at: start }];
    if (postfix === 'with a value') operands.push(operand(scanner));
    rules.push({ kind: 'rule', name: word[1], operands, at: start });
  }
  return [{ kind: 'field', name, rows: lengths.at(-2), length: lengths.at(-1), domain: values, at }, ...rules];
}
