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
    set: 'first',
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
    set: 'first',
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
  {
    name: 'drop-digits',
    set: 'held-out',
    mistakes: [
      { name: 'one-deletion-for-each-digit', large: false, replacements: [['while k > 0', 'if k > 0']] },
      {
        name: 'spare-deletions-take-the-greatest',
        large: false,
        replacements: [
          [
            'rest = "".join(kept[: len(kept) - k])',
            'rest = "".join(kept)\nif k > 0:\n    rest = rest.replace(rest[-1], "", k)',
          ],
        ],
      },
      {
        name: 'slices-off-each-leading-zero',
        large: true,
        replacements: [['rest = rest.lstrip("0")', 'while rest.startswith("0"):\n    rest = rest[1:]']],
      },
    ],
  },
  {
    name: 'least-rotation',
    set: 'held-out',
    mistakes: [
      { name: 'comparison-stops-at-the-end', large: false, replacements: [['same < n', 'std::max(i, j) + same < n']] },
      { name: 'starts-may-meet', large: false, replacements: [['if (i == j) j++;', '']] },
      { name: 'loser-moves-one-step', large: true, replacements: [['j += same + 1', 'j++']] },
    ],
  },
];
