// Print the fewest letters to move from the front of a word to its back to make its least rotation.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    return io.word('word', [1, 1_000_000], 'abcdefghijklmnopqrstuvwxyz');
  },
});
