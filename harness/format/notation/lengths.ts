import type { Count } from '../io.js';
import type { Source, Unit } from '../source.js';
import { LENGTH_OF } from '../tape.js';
import type { Span } from './arithmetic.js';
import { isFiniteValue } from './arithmetic.js';
import { boundOf } from './formula.js';
import { narrowed, ruleOf } from './numbers.js';
import type { Scope } from './scope.js';
import type { Expression, Length } from './syntax.js';
import { NotationFault, offsetOf } from './syntax.js';
import { Variable } from './variable.js';

/** A count that no field holds by itself, such as `2*n`. */
export const untied = (value: number): Count => ({ value, plus: (amount) => untied(value + amount) });

export interface CompiledLength {
  readonly span: Span;
  ask(io: Source): Count;
}

export function statedLength(expression: Expression, scope: Scope): CompiledLength {
  const { evaluate, span, variables, places } = boundOf(expression, scope);
  if (places > 0 || variables.some((variable) => variable.isWide || variable.places > 0))
    throw new NotationFault('a length must be a whole number below 2^53', expression.at);
  for (const variable of variables) variable.isCount = true;
  const isLengthOfOther =
    expression.kind === 'call' && expression.name === 'len' && variables[0]?.name.startsWith(LENGTH_OF);
  const offset = isLengthOfOther ? 0 : offsetOf(expression);
  return {
    span,
    ask(io) {
      const tied = offset === undefined ? undefined : variables[0].count;
      const count = tied && offset ? tied.plus(offset) : (tied ?? untied(Number(evaluate())));
      io.require(count.value >= 0, 'a length must not be negative');
      return count;
    },
  };
}

/** A length with the variable that holds it, so that conditions can name it. `name` is that of what has the length. */
export function compileLength(
  length: Length,
  scope: Scope,
  name: string,
  at: number,
  unit: Unit,
): CompiledLength & { size: Variable } {
  const stated = 'min' in length ? undefined : statedLength(length, scope);
  const [min, max] = 'min' in length ? [boundOf(length.min, scope), boundOf(length.max, scope)] : [];
  const span: Span = stated?.span ?? [min?.span[0] ?? 0, max?.span[1] ?? 0];
  if ('min' in length && (!span.every(Number.isSafeInteger) || span[0] < 0 || span[0] > span[1]))
    throw new NotationFault(
      'a length must run from a whole number, 0 or more, to one that is no smaller',
      length.min.at,
    );
  const size = new Variable(LENGTH_OF + name, span, at, scope);
  const unstated = (io: Source): Count => {
    size.bounds = [min?.evaluate() ?? 0, max?.evaluate() ?? 0];
    if (!size.bounds.every(isFiniteValue)) io.require(false, `${size.name} has no bounds`);
    const [least, most] = narrowed(size, ...size.bounds);
    return io.unstatedLength(size.name, Number(least), Number(most), unit, ruleOf(size));
  };
  return {
    span,
    size,
    ask(io) {
      const count = stated ? stated.ask(io) : unstated(io);
      if (stated) size.bounds = [count.value, count.value];
      size.count = count;
      size.settle(io, count.value);
      return count;
    },
  };
}
