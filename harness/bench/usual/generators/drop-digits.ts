// Delete exactly K of the N digits so that the rest make the least number. Print it with no leading zeros.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const length = io.count('N', 1, 1_000_000);
    const k = io.int('K', 0, length.value - 1);
    io.endLine();
    return { k, digits: io.word('digits', length, '0123456789') };
  },
});
