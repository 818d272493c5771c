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
  {
    name: 'billboard',
    set: 'first',
    mistakes: [
      { name: 'never-reaches-left', large: false, replacements: [['i - rising.back() - 1', 'i - top']] },
      {
        name: 'equal-plank-not-pushed',
        large: false,
        replacements: [['rising.push_back(i);', 'if (height[rising.back()] < height[i]) rising.push_back(i);']],
      },
      { name: 'area-multiplied-in-int', large: true, replacements: [['1LL * ', '']] },
    ],
  },
  {
    name: 'ferry',
    set: 'first',
    mistakes: [
      { name: 'search-starts-at-the-average', large: false, replacements: [['max(weights),', 'sum(weights) // k,']] },
      {
        name: 'search-ends-at-the-average-plus-the-lightest',
        large: false,
        replacements: [['max(weights), sum(weights)', 'max(weights), sum(weights) // k + min(weights)']],
      },
      {
        name: 'pops-from-the-front-of-a-list',
        large: true,
        replacements: [
          ['for weight in weights:', 'waiting = list(weights)\n    while waiting:\n        weight = waiting.pop(0)'],
        ],
      },
    ],
  },
  {
    name: 'bookings',
    set: 'first',
    mistakes: [
      {
        name: 'stops-at-any-equal-end',
        large: false,
        replacements: [
          [
            'if (bookings[middle].end <= time)',
            'if (bookings[middle].end == time) return middle + 1;\nif (bookings[middle].end < time)',
          ],
        ],
      },
      { name: 'sorted-by-start', large: false, replacements: [['a.end < b.end', 'a.start < b.start']] },
      {
        name: 'sorted-by-insertion',
        large: true,
        replacements: [
          [
            'std::sort(bookings.begin(), bookings.end(), [](Booking a, Booking b) { return a.end < b.end; });',
            'for (int i = 1; i < n; i++)\nfor (int j = i; j > 0 && bookings[j].end < bookings[j - 1].end; j--) std::swap(bookings[j], bookings[j - 1]);',
          ],
        ],
      },
    ],
  },
  {
    name: 'steady-stretches',
    set: 'held-out',
    mistakes: [
      {
        name: 'equal-highs-merged',
        large: false,
        replacements: [
          ['highs[-1] < value', 'highs[-1] <= value'],
          ['while highs[0] - lows[0] > k:', 'while highs and highs[0] - lows[0] > k:'],
        ],
      },
      {
        name: 'shrinks-one-step-only',
        large: false,
        replacements: [['while highs[0] - lows[0] > k:', 'if highs[0] - lows[0] > k:']],
      },
      {
        name: 'takes-the-minimum-of-a-slice',
        large: true,
        replacements: [['highs[0] - lows[0]', 'highs[0] - min(a[left : right + 1])']],
      },
    ],
  },
  {
    name: 'distinct-in-range',
    set: 'held-out',
    mistakes: [
      { name: 'remembers-the-first-place', large: false, replacements: [['last.put(', 'last.putIfAbsent(']] },
      {
        name: 'tree-stops-before-its-last-place',
        large: false,
        replacements: [['at < tree.length', 'at < tree.length - 1']],
      },
      {
        name: 'output-joined-with-plus',
        large: true,
        replacements: [
          ['StringBuilder out = new StringBuilder();', 'String out = "";'],
          ["out.append(answer[j]).append('\\n');", 'out += answer[j] + "\\n";'],
        ],
      },
    ],
  },
  {
    name: 'best-xor',
    set: 'held-out',
    mistakes: [
      { name: 'top-bit-left-out', large: false, replacements: [['BITS = 30', 'BITS = 29']] },
      {
        name: 'empty-prefix-inserted-once',
        large: false,
        replacements: [
          ['    insert(0);\n', ''],
          ['while (tests--)', 'insert(0);\nwhile (tests--)'],
        ],
      },
      { name: 'trie-of-ten-nodes-a-number', large: true, replacements: [['MAX * BITS', 'MAX * 10']] },
    ],
  },
  {
    name: 'exam-days',
    set: 'held-out',
    mistakes: [
      {
        name: 'shortest-range-first',
        large: false,
        replacements: [['a.right < b.right', 'a.right - a.left < b.right - b.left']],
      },
      {
        name: 'earliest-start-first',
        large: false,
        replacements: [['a.right < b.right', 'a.left != b.left ? a.left < b.left : a.right < b.right']],
      },
      { name: 'path-not-compressed', large: true, replacements: [['later[day] = firstFree(', 'firstFree(']] },
    ],
  },
];
