// Count the perfect squares from L to R.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const low = io.bigint('L', 0n, 10n ** 18n);
    return [low, io.bigint('R', low, 10n ** 18n)];
  },
});
