// Print the length of the longest strictly increasing subsequence.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const count = io.count('N', 1, 200_000);
    io.endLine();
    return io.ints('a', count, -1e9, 1e9);
  },
});
