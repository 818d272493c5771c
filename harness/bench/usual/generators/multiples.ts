// Count the numbers from 1 to N that at least one of K numbers divides.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const limit = io.bigint('N', 1n, 10n ** 18n);
    const count = io.count('K', 1, 15);
    io.endLine();
    return { limit, divisors: io.ints('d', count, 1, 1e9) };
  },
});
