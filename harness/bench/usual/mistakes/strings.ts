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
];
