import type { UsualProblem } from './types.js';

export const GRIDS: readonly UsualProblem[] = [
  {
    name: 'maze',
    set: 'first',
    mistakes: [
      { name: 'start-may-be-a-wall', large: false, replacements: [["if (grid[0][0] == '.') ", '']] },
      { name: 'never-goes-up', large: false, replacements: [['d < 4', 'd < 3']] },
      { name: 'queue-a-digit-short', large: true, replacements: [['1000005', '100005']] },
    ],
  },
  {
    name: 'empty-square',
    set: 'first',
    mistakes: [
      { name: 'corner-not-checked', large: false, replacements: [[', above[c])', ')']] },
      { name: 'best-starts-at-one', large: false, replacements: [['best = 0', 'best = 1']] },
      {
        name: 'grows-each-square-from-nothing',
        large: true,
        replacements: [
          [
            'sides[c + 1] = min(sides[c], above[c + 1], above[c]) + 1',
            'side = 1\n                while side <= above[c] and grid[r - side][c] == grid[r][c - side] == ".":\n                    side += 1\n                sides[c + 1] = side',
          ],
        ],
      },
    ],
  },
  {
    name: 'lakes',
    set: 'first',
    mistakes: [
      { name: 'stops-draining-at-the-border', large: false, replacements: [['enclosed = False', 'return False']] },
      {
        name: 'corners-join-water',
        large: false,
        replacements: [['(r, c + 1))', '(r, c + 1), (r - 1, c - 1), (r - 1, c + 1), (r + 1, c - 1), (r + 1, c + 1))']],
      },
      { name: 'drains-by-recursion', large: true, replacements: [['stack.append((y, x))', 'enclosed &= drain(y, x)']] },
    ],
  },
  {
    name: 'downhill',
    set: 'held-out',
    mistakes: [
      { name: 'negative-index-wraps', large: false, replacements: [['0 <= x < columns', 'x < columns']] },
      {
        name: 'starts-only-at-the-highest',
        large: false,
        replacements: [
          [
            'print(max(longest(r, c) for r, c in cells))',
            'print(max((heights[r][c], longest(r, c)) for r, c in cells)[1])',
          ],
        ],
      },
      {
        name: 'recursion-limit',
        large: true,
        replacements: [['cells.sort(key=lambda cell: heights[cell[0]][cell[1]])\n', '']],
      },
    ],
  },
];
