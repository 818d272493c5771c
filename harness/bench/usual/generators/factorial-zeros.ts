// Print how many zeros N! ends with when it is written in base B.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    return [io.bigint('N', 1n, 10n ** 18n), io.int('B', 2, 1e12)];
  },
});
