// Count the regions of water `.`, joined by their sides, that have no cell on the border of the map.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const rows = io.count('R', 1, 400);
    const columns = io.count('C', 1, 400);
    io.endLine();
    return io.grid('cell', rows, columns, '.#');
  },
});
