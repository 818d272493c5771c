// Edges are added one by one. After each, print the size of the largest component.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const vertices = io.count('N', 2, 200_000);
    const n = vertices.value;
    const edges = io.count('M', 1, Math.min(200_000, (n * (n - 1)) / 2));
    io.endLine();
    return io.graph(vertices, edges);
  },
});
