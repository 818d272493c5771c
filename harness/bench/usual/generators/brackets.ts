// For each test, print the length of the longest substring that is a balanced sequence of round and square brackets.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const tests = io.count('T', 1, 200_000);
    io.endLine();
    let left = 1_000_000;
    return io.repeat(tests, (test) => {
      const length = io.count('N', 1, left - (tests.value - 1 - test));
      left -= length.value;
      io.endLine();
      const text = io.word('text', length, '()[]');
      io.endLine();
      return text;
    });
  },
});
