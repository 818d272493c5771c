// Conditions on the ends of edges, rooted trees and lists of parents.

import { Components } from '../../graph.js';
import { between } from '../../random.js';
import type { Sheet } from '../sheet.js';
import type { Rule } from './call.js';

/** How far an end is moved in search of an edge that the conditions allow. */
const FARTHEST_MOVE = 20;

/** The vertices of a tree outward from its root, and the parent of each. */
function outward(
  from: readonly number[],
  to: readonly number[],
  root: number,
): { order: number[]; parent: Int32Array } {
  const next: number[][] = Array.from({ length: from.length + 2 }, () => []);
  for (const [edge, u] of from.entries()) {
    next[u].push(to[edge]);
    next[to[edge]].push(u);
  }
  const [order, parent] = [[root], new Int32Array(next.length).fill(-1)];
  for (const vertex of order)
    for (const other of next[vertex] ?? [])
      if (other !== parent[vertex]) {
        parent[other] = vertex;
        order.push(other);
      }
  return { order, parent };
}

/** Turns or moves each edge that a condition refuses. The graph's own rules are kept when it is written. */
export function mendEnds(us: Sheet, vs: Sheet): void {
  const [from, to] = [us.cells, vs.cells] as number[][];
  const [u, v] = [us.variable, vs.variable];
  const { list } = u;
  const allows = (edge: number, a: number, b: number): boolean => {
    if (list) list.place = edge + 1;
    return u.states(a) && v.states(b) && u.admits(a) && v.admits(b);
  };
  for (const [edge, a] of from.entries()) {
    const b = to[edge];
    for (let step = 0; step <= 2 * FARTHEST_MOVE; step++) {
      const end = b + (step % 2 ? (step + 1) / 2 : -step / 2);
      if (allows(edge, a, end)) to[edge] = end;
      else if (allows(edge, end, a)) [from[edge], to[edge]] = [end, a];
      else continue;
      break;
    }
  }
}

export const rooted: Rule = {
  example: 'tree(n) rooted(u,v,1)',
  operands: [2, 3],
  compile(call) {
    const [parents, children] = [call.list(0), call.list(1)];
    const isEnds = [parents.name, children.name].sort().join() === 'u,v' && parents.list === children.list;
    if (!isEnds || parents.list.kind !== 'tree')
      call.fail('rooted is for the ends u and v of a tree, the parent first');
    const given = call.operands.length > 2 ? call.number(2, parents).evaluate : undefined;
    const faultOf = (): string | undefined => {
      const seen = new Set(given ? [given()] : []);
      const child = children.items.find((vertex) => seen.size === seen.add(vertex as number).size);
      return child === undefined ? undefined : `${child} has ${child === given?.() ? 'a parent' : 'two parents'}`;
    };
    parents.list.mend({
      stage: 'shape',
      variables: [parents, children],
      run({ cells: above, random }, { cells: below }) {
        const [from, to] = [above, below] as number[][];
        const [first, last] = parents.bounds as [number, number];
        const [u, v] = parents.name === 'u' ? [parents, children] : [children, parents];
        const isAllowed = (_: number, edge: number): boolean => u.admits(u.items[edge]) && v.admits(v.items[edge]);
        if (!faultOf() && from.every(isAllowed)) return;
        const root = Number(given?.() ?? (random() < 0.5 ? first : between(random, first, last)));
        const { order, parent } = outward(from, to, root);
        for (const [edge, vertex] of from.entries())
          if (parent[vertex] === to[edge]) [from[edge], to[edge]] = [to[edge], vertex];
        if (from.every(isAllowed)) return;
        // Turning an edge would spoil the tree, so a condition such as u<v is met by numbering from the root outward.
        const numbers = new Map(order.map((vertex, rank) => [vertex, first + rank]));
        for (const ends of [from, to])
          for (const [edge, vertex] of ends.entries()) ends[edge] = numbers.get(vertex) ?? vertex;
      },
    });
    call.check(children, faultOf);
  },
};

export const parents: Rule = {
  example: 'p[n]:-1..n-1 parents(p,-1) or p[n]:0..n parents(p,0)',
  operands: [2, 2],
  postfix: 'with a value',
  compile(call) {
    const variable = call.list();
    if (variable.kind !== 'number' || variable.options || variable.isWide)
      call.fail('parents is for a list of numbers');
    const [mark] = call.values(variable, 1);
    call.allow(variable, [mark]);
    // The field's upper bound is the last vertex, which tells whether vertices count from 0 or from 1.
    const firstVertex = (): number => Number(variable.bounds[1] >= variable.items.length || mark === 0);
    const placeOf = (vertex: unknown): number => (vertex === mark ? -1 : (vertex as number) - firstVertex());
    variable.list.mend({
      stage: 'shape',
      variables: [variable],
      run(sheet) {
        const { cells } = sheet;
        const trees = new Components();
        const loose: number[] = [];
        for (const [place, value] of cells.entries()) {
          const parent = placeOf(value);
          if (parent < 0 || parent >= cells.length || trees.root(parent) === trees.root(place)) loose.push(place);
          else trees.join(place, parent);
        }
        // Each loose vertex is the top of a tree of its own. One is the root, and each other hangs from an earlier tree.
        const root = loose.find((place) => cells[place] === mark) ?? loose.find((place) => sheet.allows(place, mark));
        if (root === undefined) return;
        cells[root] = mark;
        const isChain = sheet.random() > 0.5;
        let above = root;
        for (const place of loose) {
          if (place === root) continue;
          cells[place] = above + firstVertex();
          if (isChain) above = place;
        }
      },
    });
    call.check(variable, (items) => {
      const roots = items.filter((value) => value === mark).length;
      if (roots !== 1) return `${variable.name} has ${roots} roots`;
      const trees = new Components();
      for (const [place, value] of items.entries()) {
        const parent = placeOf(value);
        if (value === mark) continue;
        if (parent < 0 || parent >= items.length) return `${value} is no vertex`;
        if (trees.root(parent) === trees.root(place)) return `${place + firstVertex()} is its own ancestor`;
        trees.join(place, parent);
      }
      return undefined;
    });
  },
};
