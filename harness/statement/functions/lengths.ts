// A statement bounds a string by its name, and rows by their length. This moves each bound to the field that holds it.

import { combined, type Expression } from '../../format/notation/syntax.js';
import { callOn, folded, nameOf } from '../limits/expressions.js';
import type { Field, Limit } from '../limits/field.js';
import type { FunctionLayout } from './layout.js';

function moved(expression: Expression, laid: FunctionLayout): Expression {
  const { fields, lengths, widths } = laid;
  if (expression.kind === 'operation')
    return { ...expression, left: moved(expression.left, laid), right: moved(expression.right, laid) };
  if (expression.kind === 'name') {
    const [, rows] = [...widths].find(([{ key }]) => key === expression.name) ?? [];
    return rows ? callOn('len', nameOf(rows)) : expression;
  }
  if (expression.kind !== 'call') return expression;
  const [operand] = expression.operands;
  const [, size] = [...lengths].find(([{ key }]) => operand.kind === 'name' && key === operand.name) ?? [];
  if (expression.name !== 'len' || !size)
    return { ...expression, operands: expression.operands.map((each) => moved(each, laid)) };
  const count = nameOf(fields.find(({ mention }) => mention.label === size.quantity.name) as Field);
  return size.offset === 0 ? count : folded(combined(count, size.offset > 0 ? '+' : '-', Math.abs(size.offset)));
}

export const withLengthsMoved = (limit: Limit, laid: FunctionLayout): Limit =>
  limit.kind === 'comparison' ? { ...limit, left: moved(limit.left, laid), right: moved(limit.right, laid) } : limit;
