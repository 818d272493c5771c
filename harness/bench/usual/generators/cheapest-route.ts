// Print the length of the shortest path from vertex 1 to vertex N of a directed graph, or -1.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const vertices = io.count('N', 2, 200_000);
    const edges = io.count('M', 0, 200_000);
    io.endLine();
    return io.graph(vertices, edges, { directed: true, simple: false, weight: [1, 1e9] });
  },
});
