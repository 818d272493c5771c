// Count the numbers from 1 to N that are coprime to N.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format: (io) => io.int('N', 1, 1e12),
});
