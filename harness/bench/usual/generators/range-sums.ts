// N numbers start at 0. `1 l r x` adds x to those from l to r, and `2 l r` prints their sum.
import { problem } from 'banrye';

export default problem({
  timeLimit: 1,
  format(io) {
    const n = io.int('N', 1, 200_000);
    const count = io.count('Q', 1, 200_000);
    io.endLine();
    const queries = io.repeat(count, () => {
      const kind = io.oneOf('kind', [1, 2]);
      const left = io.int('l', 1, n);
      const query = { kind, left, right: io.int('r', left, n), amount: kind === 1 ? io.int('x', -1e6, 1e6) : 0 };
      io.endLine();
      return query;
    });
    return { n, queries };
  },
});
