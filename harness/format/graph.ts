import { NumberSet } from '../base/number-set.js';
import type { Count, Edge, GraphOptions, IntRule, Io } from './io.js';

/** Tables hold a number for each vertex. */
const MOST_VERTICES = 2e9;

type Condition = (vertex: number) => boolean;

export interface EdgeOptions extends GraphOptions {
  /** Asks for what follows the ends on an edge's line, in place of the weight. */
  rest?(from: number, to: number, index: number): void;
}

/** Asks for the rest of an edge's line. */
export function finishEdge(io: Io, from: number, to: number, index: number, { weight, rest }: EdgeOptions): Edge {
  rest?.(from, to, index);
  const edge = { from, to, weight: weight && !rest ? io.int('w', weight[0], weight[1]) : 1 };
  io.endLine();
  return edge;
}

/** Union-find. A vertex with no parent is a root, so a new one costs nothing however many vertices there are. */
export class Components {
  /** How many times two components have become one. */
  joins = 0;
  private readonly parent: (number | undefined)[];
  private firstApart = 1;

  /** It is quicker if it is told how many vertices there are. */
  constructor(vertices = 0) {
    this.parent = new Array(vertices + 1);
  }

  root(vertex: number): number {
    const { parent } = this;
    let at = vertex;
    for (let above = parent[at]; above !== undefined; above = parent[at]) {
      const higher: number = parent[above] ?? above;
      parent[at] = higher;
      at = higher;
    }
    return at;
  }

  join(a: number, b: number): void {
    const rootA = this.root(a);
    const rootB = this.root(b);
    if (rootA === rootB) return;
    this.parent[rootA] = rootB;
    this.joins++;
  }

  apartFrom(vertex: number): number {
    if (this.root(vertex) !== this.root(1)) return 1;
    while (this.root(this.firstApart) === this.root(1)) this.firstApart++;
    return this.firstApart;
  }
}

function hasCycle(vertices: number, edges: readonly Edge[], shift: number): boolean {
  // Each vertex's edges are a chain: its latest edge, and from each edge the one before. Edges count from 1.
  const latest = new Int32Array(vertices + 1);
  const before = new Int32Array(edges.length + 1);
  const waiting = new Int32Array(vertices + 1);
  edges.forEach(({ from, to }, at) => {
    before[at + 1] = latest[from - shift];
    latest[from - shift] = at + 1;
    waiting[to - shift]++;
  });
  const free: number[] = [];
  for (let vertex = 1; vertex <= vertices; vertex++) if (waiting[vertex] === 0) free.push(vertex);
  for (const vertex of free)
    for (let edge = latest[vertex]; edge > 0; edge = before[edge]) {
      const to = edges[edge - 1].to - shift;
      if (--waiting[to] === 0) free.push(to);
    }
  return free.length < vertices;
}

/** Asks for the edges of a graph so that every choice can still be completed to a legal graph. */
export function graphEdges(
  io: Io,
  vertices: number,
  count: Count,
  options: EdgeOptions,
  prefer: (condition: Condition) => Condition | undefined,
): Edge[] {
  const { simple = true, connected = false, acyclic = false, directed = false, first = 1 } = options;
  io.require(vertices <= MOST_VERTICES, `a graph can have at most ${MOST_VERTICES} vertices`);
  // Vertices count from 1 here, whatever the input calls them.
  const shift = first - 1;
  if (connected && count.value < vertices - 1)
    io.require(false, `${count.value} edges cannot connect ${vertices} vertices`);
  const components = new Components(connected ? vertices : 0);
  const used = new NumberSet();
  const degree = new Int32Array(vertices + 1);
  // Two vertices of an acyclic graph are joined one way at most, as in an undirected one.
  const ordered = directed && !acyclic;
  const key = (a: number, b: number): number => (ordered || a < b ? a * (vertices + 1) + b : b * (vertices + 1) + a);
  // Drawn acyclic graphs follow one order of the vertices, which is not that of their numbers.
  const rank = (vertex: number): number => (vertex + count.value) % vertices;
  const passed = new Int32Array(vertices + 1);
  // The next vertex round from `u` that has no edge with it. Each search starts where the last one ended.
  const unjoinedAfter = (u: number): number => {
    const next = (): number => 1 + ((u + passed[u]) % vertices);
    while (passed[u] < vertices && used.has(key(u, next()))) passed[u]++;
    return next();
  };

  // The edge that is being asked for: its first end, and whether it must join two components. Once one must, all must.
  let from = 0;
  let mustJoin = false;
  const leadsOn = acyclic ? prefer((u) => rank(u) + (simple ? degree[u] : 0) < vertices - 1) : undefined;
  const forward = acyclic ? prefer((v) => rank(v) > rank(from)) : undefined;
  const firstEnd: IntRule = {
    where: (u) => (leadsOn ? leadsOn(u - shift) : !simple || degree[u - shift] < vertices - 1),
    because: 'that vertex has an edge to every other already',
  };
  const isSecondEnd = (v: number): boolean =>
    (forward?.(v) ?? true) &&
    (mustJoin ? components.root(from) !== components.root(v) : !simple || (v !== from && !used.has(key(from, v))));
  const secondEnd: IntRule = {
    where: (v) => isSecondEnd(v - shift),
    because: 'that edge is a loop or a repeat',
    fallback: () => (mustJoin ? components.apartFrom(from) : unjoinedAfter(from)) + shift,
  };
  const edges = io.repeat(count, (index): Edge => {
    mustJoin = connected && count.value - index < vertices - components.joins;
    if (mustJoin) secondEnd.because = 'then the graph cannot be connected';
    from = io.int('u', first, vertices + shift, firstEnd) - shift;
    const to = io.int('v', first, vertices + shift, secondEnd) - shift;
    if (connected) components.join(from, to);
    if (!mustJoin && (simple || forward)) used.add(key(from, to));
    degree[from]++;
    if (!ordered && !forward) degree[to]++;
    return finishEdge(io, from + shift, to + shift, index, options);
  });
  if (acyclic) io.require(!hasCycle(vertices, edges, shift), 'the graph has a cycle');
  return edges;
}
