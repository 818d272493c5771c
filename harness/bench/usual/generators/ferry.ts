// Cars cross in their order, in at most K trips. Print the least load that the ferry must bear.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const count = io.count('N', 1, 50_000);
    const trips = io.int('K', 1, count.value);
    io.endLine();
    return { trips, weights: io.ints('w', count, 1, 1e9) };
  },
});
