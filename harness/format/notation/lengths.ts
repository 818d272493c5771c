import type { Count } from '../io.js';
import type { Source, Unit } from '../source.js';
import { LENGTH_OF } from '../tape.js';
import type { Span } from './arithmetic.js';
import { narrowed } from './conditions.js';
import type { Scope, Variable } from './scope.js';
import type { Expression, Length } from './syntax.js';
import { NotationFault } from './syntax.js';

/** A count that no field holds by itself, such as `2*n`. */
export const untied = (value: number): Count => ({ value, plus: (amount) => untied(value + amount) });

export interface CompiledLength {
  readonly span: Span;
  ask(io: Source): Count;
}

/** What must be added to a formula's one variable, if that is all that the formula does. */
function offsetOf(expression: Expression): number | undefined {
  if (expression.kind === 'name') return 0;
  if (expression.kind !== 'operation' || expression.left.kind !== 'name' || expression.right.kind !== 'number')
    return undefined;
  const amount = Number(expression.right.value);
  return expression.operator === '+' ? amount : expression.operator === '-' ? -amount : undefined;
}

export function statedLength(expression: Expression, scope: Scope): CompiledLength {
  const { evaluate, span, variables, places } = scope.formula(expression);
  if (places > 0 || variables.some(({ isWide }) => isWide))
    throw new NotationFault('a length must be a whole number below 2^53', expression.at);
  for (const variable of variables) variable.isCount = true;
  const offset = offsetOf(expression);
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

/** `variable` holds the length, where the notation can name it. */
export function compileLength(
  length: Length,
  scope: Scope,
  name: string,
  unit: Unit,
  variable?: () => Variable,
): CompiledLength {
  if (!('min' in length)) return statedLength(length, scope);
  const [min, max] = [scope.formula(length.min), scope.formula(length.max)];
  const span: Span = [min.span[0], max.span[1]];
  if (!span.every(Number.isSafeInteger) || span[0] < 0 || span[0] > span[1])
    throw new NotationFault(
      'a length must run from a whole number, 0 or more, to one that is no smaller',
      length.min.at,
    );
  return {
    span,
    ask(io) {
      const [least, most] = variable
        ? narrowed(variable(), min.evaluate(), max.evaluate())
        : [min.evaluate(), max.evaluate()];
      return io.unstatedLength(LENGTH_OF + name, Number(least), Number(most), unit);
    },
  };
}
