// Mistakes of the kinds that people make, model-written. Each is a few replacements in a right program.
import { readFileSync } from 'node:fs';
import { programPath } from './tools.js';

type Replacements = readonly (readonly [from: string | RegExp, to: string])[];

const PERIOD = 'shark.speed % (2 * (length - 1))';
const SURVIVOR = 'if (shark.size > moved[r][c].size) moved[r][c] = shark;';
const BOUNCE = /int period = [\s\S]*?period - at\);/;
const UPPER = 'triangle(d) + 1 + (d % 2 ? r : c)';
const LOWER = 'before + n - (d % 2 ? c : r)';

const MISTAKES: Record<string, Record<string, Replacements>> = {
  'fishing-king': {
    'period-too-long': [[PERIOD, 'shark.speed % (2 * length)']],
    'period-halved': [[PERIOD, 'shark.speed % (length - 1)']],
    'period-of-a-row': [[PERIOD, 'shark.speed % (2 * (C - 1))']],
    'period-of-the-largest-grid': [[PERIOD, 'shark.speed % 198']],
    'direction-not-kept': [['shark.direction = d;', '']],
    'turns-once-only': [
      ['if (steps > 0) d = BACK[d];', 'if (steps > 0 && d != shark.direction) break;\nif (steps > 0) d = BACK[d];'],
    ],
    'last-to-arrive-survives': [[SURVIVOR, 'moved[r][c] = shark;']],
    'winner-keeps-the-first-course': [
      [
        SURVIVOR,
        'if (!moved[r][c].size) moved[r][c] = shark;\nelse if (shark.size > moved[r][c].size) moved[r][c].size = shark.size;',
      ],
    ],
    'moves-inside-the-grid-it-reads': [
      [SURVIVOR, `if (sea[r][c].size > shark.size) return;\n${SURVIVOR}`],
      ['int d = shark.direction;', 'int d = shark.direction;\nsea[r][c].size = 0;'],
    ],
    'still-sharks-vanish': [['if (sea[r][c].size) swim', 'if (sea[r][c].size && sea[r][c].speed) swim']],
    'last-row-not-cleared': [['moved[r][c].size = 0;', 'moved[r][c].size *= r == R && c == C;']],
    'last-row-not-fished': [['for (int r = 1; r <= R; r++) {', 'for (int r = 1; r < R; r++) {']],
    'sum-in-16-bits': [['int sum = 0;', 'short sum = 0;']],
    'speed-in-8-bits': [['int speed;', 'unsigned char speed;']],
    'grid-one-short': [
      ['sea[101][101], moved[101][101]', 'sea[101][100], moved[101][100]'],
      ['sea[r][c].speed = s,', 'if (c < 100) sea[r][c].speed = s,'],
    ],
    'start-value-of-the-top-row': [
      ['if (!sea[r][angler].size) continue;', 'int top = 100;\nif (!sea[r][angler].size || r >= top) continue;'],
    ],
    'shark-list-one-short': [['i < M; i++', 'i < M && i < 9999; i++']],
    'step-by-step': [
      [PERIOD, 'shark.speed'],
      ['room < steps ? room : steps', 'room > 0'],
      ['if (steps > 0) d = BACK[d];', 'if (!room) d = BACK[d];'],
    ],
  },
  'rabbit-race': {
    'pick-skips-the-sum': [['if (a.r + a.c != b.r + b.c) return a.r + a.c > b.r + b.c;', '']],
    'pick-tie-by-column': [['if (a.r != b.r) return a.r > b.r;', 'if (a.c != b.c) return a.c > b.c;']],
    'pick-tie-by-position-in-input': [['return a.pid > b.pid;', 'return i > j;']],
    'place-tie-by-column': [['&& r > bestR', '&& c > bestC']],
    'bonus-tie-by-column': [['if (x.r != y.r) return x.r > y.r;', 'if (x.c != y.c) return x.c > y.c;']],
    'bonus-tie-by-least-pid': [['return x.pid > y.pid;', 'return x.pid < y.pid;']],
    'bonus-by-place-after-each-jump': [
      ['for (int turn = 0;', 'Rabbit top{};\nint topIndex = 0;\nfor (int turn = 0;'],
      ['picked[i] = true;', 'if (beats(rabbits[i], top)) top = rabbits[i], topIndex = i;'],
      ['rabbits[winner].own += bonus;', 'rabbits[topIndex].own += bonus;'],
    ],
    'picked-set-not-reset': [['for (int i = 0; i < P; i++) picked[i] = false;', '']],
    'bonus-among-all': [['picked[i] && (', '(']],
    'start-value-of-the-best-place': [['int bestR = 0, bestC = 0;', 'int bestR = rabbit.r, bestC = rabbit.c;']],
    'start-value-of-the-best-score': [['long long best = rabbits[0].own;', 'long long best = 0;']],
    'period-too-long': [['(from - 1 + sign * distance)', '(from - 1 + sign * (distance % (2 * length)))']],
    'distance-reduced-by-one-side': [['rabbits[i].distance = b,', 'rabbits[i].distance = b % (2 * (N - 1)),']],
    'total-in-32-bits': [['long long total;', 'int total;']],
    'own-score-in-32-bits': [['long long own;', 'int own;']],
    'answer-printed-as-unsigned': [['"%lld\\n", total + best', '"%u\\n", (unsigned)(total + best)']],
    'jumps-in-16-bits': [['int jumps;', 'short jumps;']],
    'pid-in-16-bits': [['int pid;', 'short pid;']],
    'place-packed-in-32-bits': [
      [
        'r + c > bestR + bestC || (r + c == bestR + bestC && r > bestR)',
        '(r + c) * 100001 + r > (bestR + bestC) * 100001 + bestR',
      ],
    ],
    'rabbit-list-one-short': [
      ['bool picked[2000];', ''],
      ['long long total;', 'long long total;\n#include <array>\nstd::array<bool, 1999> picked;'],
      ['picked[i] = false', 'picked.at(i) = false'],
    ],
    'step-by-step': [
      [
        BOUNCE,
        'for (; distance > 0; distance--) {\nif (from + sign < 1 || from + sign > length) sign = -sign;\nfrom += sign;\n}\nreturn from;',
      ],
    ],
  },
  'zigzag-rabbit': {
    'sum-in-32-bits': [
      ['long long sum = 1;', 'int sum = 1;'],
      ['"%lld\\n"', '"%d\\n"'],
    ],
    'sum-printed-as-int': [['"%lld\\n", sum', '"%u\\n", (unsigned)sum']],
    'triangle-in-32-bits': [['triangle(long long d)', 'triangle(int d)']],
    'cell-in-32-bits': [['long long numberAt', 'int numberAt']],
    'square-in-32-bits': [['1LL * n * n', 'n * n']],
    'sum-in-a-float': [
      ['long long sum = 1;', 'float sum = 1;'],
      ['"%lld\\n"', '"%.0f\\n"'],
    ],
    'place-in-16-bits': [['int r = 0, c = 0;', 'short r = 0, c = 0;']],
    'buffer-for-n-moves': [['%300000s', '%100000s']],
    'buffer-one-short': [['%300000s', '%299999s']],
    'lower-triangle-starts-late': [['d < n', 'd <= n + 1']],
    'lower-parity-from-the-corner': [[LOWER, 'before + n - ((d - n) % 2 ? c : r)']],
    'lower-offset-as-upper': [[LOWER, 'before + 1 + (d % 2 ? r : c)']],
    'upper-parity-by-n': [[UPPER, 'triangle(d) + 1 + ((d + (n == 2)) % 2 ? r : c)']],
    'last-cell-missed': [['long long cells', 'if (d >= 2 * n - 2) return 0;\nlong long cells']],
    'start-not-counted-again': [['sum += numberAt(r, c);', 'if (r || c) sum += numberAt(r, c);']],
    'builds-the-grid': [
      ['int r = 0, c = 0;', 'vector<vector<long long>> grid(n, vector<long long>(n));\nint r = 0, c = 0;'],
      ['sum += numberAt(r, c);', 'sum += grid[r][c] = numberAt(r, c);'],
    ],
    'adds-up-diagonals-each-move': [
      [
        'return d * (d + 1) / 2;',
        'volatile long long cells = 0;\nfor (int i = 1; i <= d; i++) cells = cells + i;\nreturn cells;',
      ],
    ],
  },
};

export interface Planted {
  readonly problem: string;
  /** `problem/mistake`, or `problem/right`. */
  readonly name: string;
  readonly source: string;
}

function plant(problem: string, mistake: string, replacements: Replacements): Planted {
  let source = readFileSync(programPath(`${problem}.cpp`), 'utf8');
  for (const [from, to] of replacements) {
    const changed = source.replace(from, () => to);
    if (changed === source) throw new Error(`${problem}/${mistake}: ${from} is not in the program`);
    source = changed;
  }
  return { problem, name: `${problem}/${mistake}`, source };
}

export const rightPrograms = (): Planted[] => Object.keys(MISTAKES).map((problem) => plant(problem, 'right', []));

export const plantedMistakes = (): Planted[] =>
  Object.entries(MISTAKES).flatMap(([problem, all]) =>
    Object.entries(all).map(([mistake, replacements]) => plant(problem, mistake, replacements)),
  );
