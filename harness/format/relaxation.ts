// Graphs in which a search for shortest paths finds a better way to the same vertices again and again.

import { between } from './random.js';
import type { GraphRule } from './shapes.js';

/** Short cuts, the shortest first, so that the graph stays deep. */
export function* band(vertices: number, from = 0): Iterable<[number, number]> {
  for (let gap = 2; gap < vertices - from; gap++) for (let at = from + gap; at < vertices; at++) yield [at - gap, at];
}

/** A long funnel has this many branches, of two vertices each. The vertex after them is the hub, and the rest its tail. */
const branchesOf = (vertices: number): number => Math.max(0, (vertices - 2) >> 2);

/**
 * Where the weights come from the vertices' values, from 0 to 1: a high start, and a low hub and tail. Each branch
 * dips and rises again, to a higher top than the one before but by a shorter ascent.
 */
export function funnelHeight(vertex: number, vertices: number): number {
  const branches = branchesOf(vertices);
  const steps = 4 * branches + 2;
  if (vertex === 0 || vertex > 2 * branches) return Number(vertex === 0);
  return (vertex <= branches ? 4 * vertex : branches + 1 + 3 * (vertex - branches)) / steps;
}

const STRIP_WIDTH = 10;

export const RELAXING = {
  // Each way into the middle vertex is found later than the one before, and is shorter.
  'a funnel': {
    parent: (at, vertices) => (at > vertices >> 1 ? vertices >> 1 : 0),
    *more(vertices) {
      for (let at = 1; at < vertices >> 1; at++) yield [at, vertices >> 1];
    },
    weight: (low, high, vertices) => (high === vertices >> 1 ? vertices - 2 * low : low === 0 ? high : vertices),
  },
  'a funnel with a long tail': {
    inOrder: true,
    verticesPerEdge: 4 / 5,
    parent(at, vertices) {
      const branches = branchesOf(vertices);
      if (at > 2 * branches) return at === 2 * branches + 1 && branches > 0 ? branches + 1 : at - 1;
      return Math.max(0, at - branches);
    },
    *more(vertices) {
      const branches = branchesOf(vertices);
      for (let at = branches + 2; at <= 2 * branches; at++) yield [at, 2 * branches + 1];
      yield* band(vertices, 2 * branches + 1);
    },
    weight(low, high, vertices) {
      const branches = branchesOf(vertices);
      return low === 0 ? high : high === 2 * branches + 1 ? 2 * (2 * branches - low) : 0;
    },
  },
  // The start reaches every vertex of a path at once, and each walk down the path is shorter than the one before.
  'a fan': {
    isShuffled: true,
    verticesPerEdge: 1 / 2,
    parent: (at) => at - 1,
    *more(vertices) {
      for (let at = vertices - 1; at > 1; at--) yield [0, at];
      yield* band(vertices, 1);
    },
    weight: (low, high, vertices, span) =>
      high === low + 1 ? 0 : low === 0 ? Math.floor((span * high) / vertices) : span,
  },
  // Light edges across a narrow grid and heavy ones along it: the way with the fewest edges is seldom the shortest.
  'a weighted strip': {
    verticesPerEdge: 1 / 3,
    parent: (at) => at - (at < STRIP_WIDTH ? 1 : STRIP_WIDTH),
    *more(vertices) {
      for (let at = STRIP_WIDTH; at < vertices; at++) if (at % STRIP_WIDTH) yield [at - 1, at];
      for (let at = STRIP_WIDTH; at < vertices; at++) if (at % STRIP_WIDTH) yield [at - STRIP_WIDTH - 1, at];
      for (let at = STRIP_WIDTH; at < vertices; at++) if (at % STRIP_WIDTH) yield [at, at - 1];
    },
    weight: (low, high, _, span, random) => (high === low + 1 ? 0 : between(random, 0, span)),
  },
} satisfies Record<string, GraphRule>;
