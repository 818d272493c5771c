// Count the places where the pattern occurs in the text. They may overlap.
import { problem } from 'banrye';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

export default problem({
  timeLimit: 1,
  format(io) {
    const text = io.word('text', [1, 1_000_000], LETTERS);
    io.endLine();
    return { text, pattern: io.word('pattern', [1, 1_000_000], LETTERS) };
  },
});
