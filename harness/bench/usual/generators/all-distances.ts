// Print the sum of the distances between all pairs of vertices of a weighted tree.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const vertices = io.count('N', 2, 200_000);
    io.endLine();
    return io.tree(vertices, { weight: [1, 1000] });
  },
});
