// A grid may be written as g[r][c] or as r*(g[c]). This says which of the two each is compiled as.

import type { Field } from './fields.js';
import { RULES } from './rules/index.js';
import type { Scope } from './scope.js';
import type { Item, RepeatItem } from './syntax.js';
import { isPrinted, mentions, NotationFault } from './syntax.js';

/** Whether its rows have one stated width, and their number is stated or runs to the end of the input. */
function isRectangle({ rows, length, domain }: Field, scope: Scope, following: readonly Item[]): boolean {
  if (!rows || !length || 'min' in length || (mentions(length, 'i') && !scope.has('i'))) return false;
  if (domain.kind === 'letters' && domain.alphabets.length > 1) return false;
  // Only a row can be in order.
  if (domain.kind === 'numbers' && domain.order) return false;
  return (
    !('min' in rows) || (scope.isOutermost && following.every((item) => !isPrinted(item) || item.kind === 'line end'))
  );
}

/** The repeat of rows that a field with two lengths stands for, unless it is a grid. */
export function asRepeat(field: Field, scope: Scope, following: readonly Item[]): (RepeatItem & Item) | undefined {
  const { name, rows, domain, at } = field;
  if (!rows || isRectangle(field, scope, following)) return undefined;
  if (domain.kind === 'numbers' && ((domain.distinct && !domain.order) || domain.once))
    throw new NotationFault(
      `the rows of ${name} are no grid. Write r*(${name}[c]:… distinct) for a rule on each row, or distinct(${name}) after them for all`,
      at,
    );
  return { kind: 'repeat', length: rows, body: [{ ...field, rows: undefined }], isInline: false, at };
}

const partsOfItem = (item: Item): Item[] => [
  item,
  ...(item.kind === 'repeat'
    ? item.body
    : item.kind === 'choice'
      ? item.kinds.flatMap(({ body }) => body)
      : []
  ).flatMap(partsOfItem),
];

/** The grid that a repeat of rows stands for, and then the rules on it that stood in the brackets. */
export function gridOf(
  { length, body, isInline }: RepeatItem,
  scope: Scope,
  following: readonly Item[],
): Item[] | undefined {
  const [row, ...rules] = body;
  if (isInline || row.kind !== 'field' || row.rows || row.name === '') return undefined;
  const grid = { ...row, rows: length };
  const hasRowRules = row.domain.kind === 'numbers' && (row.domain.distinct || row.domain.order);
  const isOnGrid = (item: Item): boolean => item.kind === 'rule' && RULES[item.name].isOnGrids === true;
  const takesRowsAsWords = (item: Item): boolean =>
    item.kind === 'rule' &&
    RULES[item.name].isOnWords === true &&
    item.operands.some((operand) => mentions(operand, row.name));
  const isWords = row.domain.kind === 'letters' && following.flatMap(partsOfItem).some(takesRowsAsWords);
  return !hasRowRules && !isWords && rules.every(isOnGrid) && isRectangle(grid, scope, following)
    ? [grid, ...rules]
    : undefined;
}
