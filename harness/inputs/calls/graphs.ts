// A repeat of two vertices is a graph, and as one it gets the shapes of graphs.

import type { GraphOptions } from '../../format/io.js';
import { printExpression, printNotation } from '../../format/notation/print.js';
import { combined, type Expression, type GraphItem, type Item, isPrinted } from '../../format/notation/syntax.js';
import { MOST_VALUES } from '../../format/style.js';
import { mapItems, wholeOf, withRule } from '../facts/rules.js';
import { allItems, namesIn } from '../facts/seen.js';
import type { Rule } from './rules.js';

type Field = Item & { kind: 'field' };

/** Two numbers with these names are a range or a point. */
const NO_ENDS = /^(l|lo|left|i|r|row)\d*$/i;

/** The vertices that a field may name: how many they are, and the first. */
function verticesOf({ domain, length }: Field): { count: Expression; first: 0 | 1 } | undefined {
  if (length || domain.kind !== 'numbers') return undefined;
  const { min, max } = domain;
  if (wholeOf(min) === 1n && max.kind === 'name') return { count: max, first: 1 };
  const isLast = max.kind === 'operation' && max.operator === '-' && wholeOf(max.right) === 1n;
  return wholeOf(min) === 0n && isLast && max.left.kind === 'name' ? { count: max.left, first: 0 } : undefined;
}

function graphOf(item: Item): (GraphItem & { ends: readonly string[] }) | undefined {
  if (item.kind !== 'repeat' || item.isInline || 'min' in item.length) return undefined;
  const printed = item.body.filter(isPrinted);
  if (printed.length < 2 || !printed.every((each): each is Field => each.kind === 'field' && !each.rows))
    return undefined;
  const [u, v, ...fields] = printed;
  const [from, to] = [verticesOf(u), verticesOf(v)];
  if (!from || !to || from.first !== to.first || printExpression(from.count) !== printExpression(to.count))
    return undefined;
  const ends = [u.name, v.name];
  if (NO_ENDS.test(u.name) || namesIn(printNotation(fields)).some((name) => [...ends, 'i'].includes(name)))
    return undefined;
  const options = { simple: false, first: from.first === 1 ? undefined : from.first };
  const graph = { kind: 'graph', vertices: from.count, edges: item.length, options, ends } as const;
  const [weight] = fields;
  if (!weight || weight.length || weight.domain.kind !== 'numbers') return { ...graph, fields };
  return { ...graph, weight: weight.domain, weightName: weight.name, fields: fields.slice(1) };
}

/** Each vertex takes memory, so pairs of numbers up to 10^9 stay pairs. A condition may lower a field's own bound. */
function hasFewVertices({ vertices }: GraphItem, items: readonly Item[], conditions: readonly string[]): boolean {
  const name = printExpression(vertices);
  const field = allItems(items).find((item): item is Field => item.kind === 'field' && item.name === name);
  const own = field?.domain.kind === 'numbers' ? wholeOf(field.domain.max) : undefined;
  const required = conditions.flatMap((condition) => {
    const [term, most] = condition.split('<=');
    return term === name || term === `sum(${name})` ? [Number(most)] : [];
  });
  return own === undefined || [own, ...required].some((most) => most <= MOST_VALUES);
}

/**
 * The first repeat that may be a graph becomes one, with any edges. Later ones are likelier to be queries. `ends` are
 * the names that u and v had.
 */
export function withGraph(
  items: readonly Item[],
  conditions: readonly string[],
): { items: Item[]; ends: readonly string[] } | undefined {
  const repeat = allItems(items).find(graphOf);
  const graph = repeat && graphOf(repeat);
  if (!graph || !hasFewVertices(graph, items, conditions)) return undefined;
  const isIt = ({ kind, at }: Item): boolean => kind === 'repeat' && at === repeat.at;
  return { items: mapItems(items, (item) => (isIt(item) ? { ...graph, at: item.at } : item)), ends: graph.ends };
}

const changingGraph = (name: string, change: (graph: GraphItem) => Partial<GraphItem>): Rule => ({
  name,
  addTo: (items) => mapItems(items, (item) => (item.kind === 'graph' ? { ...item, ...change(item) } : item)),
});

const withOptions = (added: GraphOptions): Rule =>
  changingGraph(JSON.stringify(added), ({ edges, options }) => (edges ? { options: { ...options, ...added } } : {}));

const withoutLoopRule = (items: readonly Item[]): Item[] =>
  items
    .filter((item) => !/^(u!=v|v!=u)$/.test(printNotation([item])))
    .map((item) => (item.kind === 'repeat' ? { ...item, body: withoutLoopRule(item.body) } : item));

const withTreeEdges = changingGraph('tree', ({ options: { first } }) => ({ edges: undefined, options: { first } }));
const asTree: Rule = { name: 'tree', addTo: (items) => withoutLoopRule(withTreeEdges.addTo(items)) };

/** What a graph may keep to, the weaker rules first. */
export function graphRules(items: readonly Item[]): Rule[] {
  const graph = allItems(items).find((item) => item.kind === 'graph');
  if (!graph?.edges) return [];
  const condition = (rule: string): Rule => ({ name: rule, addTo: (tree) => withRule(tree, rule) });
  const rootedTree = (rule: string): Rule => ({ name: rule, addTo: (tree) => withRule(asTree.addTo(tree), rule) });
  const first = graph.options.first ?? 1;
  const roots = ['u,v', 'v,u', `u,v,${first}`, `v,u,${first}`].map((operands) => rootedTree(`rooted(${operands})`));
  // A condition on the ends makes each edge slower to draw, and a simple graph has no loop anyway.
  const simple = (options: GraphOptions): Rule => ({
    name: JSON.stringify(options),
    addTo: (tree) => withoutLoopRule(withOptions({ ...options, simple: true }).addTo(tree)),
  });
  const mayBeTree = printExpression(graph.edges) === printExpression(combined(graph.vertices, '-', 1));
  return [
    ...(mayBeTree ? [asTree, ...roots] : []),
    ...['u!=v', 'u<=v', 'u<v', 'u>v'].map(condition),
    simple({ directed: true }),
    simple({ directed: false }),
    withOptions({ connected: true }),
    withOptions({ directed: true, acyclic: true }),
    simple({ directed: true, acyclic: true }),
  ];
}
