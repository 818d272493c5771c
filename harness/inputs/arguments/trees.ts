// A binary tree as two lists: its values in in-order, and a depth for each. Any depths make a tree, so any edit does.

interface Shape {
  readonly root: number;
  /** The places of each node's children, or -1. */
  readonly left: readonly number[];
  readonly right: readonly number[];
}

/** The least depth is the root. Ties are broken as in a complete tree, so equal depths give a balanced one. */
function shapeOf(depths: readonly number[]): Shape {
  const [left, right] = [depths.map(() => -1), depths.map(() => -1)];
  const rank = (at: number): number => (at + 1) & -(at + 1);
  const isAbove = (a: number, b: number): boolean => (depths[a] - depths[b] || rank(b) - rank(a)) < 0;
  const spine: number[] = [];
  for (let at = 0; at < depths.length; at++) {
    while (spine.length > 0 && isAbove(at, spine[spine.length - 1])) left[at] = spine.pop() as number;
    if (spine.length > 0) right[spine[spine.length - 1]] = at;
    spine.push(at);
  }
  return { root: spine[0] ?? -1, left, right };
}

/** As LeetCode writes a tree: level by level, with null for a missing child. */
export function levelOrderOf<T>(values: readonly T[], depths: readonly number[]): (T | null)[] {
  const { root, left, right } = shapeOf(depths);
  const queue = [root];
  for (const node of queue) if (node >= 0) queue.push(left[node], right[node]);
  return queue.slice(0, queue.findLastIndex((node) => node >= 0) + 1).map((node) => (node < 0 ? null : values[node]));
}

/** Undefined if some value has no parent. */
export function inOrderOf<T>(levels: readonly (T | null)[]): { values: T[]; depths: number[] } | undefined {
  const nodes = levels.flatMap((value, at) => (value === null ? [] : [at]));
  if (nodes.some((at, rank) => at > 2 * rank)) return undefined;
  const ranks = new Map(nodes.map((at, rank) => [at, rank]));
  const [values, depths]: [T[], number[]] = [[], []];
  const waiting: [rank: number, depth: number][] = [];
  for (let [rank, depth] = [ranks.get(0), 0]; rank !== undefined || waiting.length > 0; depth++) {
    if (rank !== undefined) {
      waiting.push([rank, depth]);
      rank = ranks.get(2 * rank + 1);
      continue;
    }
    [rank, depth] = waiting.pop() as [number, number];
    values.push(levels[nodes[rank]] as T);
    depths.push(depth);
    rank = ranks.get(2 * rank + 2);
  }
  return { values, depths };
}
