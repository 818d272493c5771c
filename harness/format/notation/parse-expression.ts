import type { Operator } from './arithmetic.js';
import { exact } from './arithmetic.js';
import type { Scanner } from './scanner.js';
import { NAME } from './scanner.js';
import type { Bounds, Expression, Length } from './syntax.js';
import { combined, constant } from './syntax.js';

const NUMBER = /(\d+(?:_\d+)*)(?:\.(\d+))?(?:[eE]\+?(\d{1,2}))?/y;
/** Fields are parted by spaces, so a minus with a space before it and none after it starts the next one. */
const ADDING = /([-+])|[ \t]+([-+])(?=[ \t])|[ \t]+(\+)/y;
const MULTIPLYING = /[ \t]*([*/%×·])[ \t]*/y;

function number(scanner: Scanner): Expression | undefined {
  const { at } = scanner;
  const [text, whole = '', fraction = '', exponent] = scanner.take(NUMBER) ?? [];
  if (!text) return undefined;
  const digits = whole.replaceAll('_', '');
  const zeros = Number(exponent ?? 0) - fraction.length;
  if (zeros < 0) return { kind: 'number', value: Number(text.replaceAll('_', '')), places: -zeros, at };
  return constant(exact(BigInt(digits + fraction) * 10n ** BigInt(zeros)), at);
}

function operand(scanner: Scanner): Expression {
  const at = scanner.skipBlanks();
  if (scanner.take(/[-−]/y))
    return combined(
      constant(0, at),
      '-',
      scanner.nested(() => power(scanner)),
    );
  const literal = number(scanner);
  if (literal) return scanner.sees(/[a-df-zA-DF-Z]/y) ? combined(literal, '*', power(scanner)) : literal;
  const call = scanner.take(/(min|max|abs|len|)\(/y)?.[1];
  if (call === undefined) return { kind: 'name', name: scanner.expect(NAME, 'a number or an earlier name')[0], at };
  let inner = expression(scanner);
  while ((call === 'min' || call === 'max') && scanner.take(/\s*,/y))
    inner = combined(inner, call, expression(scanner));
  scanner.expect(/\)/y, 'a closing bracket');
  return call === 'abs' ? combined(inner, 'max', combined(constant(0, at), '-', inner)) : inner;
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
      left = combined(left, sign[0].trim() as Operator, product(scanner));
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
