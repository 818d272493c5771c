// The edges of a tree or a graph. To conditions and rules, u, v and the fields after them are lists.

import type { EdgeOptions } from '../graph.js';
import type { Source } from '../source.js';
import type { Comparator } from './arithmetic.js';
import { compileCondition } from './conditions.js';
import type { Field } from './fields.js';
import { compileField } from './fields.js';
import { boundOf } from './formula.js';
import { statedLength } from './lengths.js';
import { Loop } from './loop.js';
import type { Ask } from './numbers.js';
import { compileNumber } from './numbers.js';
import { mendEnds } from './rules/trees.js';
import { Scope } from './scope.js';
import type { Expression, GraphItem, Item } from './syntax.js';
import { combined, NotationFault } from './syntax.js';
import { Variable } from './variable.js';

function compileEdgeCount({ vertices, edges, options }: GraphItem, scope: Scope): ((io: Source) => void)[] {
  const pairs = combined(vertices, '*', combined(vertices, '-', 1));
  const limits: [Comparator, Expression | false | undefined, string][] = [
    [
      '<=',
      options.simple !== false && (options.directed && !options.acyclic ? pairs : combined(pairs, '/', 2)),
      'the most edges of a simple graph',
    ],
    ['>=', options.connected && combined(vertices, '-', 1), 'the fewest edges of a connected graph'],
  ];
  return limits.flatMap(([comparator, right, words]) => {
    if (edges?.kind !== 'name' || !right) return [];
    const text = `${edges.name} ${comparator} ${words}`;
    return [compileCondition({ kind: 'condition', isSum: false, left: edges, comparator, right, text }, scope)];
  });
}

/** Returns a function that asks for all the edges, and puts each of their fields as a list in the slot of its name. */
export function compileGraph(item: GraphItem & Item, scope: Scope): (io: Source) => void {
  const { vertices, edges, options, weight, weightName = 'w', fields = [], at } = item;
  const { simple, connected, directed, acyclic, first = 1 } = options;
  const [order, size] = [statedLength(vertices, scope), edges && statedLength(edges, scope)];
  const weights = weight && [boundOf(weight.min, scope), boundOf(weight.max, scope)];
  const checks = compileEdgeCount(item, scope);
  const loop = new Loop(scope, (size ?? order).span[1], edges ? 'graph' : 'tree');
  const inner = new Scope(scope, loop);
  loop.statedLength = edges ?? combined(vertices, '-', 1);

  const names: string[] = [];
  const declare = (name: string, variable: Variable, alias = name): void => {
    const free = scope.freeName(name);
    names.push(free);
    scope.reserve(free);
    variable.list = loop;
    variable.isList = true;
    for (const each of new Set([name, alias, free])) scope.declare(each, variable, { yields: true });
  };
  const [u, v] = ['u', 'v'].map(
    (name, place) => new Variable(name, [first, order.span[1] + first - 1], at + place / 2, scope),
  );
  declare('u', u);
  declare('v', v);
  const asks: Ask[] = [];
  if (weight) {
    const [variable, ask] = compileNumber('w', weight.min.at, { kind: 'numbers', ...weight }, inner, scope);
    declare('w', variable, weightName);
    asks.push(ask);
  }
  for (const field of fields) {
    if (field.rows) throw new NotationFault('an edge is one line, and cannot hold a grid', field.at);
    asks.push(compileField(field as Field, inner));
    const variable = inner.find(field.name, field.at);
    names.push(field.name);
    scope.reserve(field.name);
    if (field.length) continue;
    variable.isList = true;
    scope.declare(field.name, variable, { yields: true });
  }
  const isPlainWeight = weights?.every(
    ({ span, places, variables }) =>
      places === 0 && span.every(Number.isSafeInteger) && variables.every(({ list, at }) => list !== loop && at >= 0),
  );

  const slots = names.map((name) => scope.slotOf(name));
  const takeEnd = (io: Source, end: Variable, vertex: number): void =>
    loop.isSketch ? end.take(vertex) : end.settle(io, vertex);
  let isPrepared = false;
  return (io) => {
    // Conditions on the ends stand after the graph, so only now is it known whether there are any.
    if (!isPrepared && (loop.isMended || u.restrictions.length + v.restrictions.length > 0))
      loop.mend({ stage: 'total', variables: [u, v], run: mendEnds });
    isPrepared = true;
    for (const check of checks) check(io);
    const count = order.ask(io);
    const edgeCount = size?.ask(io);
    u.bounds = v.bounds = [first, count.value + first - 1];
    let columns: unknown[][] = [];
    const rest = (from: number, to: number): void => {
      loop.step();
      takeEnd(io, u, from);
      takeEnd(io, v, to);
      columns[0].push(from);
      columns[1].push(to);
      for (let place = 0; place < asks.length; place++) columns[place + 2].push(asks[place](io));
    };
    const bounds = isPlainWeight ? weights?.map(({ evaluate }) => Number(evaluate())) : undefined;
    const all: EdgeOptions = {
      simple,
      connected,
      directed,
      acyclic,
      first,
      rest,
      weight: bounds && [bounds[0], bounds[1]],
    };
    loop.around(io, edgeCount?.value ?? count.value - 1, () => {
      columns = names.map(() => []);
      return edgeCount ? io.graph(count, edgeCount, all) : io.tree(count, all);
    });
    for (let place = 0; place < slots.length; place++) slots[place].value = columns[place];
  };
}
