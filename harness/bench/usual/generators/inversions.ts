// Count the pairs i < j with a[i] > a[j].
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const count = io.count('N', 1, 500_000);
    io.endLine();
    return io.ints('a', count, 1, 1e9);
  },
});
