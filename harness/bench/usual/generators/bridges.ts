// Count the edges whose removal parts their ends. The graph may have loops, parallel edges and several components.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const vertices = io.count('N', 2, 50_000);
    const edges = io.count('M', 0, 200_000);
    io.endLine();
    return io.graph(vertices, edges, { simple: false });
  },
});
