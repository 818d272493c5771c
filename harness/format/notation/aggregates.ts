// len, sum, min, max and count. Each keeps a running result, so that asking for it costs nothing.

import { leastBy } from '../../base/collections.js';
import type { Exact, Span } from './arithmetic.js';
import { OPERATIONS, spanOf } from './arithmetic.js';
import type { Formula, Look, Names } from './formula.js';
import { itemsOf, namesOf, numberOf, presentValueOf, requirePossible, valuesOf } from './formula.js';
import type { Scope } from './scope.js';
import type { Expression } from './syntax.js';
import { NotationFault } from './syntax.js';
import type { Value, Variable } from './variable.js';

type Call = Expression & { kind: 'call' };

const FOLDS = {
  sum: { start: 0, add: OPERATIONS['+'] },
  min: { start: Infinity, add: OPERATIONS.min },
  max: { start: -Infinity, add: OPERATIONS.max },
};

export const latestOf = (variables: readonly Variable[]): Variable => leastBy(variables, ({ at }) => -at);

function requireSeveral(variable: Variable, { name, at }: Call): void {
  if (variable.list) return;
  const other = name === 'min' || name === 'max' ? `, or of several numbers, as in ${name}(${variable.name},9)` : '';
  throw new NotationFault(`${variable.name} is one value, and ${name} is of a list or a repeated field${other}`, at);
}

function folded(look: Look, scope: Scope, start: Exact, add: (result: Exact) => Exact): () => Exact {
  let result = start;
  scope.extentOf(look.variable).push(() => {
    result = start;
  });
  look.variable.listeners.push(() => {
    const before = result;
    result = add(result);
    return () => {
      result = before;
    };
  });
  return () => (look.assumed as Exact | undefined) ?? result;
}

/** The sum, the least or the greatest of a term, over the values of the last field that it names. */
function foldOf(call: Call, kind: keyof typeof FOLDS, { scope }: Names): Formula {
  const find = (name: string, at: number): Variable => {
    const named = scope.allNamed(name);
    if (named.length > 1) throw new NotationFault(`several fields are named ${name}; give each its own name`, at);
    return named[0] ?? scope.find(name, at);
  };
  const term = numberOf(call.operands[0], { scope, find });
  if (term.variables.length === 0 || term.variables.every(({ at }) => at < 0))
    throw new NotationFault(`${kind} needs the name of a list, as in ${kind}(a)`, call.at);
  const variable = latestOf(term.variables);
  requireSeveral(variable, call);
  const other = term.variables.find(({ isList, list }) => isList && list !== variable.list);
  if (other)
    throw new NotationFault(`${other.name} is a list, so it must be the last field that ${kind} names`, call.at);
  const look: Look = { kind, variable, term };
  const { start, add } = FOLDS[kind];
  const span: Span = kind === 'sum' ? spanOf('*', term.span, [0, scope.mostValuesOf(variable)]) : term.span;
  const places = Math.max(term.places, variable.places);
  // Decimals are added in binary, so each sum is rounded back to their places.
  const tidy = (result: Exact): Exact => (places ? Number(Number(result).toFixed(places)) : result);
  const evaluate = folded(look, scope, start, (result) => tidy(add(result, term.evaluate())));
  return { evaluate, span, variables: [], looks: [look], places };
}

function fieldOf({ name, operands: [first], at }: Call, scope: Scope): Variable {
  if (first.kind === 'name') return scope.findList(first.name, first.at);
  throw new NotationFault(
    `${name} needs the name of a list or a word, as in ${name === 'len' ? 'len(a)' : 'count(a,0)'}`,
    at,
  );
}

function lengthOf(call: Call, names: Names): Formula {
  const { scope } = names;
  const named = fieldOf(call, scope);
  const [first] = call.operands;
  // Inside a sum, a name may be that of a field in closed brackets.
  const isWordHere = named.kind === 'word' && !named.isList;
  const variable = isWordHere && first.kind === 'name' ? names.find(first.name, first.at) : named;
  if (variable.statedSize && !isWordHere) return numberOf(variable.statedSize, namesOf(variable.scope));
  if (variable.size) return presentValueOf(variable.size);
  if (variable.list?.kind === 'grid')
    throw new NotationFault(`${variable.name} is a grid, so name its rows or its columns instead`, call.at);
  requireSeveral(variable, call);
  const look: Look = { kind: 'len', variable };
  const evaluate = folded(look, scope, 0, (result) => (result as number) + 1);
  return { evaluate, span: [0, scope.mostValuesOf(variable)], variables: [], looks: [look], places: 0 };
}

function countOf(call: Call, names: Names): Formula {
  const { scope } = names;
  const variable = itemsOf(fieldOf(call, scope));
  requireSeveral(variable, call);
  const operands = call.operands.slice(1).flatMap((operand) => {
    const values = valuesOf(operand, variable, names);
    for (const value of values) requirePossible(value, variable, operand.at);
    return values;
  });
  const look: Look = { kind: 'count', variable, operands };
  let tally = new Map<Value, number>();
  const add = (value: Value, amount: number): void => void tally.set(value, (tally.get(value) ?? 0) + amount);
  scope.extentOf(variable).push(() => {
    tally = new Map();
  });
  variable.listeners.push(() => {
    const { value } = variable;
    add(value, 1);
    return () => add(value, -1);
  });
  const total = (): number =>
    [...new Set(operands.map(({ evaluate }) => evaluate()))].reduce<number>(
      (sum, value) => sum + (tally.get(value) ?? 0),
      0,
    );
  return {
    evaluate: () => (look.assumed as Exact | undefined) ?? total(),
    span: [0, scope.mostValuesOf(variable)],
    variables: operands.flatMap(({ variables }) => variables),
    looks: [look, ...operands.flatMap(({ looks }) => looks)],
    places: 0,
  };
}

export function aggregateOf(call: Call, names: Names): Formula {
  const { name } = call;
  return name === 'len' ? lengthOf(call, names) : name === 'count' ? countOf(call, names) : foldOf(call, name, names);
}
