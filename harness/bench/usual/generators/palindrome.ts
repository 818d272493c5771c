// Print the length of the longest substring that is a palindrome.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format: (io) => io.word('text', [1, 200_000], 'abcdefghijklmnopqrstuvwxyz'),
});
