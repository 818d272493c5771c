// For each query `l r`, print how many prime factors the product of l to r has, counting repeats.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const count = io.count('Q', 1, 200_000);
    io.endLine();
    return io.repeat(count, () => {
      const left = io.int('l', 1, 500_000);
      const query = { left, right: io.int('r', left, 500_000) };
      io.endLine();
      return query;
    });
  },
});
