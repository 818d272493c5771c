// An expression, compiled against the names of a scope.

import { aggregateOf } from './aggregates.js';
import type { Exact, Span } from './arithmetic.js';
import { isFiniteValue, OPERATIONS, rough, spanOf } from './arithmetic.js';
import type { Scope } from './scope.js';
import type { Expression, ListFunction } from './syntax.js';
import { NotationFault } from './syntax.js';
import type { Value, Variable } from './variable.js';

/** A look at a list as a whole, or at one of its items. */
export interface Look {
  readonly kind: ListFunction | 'item';
  readonly variable: Variable;
  /** Stands in for the true result, while a mend asks which results would do. */
  assumed?: Value;
  /** What is added up, or whose least or greatest is taken. */
  readonly term?: Formula;
  /** The values that are counted, or the indices of the item. */
  readonly operands?: readonly Formula[];
  /** The item's place among the variable's items, or -1 if it has none. */
  place?(): number;
}

/** Its value is a letter or a word if `isText`, and NaN for an item that is not there. */
export interface Formula {
  evaluate(): Exact;
  readonly span: Span;
  /** Those whose present values it uses. */
  readonly variables: readonly Variable[];
  readonly looks: readonly Look[];
  /** The most digits after the point in any of its numbers. */
  readonly places: number;
  readonly isText?: boolean;
  /** Whether it is one name and nothing more. */
  readonly isName?: boolean;
}

export interface Names {
  readonly scope: Scope;
  find(name: string, at: number): Variable;
}

export const namesOf = (scope: Scope): Names => ({ scope, find: (name, at) => scope.find(name, at) });

export const fixed = (value: Value, places = 0): Formula => ({
  evaluate: () => value as Exact,
  span: typeof value === 'string' ? [0, 0] : [rough(value), rough(value)],
  variables: [],
  looks: [],
  places,
  isText: typeof value === 'string',
});

export const isFixed = ({ variables, looks }: Formula): boolean => variables.length + looks.length === 0;

export const presentValueOf = (variable: Variable): Formula => ({
  evaluate: () => variable.value as Exact,
  span: variable.span,
  variables: [variable],
  looks: [],
  places: 0,
  isText: variable.kind !== 'number',
  isName: true,
});

/** The variable whose values the indices of a name pick from: a word has letters. */
export const itemsOf = (variable: Variable): Variable => variable.letters ?? variable;

function itemOf({ name, indices, at }: Expression & { kind: 'item' }, names: Names): Formula {
  const variable = itemsOf(names.scope.findList(name, at));
  const { list } = variable;
  if (!list) throw new NotationFault(`${name} is not a list, a grid or a word with a length`, at);
  if (indices.length !== (list.kind === 'grid' ? 2 : 1))
    throw new NotationFault(
      `write an item of ${name} as ${name}${list.kind === 'grid' ? '[row][column]' : '[place]'}`,
      at,
    );
  const operands = indices.map((index) => numberOf(index, names));
  for (const [side, { span }] of operands.entries()) {
    const index = indices[side];
    if (span[0] < 1 && index.kind === 'name')
      throw new NotationFault(
        `places count from 1, and ${index.name} may be less. For places from 0, write ${index.name}+1`,
        index.at,
      );
    if (span[1] < 1 && isFixed(operands[side]))
      throw new NotationFault(`places count from 1, so the first is ${name}${'[1]'.repeat(indices.length)}`, index.at);
  }
  variable.keepItems();
  const [first, second] = operands.map(({ evaluate }) => evaluate) as [() => number, (() => number)?];
  const place = (): number => {
    const [row, column, columns] = second ? [first(), second(), list.columns ?? 0] : [1, first(), Infinity];
    return row >= 1 && column >= 1 && column <= columns ? (second ? (row - 1) * columns : 0) + column - 1 : -1;
  };
  const look: Look = { kind: 'item', variable, operands, place };
  return {
    evaluate() {
      if (look.assumed !== undefined) return look.assumed as Exact;
      const [at, { items }] = [place(), variable];
      return (at === items.length && variable.isPending ? variable.value : (items[at] ?? Number.NaN)) as Exact;
    },
    span: variable.span,
    variables: operands.flatMap(({ variables }) => variables),
    looks: [look, ...operands.flatMap(({ looks }) => looks)],
    places: variable.places,
    isText: variable.kind !== 'number',
  };
}

function operationOf(expression: Expression & { kind: 'operation' }, names: Names): Formula {
  const [left, right] = [numberOf(expression.left, names), numberOf(expression.right, names)];
  const operate = OPERATIONS[expression.operator];
  const places = Math.max(left.places, right.places);
  if (isFixed(left) && isFixed(right)) {
    const value = operate(left.evaluate(), right.evaluate());
    if (!isFiniteValue(value)) throw new NotationFault('this has no value, or is far too large', expression.at);
    if (typeof value === 'number' && places === 0 && !Number.isInteger(value))
      throw new NotationFault('this is no whole number. Write a decimal with its digits, as in 0.001', expression.at);
    return fixed(value, places);
  }
  const span = spanOf(expression.operator, left.span, right.span);
  if (span.some(Number.isNaN)) throw new NotationFault('this has no value, or is far too large', expression.at);
  return {
    evaluate: () => operate(left.evaluate(), right.evaluate()),
    span,
    variables: [...left.variables, ...right.variables],
    looks: [...left.looks, ...right.looks],
    places,
  };
}

/** A number, a letter or a word. */
export function formulaOf(expression: Expression, names: Names): Formula {
  switch (expression.kind) {
    case 'number':
      return fixed(expression.value, expression.places);
    case 'text':
      return fixed(expression.letters);
    case 'name':
      return presentValueOf(names.find(expression.name, expression.at));
    case 'item':
      return itemOf(expression, names);
    case 'call':
      return aggregateOf(expression, names);
    case 'operation':
      return operationOf(expression, names);
  }
}

/** Where a number is needed, the name of a word stands for its length. */
export function numberOf(expression: Expression, names: Names): Formula {
  const formula = formulaOf(expression, names);
  if (!formula.isText) return formula;
  const word = expression.kind === 'name' ? formula.variables[0] : undefined;
  if (word?.kind === 'word' && word.size && !word.isList) return presentValueOf(word.size);
  throw new NotationFault(`${'name' in expression ? expression.name : 'this'} is not a number`, expression.at);
}

/** For a bound or a length. */
export function boundOf(expression: Expression, scope: Scope): Formula {
  const formula = numberOf(expression, namesOf(scope));
  const list = formula.variables.find(({ isList, list }) => isList && list !== scope.nearestLoop)?.name;
  if (list)
    throw new NotationFault(
      `${list} is a list, and one number is needed here, such as ${list}[i], max(${list}) or len(${list})`,
      expression.at,
    );
  if (formula.looks.length > 0) scope.mayDeadEnd();
  return formula;
}

/** The values of `variable` that an operand stands for. For letters, "SE" is two, and the number 1 is the letter. */
export function valuesOf(expression: Expression, variable: Variable, names: Names): Formula[] {
  const formula = formulaOf(expression, names);
  const isNumber = variable.kind === 'number';
  if (!isFixed(formula)) {
    if (isNumber !== !formula.isText)
      throw new NotationFault(`${variable.name} holds ${variable.kind}s, and this is not one`, expression.at);
    return [formula];
  }
  const text = String(formula.evaluate());
  if (!isNumber) return (variable.kind === 'letter' ? [...text] : [text]).map((each) => fixed(each));
  if (!formula.isText) return [formula];
  if (/^-?\d$/.test(text)) return [fixed(Number(text))];
  throw new NotationFault(
    `${variable.name} holds numbers, so write each value with no quotes, as in 1, 2`,
    expression.at,
  );
}

/** A value that a field can never have is a slip, and would make a rule on it mean nothing. */
export function requirePossible(formula: Formula, variable: Variable, at: number): void {
  if (!isFixed(formula)) return;
  const [value, { options, span, kind }] = [formula.evaluate(), variable];
  if (options ? !options.includes(value) : kind === 'number' && (rough(value) < span[0] || rough(value) > span[1]))
    throw new NotationFault(`${variable.name} is never ${value}. Add it to the values of ${variable.name}`, at);
}
