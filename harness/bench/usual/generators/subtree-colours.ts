// A tree has its root at vertex 1. For each vertex, print how many different colours its subtree has.
import { problem } from 'banrye';

export default problem({
  timeLimit: 2,
  format(io) {
    const vertices = io.count('N', 1, 200_000);
    io.endLine();
    const colours = io.ints('colour', vertices, 1, 1e9);
    io.endLine();
    return { colours, edges: io.tree(vertices) };
  },
});
