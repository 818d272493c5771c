// Print the fewest steps from the top left to the bottom right over cells `.`, or -1. A corner may be a wall.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const rows = io.count('R', 1, 1000);
    const columns = io.count('C', 1, 1000);
    io.endLine();
    return io.grid('cell', rows, columns, '.#');
  },
});
