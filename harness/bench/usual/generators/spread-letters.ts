// Print the letters of a word in any order that has no two equal neighbours, or -1 if there is none.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    return io.word('word', [1, 1_000_000], 'abcdefghijklmnopqrstuvwxyz');
  },
  checker({ input: word, expected, actual }) {
    const order = actual.trim();
    if (expected.trim() === '-1') return order === '-1' || 'there is no order';
    const sorted = (text: string): string => [...text].sort().join('');
    if (sorted(order) !== sorted(word)) return 'not the letters of the word';
    return !/(.)\1/.test(order) || 'two neighbours are equal';
  },
});
