// Print the length of the longest path in a weighted tree.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const vertices = io.count('N', 1, 200_000);
    io.endLine();
    return io.tree(vertices, { weight: [1, 1e9] });
  },
});
