// A tree has its root at vertex 1. For each query `a b`, print the lowest common ancestor of a and b.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const vertices = io.count('N', 1, 100_000);
    const count = io.count('Q', 1, 100_000);
    io.endLine();
    const edges = io.tree(vertices);
    const queries = io.repeat(count, () => {
      const query = [io.int('a', 1, vertices.value), io.int('b', 1, vertices.value)];
      io.endLine();
      return query;
    });
    return { edges, queries };
  },
});
