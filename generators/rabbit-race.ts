import { problem } from 'banrye';

export type Command =
  { kind: 'race'; turns: number; bonus: number } | { kind: 'multiply'; pid: number; factor: number };

export interface Races {
  rows: number;
  columns: number;
  rabbits: { pid: number; distance: number }[];
  commands: Command[];
}

const LONGEST = 1e9;
const MOST_OF_A_KIND = 2000;
const CODES = [200, 300];

/** Every race at full length, on the largest grid. */
function longestRaces(rabbits: number, distanceOf: () => number): string {
  const entrants = Array.from({ length: rabbits }, (_, index) => `${1e7 - index} ${distanceOf()}`);
  const races = '200 100 1000000\n'.repeat(MOST_OF_A_KIND);
  return `${MOST_OF_A_KIND + 2}\n100 100000 100000 ${rabbits} ${entrants.join(' ')}\n${races}400\n`;
}

export default problem({
  title: '토끼와 경주',
  source: 'Codetree (Samsung, first half of 2023); the samples are the judge’s, the second known from solvers’ notes',
  timeLimit: 2.5,
  memoryLimit: 80,

  format(io): Races {
    const commandCount = io.count('Q', 2, 2 * MOST_OF_A_KIND + 2);
    io.endLine();

    io.literal(100);
    const rows = io.int('N', 2, 100_000);
    const columns = io.int('M', 2, 100_000);
    const unusedPid = { distinct: new Set<number>(), because: 'another rabbit has that pid' };
    const rabbits = io.repeat(io.count('P', 1, 2000), () => ({
      pid: io.int('pid', 1, 1e7, unusedPid),
      distance: io.int('d', 1, LONGEST),
    }));
    io.endLine();

    const pids = rabbits.map(({ pid }) => pid);
    const distances = new Map<number, number>();
    for (const { pid, distance } of rabbits) distances.set(pid, distance);
    let races = 0;
    let multiplications = 0;
    // The statement says K ≤ P, but its own sample has K = 6 with P = 2.
    const withinP = { stated: [1, rabbits.length] } as const;
    const command = (): Command => {
      const codes = races === MOST_OF_A_KIND ? [300] : multiplications === MOST_OF_A_KIND ? [200] : CODES;
      if (io.oneOf('command', codes) === 200) {
        races++;
        return { kind: 'race', turns: io.int('K', 1, 100, withinP), bonus: io.int('S', 1, 1e6) };
      }
      multiplications++;
      const pid = io.oneOf('pid of 300', pids);
      const distance = distances.get(pid) ?? 1;
      const factor = io.int('L', 1, Math.floor(LONGEST / distance));
      if (factor > 1) distances.set(pid, distance * factor);
      return { kind: 'multiply', pid, factor };
    };
    const commands = io.repeat(commandCount.plus(-2), () => {
      const next = command();
      io.endLine();
      return next;
    });

    io.literal(400);
    return { rows, columns, rabbits, commands };
  },

  hints: [
    (random) => longestRaces(2000, () => LONGEST - Math.floor(random() * 200_000)),
    // One short of a round trip: the longest way for solutions that skip whole round trips.
    () => longestRaces(100, () => 199_997),
    // Beyond the statement: two rabbits make all the jumps.
    () => longestRaces(2, () => 199_997),
  ],

  samples: [
    { input: '5\n100 3 5 2 10 2 20 5\n200 6 100\n300 10 2\n200 3 20\n400\n', output: '151\n' },
    { input: '5\n100 3 5 2 10 2 20 5\n200 5 100\n300 10 2\n200 2 20\n400\n', output: '122\n' },
  ],
});
