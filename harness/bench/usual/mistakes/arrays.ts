import type { UsualProblem } from './types.js';

/** With queries, and several tests in a file. */
export const ARRAYS: readonly UsualProblem[] = [
  {
    name: 'exact-sum',
    set: 'first',
    mistakes: [
      { name: 'empty-prefix-missed', large: false, replacements: [['seen[0] = 1;', '']] },
      {
        name: 'counts-the-empty-subarray',
        large: false,
        replacements: [
          ['seen[sum]++;', ''],
          ['sum += a;', 'sum += a;\nseen[sum]++;'],
        ],
      },
      { name: 'count-in-32-bits', large: true, replacements: [['long long found', 'int found']] },
    ],
  },
  {
    name: 'inversions',
    set: 'first',
    mistakes: [
      { name: 'ties-count', large: false, replacements: [['a[i] <= a[j]', 'a[i] < a[j]']] },
      { name: 'right-rest-not-copied', large: false, replacements: [['while (j < to) merged[k++] = a[j++];', '']] },
      {
        name: 'new-buffer-for-each-merge',
        large: true,
        replacements: [['int i = from,', 'merged = new int[a.length];\nint i = from,']],
      },
    ],
  },
  {
    name: 'rising',
    set: 'first',
    mistakes: [
      { name: 'allows-ties', large: false, replacements: [['bisect_left', 'bisect_right']] },
      { name: 'infinity-is-a-legal-value', large: false, replacements: [['10**18', '10**9']] },
      {
        name: 'linear-search',
        large: true,
        replacements: [
          ['at = bisect.bisect_left(tails, value)', 'at = 0\n        while tails[at] < value:\n            at += 1'],
        ],
      },
    ],
  },
  {
    name: 'range-sums',
    set: 'first',
    mistakes: [
      { name: 'pending-overwritten', large: false, replacements: [['pending += amount', 'pending = amount']] },
      { name: 'halves-taken-as-equal', large: false, replacements: [['to - middle,', 'middle - from + 1,']] },
      { name: 'tree-of-2n-nodes', large: true, replacements: [['4 * MAX', '2 * MAX']] },
    ],
  },
  {
    name: 'commonest',
    set: 'first',
    mistakes: [
      {
        name: 'tie-goes-to-the-first',
        large: false,
        replacements: [[' || (times[a[i]] == times[best] && a[i] < best)', '']],
      },
      { name: 'clears-by-index', large: false, replacements: [['times[a[i]] = 0;', 'times[i + 1] = 0;']] },
      {
        name: 'clears-everything-for-each-test',
        large: true,
        replacements: [['for (int i = 0; i < n; i++) times[a[i]] = 0;', 'memset(times, 0, sizeof times);']],
      },
    ],
  },
];
