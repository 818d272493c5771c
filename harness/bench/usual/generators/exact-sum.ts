// Count the non-empty subarrays whose sum is S.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const count = io.count('N', 1, 200_000);
    const target = io.int('S', -2e14, 2e14);
    io.endLine();
    return { target, numbers: io.ints('a', count, -1e9, 1e9) };
  },
});
