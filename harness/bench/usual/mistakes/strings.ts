import type { UsualProblem } from './types.js';

export const STRINGS: readonly UsualProblem[] = [
  {
    name: 'occurrences',
    set: 'first',
    mistakes: [
      { name: 'no-overlaps', large: false, replacements: [['k = border[m - 1];', 'k = 0;']] },
      {
        name: 'border-falls-to-zero',
        large: false,
        replacements: [
          ['while (k > 0 && pattern[i] != pattern[k]) k = border[k - 1];', 'if (pattern[i] != pattern[k]) k = 0;'],
        ],
      },
      { name: 'starts-again-after-a-match', large: true, replacements: [['k = border[m - 1];', 'i -= m - 1, k = 0;']] },
    ],
  },
  {
    name: 'palindrome',
    set: 'first',
    mistakes: [
      {
        name: 'mirror-not-capped',
        large: false,
        replacements: [['min(radius[2 * centre - i], right - i)', 'radius[2 * centre - i]']],
      },
      {
        name: 'ends-not-padded',
        large: false,
        replacements: [['"#" + "#".join(input()) + "#"', '"#".join(input()) + "#"']],
      },
      { name: 'right-edge-never-moves', large: true, replacements: [['if i + k > right:', 'if i + k < right:']] },
    ],
  },
  {
    name: 'brackets',
    set: 'held-out',
    mistakes: [
      {
        name: 'joins-only-after-an-empty-pair',
        large: false,
        replacements: [['+ ending[open - 1]', '+ (open == i - 1 ? ending[open - 1] : 0)']],
      },
      { name: 'clears-bytes-for-ints', large: false, replacements: [['(n + 1) * sizeof(int)', 'n + 1']] },
      {
        name: 'clears-everything-for-each-test',
        large: true,
        replacements: [['(n + 1) * sizeof(int)', 'sizeof ending']],
      },
    ],
  },
  {
    name: 'spread-letters',
    set: 'held-out',
    mistakes: [
      { name: 'never-starts-with-a', large: false, replacements: [['last = -1', 'last = 0']] },
      {
        name: 'ranks-by-the-first-counts',
        large: false,
        replacements: [
          [
            'std::string order;',
            'std::string order;\nint total[26];\nfor (int c = 0; c < 26; c++) total[c] = left[c];',
          ],
          ['left[c] > left[pick]', 'total[c] > total[pick]'],
        ],
      },
      { name: 'copies-the-answer-for-each-letter', large: true, replacements: [['order += ', 'order = order + ']] },
    ],
  },
];
