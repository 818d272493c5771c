// To edit. As it stands: given N numbers, print the largest sum of one or more neighbours.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  memoryLimit: 256,

  // Ask for the values in the order of the input. This one function parses, checks, generates and shrinks.
  format(io) {
    const count = io.count('N', 1, 100_000);
    io.endLine();
    const numbers = io.ints('a', count, -1000, 1000);
    io.endLine();
    return { numbers };
  },

  samples: [{ input: '5\n2 -4 3 -1 2\n', output: '4\n' }],
});
