// Graphs and grids, each from a small rule that works at any size.

import { NumberSet } from '../base/number-set.js';
import type { GraphOptions } from './io.js';
import { bySalt } from './policies.js';
import { between, type Stream } from './random.js';
import { band, RELAXING } from './relaxation.js';
import { placesFrom } from './schedule.js';

export interface GraphRule {
  /** Gives vertex `at`, from 1, a parent below it. These edges come first, and connect the graph. */
  parent(at: number, vertices: number, random: Stream): number;
  /** The edges that are added next, if more are wanted. Random ones follow them. */
  more?(vertices: number): Iterable<[number, number]>;
  /** How far above the least weight an edge's is, where the shape depends on that. `span` is the most. */
  weight?(low: number, high: number, vertices: number, span: number, random: Stream): number;
  /** For a shape with weights: the most vertices for each edge at which it is whole. */
  readonly verticesPerEdge?: number;
  /** Its edges in one order would be harmless to programs that keep them in the other. */
  readonly isShuffled?: boolean;
  readonly inOrder?: boolean;
}

const sideOf = (vertices: number): number => Math.ceil(Math.sqrt(vertices));

const GRAPHS = {
  'a path': { parent: (at) => at - 1, more: band },
  'a path in order': { parent: (at) => at - 1, more: band, inOrder: true },
  'a long cycle': {
    parent: (at) => at - 1,
    *more(vertices) {
      yield [vertices - 1, 0];
      yield* band(vertices);
    },
  },
  'a star': { parent: () => 0 },
  'a caterpillar': { parent: (at) => Math.max(0, at - 2 + (at % 2)), more: band },
  'a broom': { parent: (at, vertices) => Math.min(at - 1, vertices >> 1) },
  'a binary tree': { parent: (at) => (at - 1) >> 1 },
  'two long legs': { parent: (at) => Math.max(0, at - 2), more: band },
  'a spider': { parent: (at, vertices) => Math.max(0, at - sideOf(vertices)) },
  'a deep random tree': { parent: (at, _, random) => Math.max(0, at - between(random, 1, 4)), more: band },
  'a random tree': { parent: (at, _, random) => between(random, 0, at - 1) },
  'a chain of diamonds': {
    parent: (at) => at - (at % 3 === 2 ? 2 : 1),
    *more(vertices) {
      for (let at = 3; at < vertices; at += 3) yield [at - 2, at];
      yield* band(vertices);
    },
  },
  'a grid': {
    parent: (at) => at - (at % 10 === 0 ? 10 : 1),
    *more(vertices) {
      for (const gap of [10, 9, 11]) for (let at = gap; at < vertices; at++) yield [at - gap, at];
    },
  },
  ...RELAXING,
  // Every vertex of one side has many neighbours that have many too.
  'a few hubs joined to all': {
    parent: () => 0,
    *more(vertices) {
      for (let hub = 1; hub < vertices; hub++) for (let at = vertices - 1; at > hub; at--) yield [hub, at];
    },
  },
  'a clique with a tail': {
    parent: (at) => at - 1,
    *more(vertices) {
      for (let low = vertices - 3; low >= 0; low--) for (let high = low + 2; high < vertices; high++) yield [low, high];
    },
  },
  'a dense core': {
    parent: (at) => at - 1,
    *more(vertices) {
      for (let high = 2; high < vertices; high++) for (let low = 0; low < high; low++) yield [low, high];
    },
  },
} satisfies Record<string, GraphRule>;

export type GraphShape = keyof typeof GRAPHS;
export const GRAPH_SHAPES = Object.keys(GRAPHS) as GraphShape[];

const TREES: readonly GraphShape[] = [
  'a path',
  'a path in order',
  'a star',
  'a caterpillar',
  'a broom',
  'a binary tree',
  'two long legs',
  'a spider',
  'a deep random tree',
  'a random tree',
];

export const graphWords = (shape: GraphShape, isTree: boolean): string =>
  isTree && !TREES.includes(shape) ? `a spanning tree of ${shape}` : shape;

function shuffle(random: Stream, items: number[], from = 0): number[] {
  for (let at = items.length - 1; at > from; at--) {
    const other = between(random, from, at);
    [items[at], items[other]] = [items[other], items[at]];
  }
  return items;
}

export interface ShapedEdges {
  /** Two vertices for each edge, counted from 1. */
  readonly ends: number[];
  /** How far above the least weight that of edge `index` is, if the shape has weights of its own. */
  weightOf?(index: number, span: number): number;
}

/** With about as many edges as vertices, every shape would be a bare tree. So it may leave some vertices out. */
function verticesUsed(rule: GraphRule, all: number, edges: number, salt: number): number {
  const clique = Math.ceil(Math.sqrt(2 * edges) + 1) / Math.max(1, edges);
  const fewer = Math.ceil(
    edges *
      (rule.weight ? (rule.verticesPerEdge ?? 2 / 3) : bySalt(salt, 4, [Infinity, Infinity, 1 / 2, 1 / 4, clique])),
  );
  return rule.more && fewer < all && edges <= (fewer * (fewer - 1)) / 2 ? fewer : all;
}

/** `count` distinct edges. Undefined if there cannot be that many. */
export function shapedEdges(
  shape: GraphShape,
  allVertices: number,
  count: number,
  { directed, acyclic, connected }: GraphOptions,
  salt: number,
  random: Stream,
): ShapedEdges | undefined {
  if (count > (allVertices * (allVertices - 1)) / 2) return undefined;
  const rule: GraphRule = GRAPHS[shape];
  const vertices = connected ? allVertices : verticesUsed(rule, allVertices, count, salt);
  const ends: number[] = [];
  const used = new NumberSet();
  const add = (a: number, b: number): void => {
    const low = Math.min(a, b);
    const high = Math.max(a, b);
    if (a === b || (count >= vertices && !used.add(low * vertices + high))) return;
    ends.push(acyclic ? low : a, acyclic ? high : b);
  };
  const isFull = (): boolean => ends.length >= 2 * count;
  for (let at = 1; at < vertices && !isFull(); at++) add(rule.parent(at, vertices, random), at);
  for (const [a, b] of rule.more?.(vertices) ?? []) {
    if (isFull()) break;
    add(a, b);
  }
  while (!isFull()) add(between(random, 0, vertices - 1), between(random, 0, vertices - 1));

  // Programs mostly start at vertex 1, so that stays the root unless the numbers are reversed.
  const [numbering, order, turn] = [1, 2, 3].map((each) => (rule.inOrder ? 0 : bySalt(salt, each, [0, 0, 1, 2, 2])));
  const labels = [...placesFrom(1, vertices - 1), allVertices];
  if (numbering === 1 && !directed) labels.reverse();
  if (numbering === 2) shuffle(random, labels, 1);
  const edges = placesFrom(0, count);
  if (order === 1) edges.reverse();
  if (order === 2 || rule.isShuffled) shuffle(random, edges);
  const written: number[] = [];
  for (const edge of edges) {
    const flip = directed || acyclic ? 0 : turn === 2 ? Number(random() < 0.5) : turn;
    const [a, b] = [ends[2 * edge], ends[2 * edge + 1]];
    written.push(labels[flip ? b : a], labels[flip ? a : b]);
  }
  const { weight } = rule;
  if (!weight) return { ends: written };
  const weightOf = (index: number, span: number): number => {
    const [a, b] = [ends[2 * edges[index]], ends[2 * edges[index] + 1]];
    return weight(Math.min(a, b), Math.max(a, b), vertices, span, random);
  };
  return { ends: written, weightOf };
}

const isSnakeWall = (row: number, column: number, columns: number): boolean =>
  row % 2 === 1 && column !== (row % 4 === 1 ? columns - 1 : 0);

/** Whether a cell has the second of two letters. */
export const GRIDS = {
  'a snake': isSnakeWall,
  'a snake in reverse': (row, column, columns) => !isSnakeWall(row, column, columns),
  'a chessboard': (row, column) => (row + column) % 2 === 1,
  'a comb': (row, column) => row > 0 && column % 2 === 1,
  'a triangle': (row, column) => column > row,
  'a few scattered cells': (_, __, columns, random) => random() * (4 + columns) < 1,
  'all but a few cells': (_, __, columns, random) => random() * (4 + columns) >= 1,
} satisfies Record<string, (row: number, column: number, columns: number, random: Stream) => boolean>;

export type GridShape = keyof typeof GRIDS;
export const GRID_SHAPES = Object.keys(GRIDS) as GridShape[];
