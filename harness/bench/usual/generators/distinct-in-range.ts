// For each query `l r`, print how many different values there are from place l to place r.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const length = io.count('N', 1, 200_000);
    const count = io.count('Q', 1, 200_000);
    io.endLine();
    const numbers = io.ints('a', length, 1, 1e9);
    io.endLine();
    const queries = io.repeat(count, () => {
      const left = io.int('l', 1, length.value);
      const query = { left, right: io.int('r', left, length.value) };
      io.endLine();
      return query;
    });
    return { numbers, queries };
  },
});
