import type { Count, Edge, GraphOptions, Io } from './io.js';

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
  private readonly parent = new Map<number, number>();
  private firstApart = 1;

  root(vertex: number): number {
    let at = vertex;
    for (let above = this.parent.get(at); above !== undefined; above = this.parent.get(at)) {
      const higher = this.parent.get(above) ?? above;
      this.parent.set(at, higher);
      at = higher;
    }
    return at;
  }

  join(a: number, b: number): void {
    if (this.root(a) === this.root(b)) return;
    this.parent.set(this.root(a), this.root(b));
    this.joins++;
  }

  apartFrom(vertex: number): number {
    if (this.root(vertex) !== this.root(1)) return 1;
    while (this.root(this.firstApart) === this.root(1)) this.firstApart++;
    return this.firstApart;
  }
}

function hasCycle(vertices: number, edges: readonly Edge[]): boolean {
  const next: number[][] = Array.from({ length: vertices + 1 }, () => []);
  const waiting = new Int32Array(vertices + 1);
  for (const { from, to } of edges) {
    next[from].push(to);
    waiting[to]++;
  }
  const free = [...next.keys()].filter((vertex) => waiting[vertex] === 0);
  for (const vertex of free) for (const to of next[vertex]) if (--waiting[to] === 0) free.push(to);
  return free.length <= vertices;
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
  // Vertices count from 1 here, whatever the input calls them.
  const shift = first - 1;
  const vertex = (name: string, where: Condition, because: string, fallback?: () => number): number =>
    io.int(name, first, vertices + shift, {
      where: (value) => where(value - shift),
      because,
      fallback: fallback && (() => fallback() + shift),
    }) - shift;
  const components = new Components();
  const used = new Set<number>();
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
  io.require(!connected || count.value >= vertices - 1, `${count.value} edges cannot connect ${vertices} vertices`);

  const edges = io.repeat(count, (index): Edge => {
    const mustJoin = connected && count.value - index < vertices - components.joins;
    const apart = (a: number, b: number): boolean => components.root(a) !== components.root(b);
    const leadsOn = acyclic ? prefer((u) => rank(u) + (simple ? degree[u] : 0) < vertices - 1) : undefined;
    const from = vertex(
      'u',
      (u) => (leadsOn ? leadsOn(u) : !simple || degree[u] < vertices - 1),
      'that vertex has an edge to every other already',
    );
    const forward = acyclic ? prefer((v) => rank(v) > rank(from)) : undefined;
    const to = vertex(
      'v',
      (v) => (forward?.(v) ?? true) && (mustJoin ? apart(from, v) : !simple || (v !== from && !used.has(key(from, v)))),
      mustJoin ? 'then the graph cannot be connected' : 'that edge is a loop or a repeat',
      () => (mustJoin ? components.apartFrom(from) : unjoinedAfter(from)),
    );
    components.join(from, to);
    used.add(key(from, to));
    degree[from]++;
    if (!ordered && !forward) degree[to]++;
    return finishEdge(io, from + shift, to + shift, index, options);
  });
  if (acyclic) io.require(!hasCycle(vertices, edges), 'the graph has a cycle');
  return edges;
}
