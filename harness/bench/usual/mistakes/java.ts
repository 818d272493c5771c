import type { UsualProblem } from './types.js';

/** Second solutions, in java/, for the benchmark of locating. */
export const IN_JAVA: readonly UsualProblem[] = [
  {
    name: 'bookings',
    set: 'held-out',
    mistakes: [
      { name: 'next-may-not-start-at-the-end', large: false, replacements: [['[1] <= all', '[1] < all']] },
      { name: 'sorts-by-start', large: false, replacements: [['x[1], y[1]', 'x[0], y[0]']] },
      { name: 'earnings-in-32-bits', large: false, replacements: [['long[] best = new long', 'int[] best = new int']] },
    ],
  },
  {
    name: 'commonest',
    set: 'held-out',
    mistakes: [
      { name: 'keeps-the-longest-of-the-last-test', large: false, replacements: [['      longest = 0;\n', '']] },
      { name: 'takes-the-greatest-of-a-tie', large: false, replacements: [['run > longest', 'run >= longest']] },
      { name: 'compares-boxes', large: false, replacements: [['a[i].equals(a[i - 1])', 'a[i] == a[i - 1]']] },
    ],
  },
  {
    name: 'largest-group',
    set: 'held-out',
    mistakes: [
      { name: 'leaves-out-the-last-vertex', large: false, replacements: [['v <= n', 'v < n']] },
      { name: 'grows-by-one', large: false, replacements: [['+= size[small]', '+= 1']] },
      { name: 'forgets-the-largest', large: false, replacements: [['Math.max(largest, size[large])', 'size[large]']] },
    ],
  },
  {
    name: 'maze',
    set: 'held-out',
    mistakes: [
      { name: 'takes-rows-for-columns', large: false, replacements: [['next = r * columns', 'next = r * rows']] },
      { name: 'starts-in-a-wall', large: false, replacements: [["grid[0].charAt(0) == '.'", 'rows > 0']] },
      { name: 'never-goes-left', large: false, replacements: [['way < 4', 'way < 3']] },
    ],
  },
  {
    name: 'occurrences',
    set: 'held-out',
    mistakes: [
      { name: 'no-overlaps', large: false, replacements: [['k = border[m - 1]', 'k = 0']] },
      { name: 'keeps-the-last-border', large: false, replacements: [['    k = 0;\n', '']] },
      { name: 'falls-back-once', large: false, replacements: [['while (k > 0 && letter', 'if (k > 0 && letter']] },
    ],
  },
];
