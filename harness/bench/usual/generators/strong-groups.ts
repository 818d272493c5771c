// Count the strongly connected components of a directed graph.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const vertices = io.count('N', 1, 200_000);
    const n = vertices.value;
    const count = io.count('M', 0, Math.min(500_000, n * (n - 1)));
    io.endLine();
    return { n, edges: io.graph(vertices, count, { directed: true }) };
  },
});
