// Lines of two vertices each that no format calls a graph: the edges of a multigraph, unions, queries.

import type { EndPair } from './outline.js';
import type { Stream } from './random.js';
import { GRAPH_SHAPES, type GraphShape, type ShapedEdges, shapedEdges } from './shapes.js';

/** Shapes between a left and a right side, on which each search for an augmenting path goes a long way. */
const MATCHINGS = {
  // Each left vertex tries its neighbour's partner first, and the last ones find no partner at all.
  *'a long alternating path'(vertices, count) {
    const chain = Math.max(1, Math.floor(Math.min(vertices / 2, count / 3)));
    for (let at = 1; at <= chain; at++) yield* at > 1 ? [at, at - 1, at, at] : [at, at];
    for (let right = chain; right > 0; right--) for (let at = chain + 1; at <= vertices; at++) yield* [at, right];
  },
  *'a staircase'(vertices) {
    for (let left = 1; left <= vertices; left++) for (let right = 1; right <= left; right++) yield* [left, right];
  },
} satisfies Record<string, (vertices: number, count: number) => Iterable<number>>;

export type ListShape = GraphShape | keyof typeof MATCHINGS;
export const LIST_SHAPES = [...GRAPH_SHAPES, ...Object.keys(MATCHINGS)] as ListShape[];

function edgesOf(
  shape: ListShape,
  vertices: number,
  count: number,
  isOrdered: boolean,
  salt: number,
  random: Stream,
): ShapedEdges {
  if (!(shape in MATCHINGS)) {
    const distinct = Math.min(count, (vertices * (vertices - 1)) / 2);
    return shapedEdges(shape as GraphShape, vertices, distinct, { acyclic: isOrdered }, salt, random) as ShapedEdges;
  }
  const ends: number[] = [];
  for (const end of MATCHINGS[shape as keyof typeof MATCHINGS](vertices, count)) if (ends.push(end) >= 2 * count) break;
  return { ends };
}

/** Gives the pairs of one list the edges of a shape, one after another, and then again. */
export class EdgeList {
  private readonly edges: ShapedEdges;
  private at = -1;

  constructor(
    shape: ListShape,
    private readonly pair: EndPair,
    private readonly first: number,
    last: number,
    count: number,
    salt: number,
    random: Stream,
  ) {
    const vertices = Math.min(last - first + 1 + pair.gap, 2 * count);
    this.edges = edgesOf(shape, vertices, count, pair.isOrdered, salt, random);
  }

  get isEmpty(): boolean {
    return this.edges.ends.length === 0;
  }

  /** Moves on to the next edge. */
  from(): number {
    this.at = (this.at + 1) % (this.edges.ends.length / 2);
    return this.end(0);
  }

  to(): number {
    return this.end(1);
  }

  weight(span: number): number | undefined {
    return this.edges.weightOf?.(this.at, span);
  }

  private end(side: number): number {
    const { ends } = this.edges;
    const isTurned = this.pair.isOrdered && ends[2 * this.at] > ends[2 * this.at + 1];
    return this.first - 1 + ends[2 * this.at + (side ^ Number(isTurned))];
  }
}
