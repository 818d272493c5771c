import { problem } from 'banrye';

export interface Walk {
  side: number;
  /** The letters U, D, L and R. */
  moves: string;
}

/** The moves that stay on the grid, by whether the rabbit is at the first, an inner or the last row, then column. */
const LEGAL_MOVES = ['D', 'DU', 'U'].map((vertical) => ['R', 'LR', 'L'].map((horizontal) => vertical + horizontal));

export default problem({
  title: '토끼의 이동',
  source: 'Baekjoon Online Judge 3101; the samples are the judge’s',
  timeLimit: 1,
  memoryLimit: 128,

  format(io): Walk {
    // The statement allows N = 1, but then no move is legal.
    const side = io.int('N', 2, 100_000);
    const count = io.count('K', 1, 300_000);
    io.endLine();

    const zone = (at: number): number => (at === 1 ? 0 : at === side ? 2 : 1);
    let row = 1;
    let column = 1;
    const moves = io.repeat(count, () => {
      const move = io.letter('move', LEGAL_MOVES[zone(row)][zone(column)]);
      if (move === 'U') row--;
      else if (move === 'D') row++;
      else if (move === 'L') column--;
      else column++;
      return move;
    });
    return { side, moves: moves.join('') };
  },

  hints: [
    // To the far corner, and to and fro there: the largest cells, and the largest sum.
    () => `100000 300000\n${'DR'.repeat(99_999)}${'UD'.repeat(50_001)}\n`,
  ],

  samples: [
    { input: '6 8\nDDRRUULL\n', output: '47\n' },
    { input: '3 8\nDDRRUULL\n', output: '41\n' },
    { input: '6 10\nRRRRRDDDDD\n', output: '203\n' },
  ],
});
