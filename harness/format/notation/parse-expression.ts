import { suggest } from '../../base/errors.js';
import type { Operator } from './arithmetic.js';
import { exact, MOST_DIGITS } from './arithmetic.js';
import type { Scanner } from './scanner.js';
import { NAME, QUOTED, unescaped } from './scanner.js';
import type { Bounds, Expression, Length, ListFunction } from './syntax.js';
import { combined, constant, LIST_FUNCTIONS } from './syntax.js';

const NUMBER = /(\d+(?:_\d+)*)(?:\.(\d+))?(?:[eE]([-+]?\d+))?/y;
const WITH_COMMAS = /([1-9]\d{0,2}(?:,\d{3})+(?!\d))(?:\.(\d+))?/y;
/** Fields are parted by spaces, so a minus with a space before it and none after it starts the next one. */
const ADDING = /([-+−])|[ \t]+([-+−])(?=[ \t])|[ \t]+(\+)/y;
const MULTIPLYING = /[ \t]*([*/%×·])[ \t]*/y;
const MOST_PLACES = 15;
export const FUNCTIONS: readonly string[] = [...LIST_FUNCTIONS, 'abs', 'gcd'];

function number(scanner: Scanner): Expression | undefined {
  const { at } = scanner;
  const [text, whole = '', fraction = '', exponent = '0'] =
    (scanner.isInCall ? null : scanner.take(WITH_COMMAS)) ?? scanner.take(NUMBER) ?? [];
  if (!text) return undefined;
  const digits = whole.replace(/[_,]/g, '') + fraction;
  const zeros = Number(exponent) - fraction.length;
  if (scanner.isInCall ? /^0\d\d$/.test(whole) : scanner.sees(/,\d|[ '’]0\d\d\b/y))
    scanner.fail('write a number with no separators, as in 100000 or 1e5', at);
  if (zeros > MOST_DIGITS) scanner.fail(`a number may have ${MOST_DIGITS} digits at most`, at);
  if (zeros < -MOST_PLACES) scanner.fail(`a decimal may have ${MOST_PLACES} places at most`, at);
  if (zeros < 0) return { kind: 'number', value: Number(`${digits}e${zeros}`), places: -zeros, at };
  return constant(exact(BigInt(digits) * 10n ** BigInt(zeros)), at);
}

/** What follows an opening bracket, up to and with the closing one. */
export function operands(scanner: Scanner): Expression[] {
  const { isInCall } = scanner;
  scanner.isInCall = true;
  const all = [expression(scanner)];
  while (scanner.take(/\s*,/y)) all.push(expression(scanner));
  scanner.isInCall = isInCall;
  scanner.expect(/\)/y, 'a closing bracket');
  return all;
}

function call(scanner: Scanner, name: string, at: number): Expression {
  if (scanner.known.has(name) && !FUNCTIONS.includes(name)) scanner.fail(`write the product as ${name}*(…)`, at);
  if (!FUNCTIONS.includes(name)) scanner.fail(`${name} is not a function. ${suggest(name, FUNCTIONS)}`, at);
  const all = operands(scanner);
  if (all.length > 1 && (name === 'min' || name === 'max' || name === 'gcd'))
    return all.reduce((left, right) => combined(left, name, right));
  if (name === 'gcd') scanner.fail('gcd takes two numbers or more, as in gcd(a,b)', at);
  if (name === 'count' && all.length < 2) scanner.fail('count takes a list and a value, as in count(a,0)', at);
  if (name !== 'count' && all.length > 1) scanner.fail(`${name} takes one operand, as in ${name}(a)`, at);
  if (name === 'abs') return combined(all[0], 'max', combined(constant(0, at), '-', all[0]));
  return { kind: 'call', name: name as ListFunction, operands: all, at };
}

export function operand(scanner: Scanner): Expression {
  const at = scanner.skipBlanks();
  if (scanner.take(/[-−]/y))
    return combined(
      constant(0, at),
      '-',
      scanner.nested(() => power(scanner)),
    );
  const literal = number(scanner);
  if (literal) return scanner.sees(/[a-df-zA-DF-Z]/y) ? combined(literal, '*', power(scanner)) : literal;
  const quoted = scanner.take(QUOTED) ?? scanner.take(/'([^'\n]+)'/y);
  if (quoted) return { kind: 'text', letters: unescaped(quoted[1]), at };
  if (scanner.take(/\(/y)) {
    const inner = expression(scanner);
    scanner.expect(/\)/y, 'a closing bracket');
    return inner;
  }
  const [name] = scanner.expect(NAME, 'a number or an earlier name');
  if (scanner.take(/\(/y)) return call(scanner, name, at);
  const indices: Expression[] = [];
  while (scanner.take(/\[/y)) {
    indices.push(expression(scanner));
    scanner.expect(/\]/y, 'a closing square bracket');
  }
  return indices.length > 0 ? { kind: 'item', name, indices, at } : { kind: 'name', name, at };
}

function power(scanner: Scanner): Expression {
  const base = operand(scanner);
  return scanner.take(/\^|\*\*/y)
    ? combined(
        base,
        '^',
        scanner.nested(() => power(scanner)),
      )
    : base;
}

function product(scanner: Scanner): Expression {
  let left = power(scanner);
  for (let sign = scanner.sees(MULTIPLYING); sign; sign = scanner.sees(MULTIPLYING)) {
    const next = scanner.at + sign[0].length;
    if (scanner.text[next] === '[' || (scanner.text[next] === '(' && scanner.holdsInput(next))) break;
    scanner.at = next;
    left = combined(left, sign[1] === '/' || sign[1] === '%' ? sign[1] : '*', power(scanner));
  }
  return left;
}

export const expression = (scanner: Scanner): Expression =>
  scanner.nested(() => {
    let left = product(scanner);
    for (let sign = scanner.take(ADDING); sign; sign = scanner.take(ADDING))
      left = combined(left, sign[0].trim().replace('−', '-') as Operator, product(scanner));
    return left;
  });

export function expressionOrBounds(scanner: Scanner): Length {
  const min = expression(scanner);
  return scanner.take(/[ \t]*\.\./y) ? { min, max: expression(scanner) } : min;
}

export function bounds(scanner: Scanner): Bounds {
  const read = expressionOrBounds(scanner);
  return 'min' in read ? read : scanner.fail('expected two dots and an upper bound, as in 1..100');
}
