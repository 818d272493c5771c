import { problem } from 'banrye';

export interface Shark {
  row: number;
  column: number;
  speed: number;
  /** 1 up, 2 down, 3 right, 4 left. */
  direction: number;
  size: number;
}

export interface Sea {
  rows: number;
  columns: number;
  sharks: Shark[];
}

const SIDE = 100;
const DIRECTIONS = [1, 2, 3, 4];

/** A shark in every cell, at a speed that never brings two together, so that all of them swim to the end. */
function fullSea(speed: number, directionOf: () => number): string {
  const sharks = Array.from(
    { length: SIDE * SIDE },
    (_, at) => `${Math.floor(at / SIDE) + 1} ${(at % SIDE) + 1} ${speed} ${directionOf()} ${at + 1}\n`,
  );
  return `${SIDE} ${SIDE} ${sharks.length}\n${sharks.join('')}`;
}

export default problem({
  title: '낚시왕',
  source: 'Baekjoon Online Judge 17143; the samples are the judge’s',
  timeLimit: 1,
  memoryLimit: 512,

  format(io): Sea {
    const rows = io.int('R', 2, SIDE);
    const columns = io.int('C', 2, SIDE);
    const count = io.count('M', 0, rows * columns);
    io.endLine();

    const takenInRow: Set<number>[] = [];
    const hasRoom = { where: (row: number) => takenInRow[row]?.size !== columns, because: 'that row is full' };
    const unusedSize = { distinct: new Set<number>(), because: 'another shark has that size' };
    const sharks = io.repeat(count, (): Shark => {
      const row = io.int('r', 1, rows, hasRoom);
      takenInRow[row] ??= new Set();
      const column = io.int('c', 1, columns, { distinct: takenInRow[row], because: 'another shark starts there' });
      const speed = io.int('s', 0, 1000);
      const direction = io.oneOf('d', DIRECTIONS);
      const size = io.int('z', 1, 10_000, unusedSize);
      io.endLine();
      return { row, column, speed, direction, size };
    });
    return { rows, columns, sharks };
  },

  hints: [
    // Five whole round trips: every shark ends where it began.
    (random) => fullSea(990, () => 1 + Math.floor(random() * 4)),
    // Four and a half: the grid is mirrored, which also keeps solutions busy that skip whole round trips.
    () => fullSea(891, () => 3),
  ],

  samples: [
    {
      input: '4 6 8\n4 1 3 3 8\n1 3 5 2 9\n2 4 8 4 1\n4 5 0 1 4\n3 3 1 2 7\n1 5 8 4 3\n3 6 2 1 2\n2 2 2 3 5\n',
      output: '22\n',
    },
    { input: '100 100 0\n', output: '0\n' },
    { input: '4 5 4\n4 1 3 3 8\n1 3 5 2 9\n2 4 8 4 1\n4 5 0 1 4\n', output: '22\n' },
    { input: '2 2 4\n1 1 1 1 1\n2 2 2 2 2\n1 2 1 2 3\n2 1 2 1 4\n', output: '4\n' },
  ],
});
