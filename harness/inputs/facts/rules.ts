// Adds a rule to a notation's tree.

import { parseNotation } from '../../format/notation/parse.js';
import { printNotation } from '../../format/notation/print.js';
import {
  type Bounds,
  type Expression,
  type FieldItem,
  type Item,
  isPrinted,
  NotationFault,
} from '../../format/notation/syntax.js';
import type { Bound } from './fact.js';
import { allItems, namesIn } from './seen.js';

const CONSTANT_BOUND = /^(len\()?([\p{L}_][\p{L}\p{N}_]*)\)?([<>])=(-?\d+)$/u;
const AGGREGATE = /\b(?:sum|min|max|count)\(([^,()]+)[,)]/gu;

function withBodies(item: Item, change: (body: readonly Item[]) => Item[]): Item {
  if (item.kind === 'repeat') return { ...item, body: change(item.body) };
  return item.kind === 'choice'
    ? { ...item, kinds: item.kinds.map((kind) => ({ ...kind, body: change(kind.body) })) }
    : item;
}

export const mapItems = (items: readonly Item[], change: (item: Item) => Item): Item[] =>
  items.map((item) => change(withBodies(item, (body) => mapItems(body, change))));

const withField = (items: readonly Item[], name: string, change: (field: FieldItem) => Partial<FieldItem>): Item[] =>
  mapItems(items, (item) => (item.kind === 'field' && item.name === name ? { ...item, ...change(item) } : item));

const fieldsNamed = (items: readonly Item[], name: string): FieldItem[] =>
  allItems(items).flatMap((item) => (item.kind === 'field' && item.name === name ? [item] : []));

/** The bounds of a number, or of the length of a word or a list that does not state it. */
export function boundsOf({ domain, length }: FieldItem, isLength: boolean): Bounds | undefined {
  if (isLength) return length && 'min' in length ? length : undefined;
  return domain.kind === 'numbers' ? domain : undefined;
}

/** The value of a bound that is a whole number. The parser gives a negative one as a subtraction from 0. */
export function wholeOf(bound: Expression | undefined): bigint | undefined {
  if (bound?.kind === 'number') return bound.places ? undefined : BigInt(bound.value);
  const negated =
    bound?.kind === 'operation' && bound.operator === '-' && wholeOf(bound.left) === 0n
      ? wholeOf(bound.right)
      : undefined;
  return negated === undefined ? undefined : -negated;
}

function expressionOf(text: string): Expression {
  const [{ domain }] = fieldsNamed(parseNotation(`x:${text}..${text}`), 'x');
  return (domain as Bounds).min;
}

export function withBound(items: readonly Item[], { name, side, text }: Bound, isLength = false): Item[] {
  const change = { [side]: expressionOf(text) };
  return withField(items, name, ({ domain, length }) =>
    isLength ? { length: { ...(length as Bounds), ...change } } : { domain: { ...domain, ...change } },
  );
}

/** A comparison with a number takes the place of a bound that is one. */
function asBound(items: readonly Item[], rule: string): Item[] | undefined {
  const [, length, name, sign, text] = CONSTANT_BOUND.exec(rule) ?? [];
  const [field, ...others] = fieldsNamed(items, name);
  const side = sign === '<' ? 'max' : 'min';
  const old = wholeOf(field && boundsOf(field, !!length)?.[side]);
  if (others.length > 0 || old === undefined) return undefined;
  const isTighter = side === 'max' ? BigInt(text) < old : BigInt(text) > old;
  return isTighter ? withBound(items, { name, side, text }, !!length) : [...items];
}

/** The rule goes after the last field that it names, and after the whole repeat if it adds that field up. */
function inserted(items: readonly Item[], rule: readonly Item[], names: string[], totals: string[]): Item[] {
  const holds = (item: Item, wanted: string[]): boolean =>
    wanted.some(
      (name) =>
        fieldsNamed([item], name).length > 0 ||
        (name === 'kind' && allItems([item]).some(({ kind }) => kind === 'choice')),
    );
  const named = items.findLastIndex((item) => holds(item, names));
  const at = named < 0 ? items.findIndex((item) => allItems([item]).some(({ kind }) => kind === 'graph')) : named;
  const last = items.at(at) as Item;
  const isTotal =
    last.kind === 'repeat' && last.body.some((each) => each.kind === 'field' && !each.length && holds(each, totals));
  if ((last.kind !== 'repeat' && (last.kind !== 'choice' || names.includes('kind'))) || isTotal)
    return items.toSpliced(at < 0 ? items.length : at + 1, 0, ...rule);
  const isInside = (body: readonly Item[]): boolean => named < 0 || body.some((item) => holds(item, names));
  return items.with(
    at,
    withBodies(last, (body) => (isInside(body) ? inserted(body, rule, names, totals) : [...body])),
  );
}

/**
 * A rule is a condition, a field with the values that it may take instead, or a graph with further options. Throws
 * `NotationFault` if it does not parse.
 */
export function withRule(items: readonly Item[], rule: string): Item[] {
  const bounded = asBound(items, rule);
  if (bounded) return bounded;
  const parsed = parseNotation(rule);
  if (parsed.length > 1 && parsed[0].kind === 'field')
    return parsed.reduce((tree, part) => withRule(tree, printNotation([part])), [...items]);
  const [first] = parsed;
  if (parsed.length === 1 && first.kind === 'field' && fieldsNamed(items, first.name).length > 0)
    return withField(items, first.name, ({ domain, length }) => ({
      length: first.length ?? (first.domain.kind === 'pattern' ? undefined : length),
      domain: domain.kind === first.domain.kind ? Object.assign({}, domain, first.domain) : first.domain,
    }));
  if (parsed.length === 1 && first.kind === 'graph') {
    const graph = allItems(items).find((item) => item.kind === 'graph' && item.edges);
    return mapItems(items, (item) =>
      item.kind === 'graph' && item.at === graph?.at
        ? { ...item, options: { ...item.options, ...first.options } }
        : item,
    );
  }
  const stray = parsed.find(isPrinted);
  if (stray) {
    const names = allItems(items).flatMap((item) => (item.kind === 'field' ? [item.name] : []));
    throw new NotationFault(
      `a rule adds nothing to the input, and this is none of its fields: ${names.join(', ')}`,
      stray.at,
    );
  }
  const totals = [...rule.matchAll(AGGREGATE)].map(([, name]) => name);
  return inserted(items, parsed, namesIn(rule), totals);
}
