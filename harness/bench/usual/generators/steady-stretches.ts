// Count the non-empty subarrays whose greatest and least values differ by at most K.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const count = io.count('N', 1, 200_000);
    const k = io.int('K', 0, 1e9);
    io.endLine();
    return { k, numbers: io.ints('a', count, 1, 1e9) };
  },
});
