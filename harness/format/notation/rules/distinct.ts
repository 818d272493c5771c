// Items or tuples that differ, and items in order.

import type { Order } from '../syntax.js';
import type { Value, Variable } from '../variable.js';
import type { Call, Rule } from './call.js';

const TAKEN = 'that is taken already';

/** A word that is not repeated has only its letters to compare. */
function subjectOf(call: Call, operand: number): Variable {
  const variable = call.subject(operand);
  const subject = variable.list ? variable : (variable.letters ?? variable);
  if (!subject.list && call.operands.length > 1)
    call.fail('for single values, write a!=b. Tuples are the fields of a repeat', operand);
  if (!subject.list) call.fail(`${call.text.split('(')[0]} is for a list, or for a field that is repeated`, operand);
  return subject;
}

/** Whether the field's own asking can keep the rule, which is quickest. */
const isOwnList = (variable: Variable, { scope }: Call): boolean =>
  variable.kind === 'number' &&
  !variable.options &&
  scope.listOf(variable) !== undefined &&
  !['tree', 'graph'].includes(variable.list?.kind ?? '');

/** With `isUnordered`, a pair also takes the pair with its values swapped. */
export function keepTuplesApart(call: Call, fields: readonly Variable[], isUnordered = false): void {
  const variables = fields.toSorted((a, b) => a.at - b.at);
  const last = variables.length - 1;
  if (new Set(variables).size <= last || variables.some(({ list }) => list !== variables[0].list))
    call.fail('the fields of a tuple must differ, and stand in one repeat');
  /** For each field and the values of the fields before it: its values that are taken, or that lead to nothing new. */
  let spent = variables.map(() => new Map<Value, Set<Value>>());
  const keyOf = (values: readonly Value[], level: number): Value =>
    level === 1 ? values[0] : values.slice(0, level).join('\n');
  const presentValues = (): Value[] => variables.map(({ value }) => value);
  const spentAt = (level: number): Set<Value> | undefined =>
    spent[level].get(level === 0 ? '' : level === 1 ? variables[0].value : keyOf(presentValues(), level));
  call.scope.extentOf(variables[last]).push(() => {
    spent = variables.map(() => new Map());
  });
  const { restrictions, listeners } = variables[last];
  const spend = (values: readonly Value[], added: [Set<Value>, Value][]): void => {
    for (let level = last; level >= 0; level--) {
      const key = keyOf(values, level);
      const set = spent[level].get(key) ?? new Set();
      spent[level].set(key, set);
      if (!set.has(values[level])) added.push([set.add(values[level]), values[level]]);
      if (
        set.size <
        variables[level].room - variables[level].restrictions.filter(({ refusesOne }) => refusesOne).length
      )
        return;
    }
  };
  listeners.push(() => {
    const values = presentValues();
    const added: [Set<Value>, Value][] = [];
    spend(values, added);
    if (isUnordered) spend(values.toReversed(), added);
    return () => {
      for (const [set, value] of added) set.delete(value);
    };
  });
  restrictions.push({
    remembers: true,
    holds: () => !spentAt(last)?.has(variables[last].value),
    text: last === 0 ? TAKEN : `${call.text} must hold`,
  });
  for (const [level, variable] of variables.entries()) {
    if (variable.places > 0) continue;
    variable.avoid ??= () => spentAt(level) as Set<number> | undefined;
    // Only a restriction makes the field ask with a rule, which is what carries the values to avoid.
    if (level < last && variable.kind === 'number' && !variable.isWide && !variable.options)
      variable.restrictions.push({ holds: () => true, text: TAKEN });
  }
  call.scope.mayDeadEnd();
  if (variables[last].list?.kind === 'repeat') variables[last].list.retries = true;
}

export const distinct: Rule = {
  example: 'distinct(a) or distinct(x,y)',
  operands: [1, Infinity],
  postfix: 'alone',
  isOnWords: true,
  compile(call) {
    const variables = call.operands.map((_, operand) => subjectOf(call, operand));
    const [first] = variables;
    const isOwn = variables.length === 1 && isOwnList(first, call);
    if (variables.length === 1 && call.scope.listOf(first)) first.isDistinct = true;
    if (!isOwn || (first.isWide && !first.order)) keepTuplesApart(call, variables);
  },
};

export const unordered: Rule = {
  example: 'unordered(u,v)',
  operands: [2, 2],
  compile: (call) => keepTuplesApart(call, [subjectOf(call, 0), subjectOf(call, 1)], true),
};

export const ordered = (order: Order): Rule => ({
  example: `${order}(a)`,
  operands: [1, 1],
  postfix: 'alone',
  isOnWords: true,
  compile(call) {
    const variable = subjectOf(call, 0);
    const list = call.scope.listOf(variable);
    if (!list) return call.fail(`write this in the brackets that hold ${variable.name}`, 0);
    if (list.kind === 'grid')
      call.fail(`for rows that are each ${order}, write r*(${variable.name}[c]:… ${order}). ${order} is for a list`, 0);
    if (variable.order && variable.order !== order) call.fail('a list is sorted or descending, and not both');
    variable.order = order;
    if (isOwnList(variable, call)) return;
    // A sheet is sorted once all its mends are made.
    list.mend({ stage: 'total', variables: [variable], run() {} });
    call.check(Object.assign(variable, { list }), (items) => {
      const place = items.findIndex(
        (value, at) => at > 0 && (order === 'sorted' ? value < items[at - 1] : value > items[at - 1]),
      );
      return place < 0 ? undefined : `${variable.name}[${place + 1}] is out of order`;
    });
  },
});
