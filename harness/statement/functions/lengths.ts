// A statement bounds a string by its name, and rows by their length. This moves each bound to the field that holds it.

import { isDeepStrictEqual } from 'node:util';
import { combined, type Expression } from '../../format/notation/syntax.js';
import { callOn, folded, nameOf } from '../limits/expressions.js';
import type { Field, Limit } from '../limits/field.js';
import type { FunctionLayout } from './layout.js';

function moved(expression: Expression, laid: FunctionLayout): Expression {
  const { fields, lengths, widths } = laid;
  if (expression.kind === 'operation')
    return { ...expression, left: moved(expression.left, laid), right: moved(expression.right, laid) };
  if (expression.kind === 'item')
    return { ...expression, indices: expression.indices.map((each) => folded(moved(each, laid))) };
  if (expression.kind === 'name') {
    // A function's statement counts places from 0, and the notation from 1.
    if (expression.name === 'i') return combined(expression, '-', 1);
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

/** None if the layout already makes both sides one. */
export function withLengthsMoved(limit: Limit, laid: FunctionLayout): Limit[] {
  if (limit.kind !== 'comparison') return [limit];
  const [left, right] = [moved(limit.left, laid), moved(limit.right, laid)];
  return limit.comparator === '==' && isDeepStrictEqual(left, right) ? [] : [{ ...limit, left, right }];
}
