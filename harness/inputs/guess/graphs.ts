import { Components } from '../../format/graph.js';
/** The edges of one sample's repeat, with the number of its vertices. */
export interface EdgeList {
  readonly vertices: number;
  readonly edges: readonly (readonly [number, number])[];
}

/** What holds of all these lists as simple graphs, or undefined if one is none. */
export function graphTraits(
  lists: readonly EdgeList[],
): Record<'isTree' | 'isConnected' | 'isDirected', boolean> | undefined {
  const isEnd = (end: number, vertices: number): boolean => end >= 1 && end <= vertices;
  const isSimple = (keyOf: (edge: readonly [number, number]) => string): boolean =>
    lists.every(
      ({ vertices, edges }) =>
        edges.every(([u, v]) => u !== v && isEnd(u, vertices) && isEnd(v, vertices)) &&
        new Set(edges.map(keyOf)).size === edges.length,
    );
  if (!isSimple(String) || lists.every(({ edges }) => edges.length < 2)) return undefined;
  // Small pairs beside a large number are within it by chance.
  if (lists.every(({ vertices, edges }) => edges.every((ends) => 2 * Math.max(...ends) <= vertices))) return undefined;
  const isDirected = !isSimple((edge) => String(edge.toSorted()));
  const isConnected = lists.every(({ vertices, edges }) => {
    const components = new Components();
    for (const [u, v] of edges) components.join(u, v);
    return components.joins === vertices - 1;
  });
  // A first column of 1s and 2s gives the kind of a query.
  if (!isConnected && lists.every(({ edges }) => edges.every(([u]) => u <= 2))) return undefined;
  return {
    isTree: isConnected && lists.every(({ vertices, edges }) => edges.length === vertices - 1),
    isConnected,
    isDirected,
  };
}
