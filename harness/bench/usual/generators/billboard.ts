// N planks of width 1 stand in a row. Print the area of the largest rectangle that they cover.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const count = io.count('N', 1, 200_000);
    io.endLine();
    return io.ints('h', count, 1, 100_000);
  },
});
