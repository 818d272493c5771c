// Print the most cells on a walk over a grid in which each step goes to a strictly lower cell that shares a side.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const rows = io.count('R', 1, 500);
    const columns = io.count('C', 1, 500);
    io.endLine();
    return io.repeat(rows, () => {
      const row = io.ints('height', columns, 0, 1e6);
      io.endLine();
      return row;
    });
  },
});
