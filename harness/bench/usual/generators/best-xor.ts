// For each test, print the greatest XOR of a non-empty subarray.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const tests = io.count('T', 1, 10_000);
    io.endLine();
    let left = 200_000;
    return io.repeat(tests, (test) => {
      const count = io.count('N', 1, left - (tests.value - 1 - test));
      left -= count.value;
      io.endLine();
      const numbers = io.ints('a', count, 0, 1e9);
      io.endLine();
      return numbers;
    });
  },
});
