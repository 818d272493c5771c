// A booking holds a hall from time s until time e and pays p. The next may start at e. Print the most that it earns.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const count = io.count('N', 1, 200_000);
    io.endLine();
    return io.repeat(count, () => {
      const start = io.int('s', 0, 1e9 - 1);
      const booking = { start, end: io.int('e', start + 1, 1e9), pay: io.int('p', 1, 1e9) };
      io.endLine();
      return booking;
    });
  },
});
