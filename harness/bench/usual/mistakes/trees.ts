import type { UsualProblem } from './types.js';

export const TREES: readonly UsualProblem[] = [
  {
    name: 'diameter',
    set: 'first',
    mistakes: [
      { name: 'root-taken-as-an-end', large: false, replacements: [['distances(end)', 'from_root']] },
      {
        name: 'last-vertex-never-the-first-end',
        large: false,
        replacements: [['from_root.index(max(from_root))', 'max(range(1, n), key=from_root.__getitem__, default=1)']],
      },
      {
        name: 'recursion-limit',
        large: true,
        replacements: [
          [
            'stack = [first]\n            while stack:\n                u = stack.pop()\n                for v, w in near[u]:\n                    if far[v] < 0:\n                        far[v] = far[u] + w\n                        stack.append(v)',
            'for v, w in near[first]:\n                if far[v] < 0:\n                    far[v] = far[first] + w\n                    visit(v)',
          ],
        ],
      },
    ],
  },
  {
    name: 'all-distances',
    set: 'first',
    mistakes: [
      {
        name: 'parent-taken-as-the-lesser',
        large: false,
        replacements: [['edges[e].to == parent', 'edges[e].to < u']],
      },
      { name: 'pairs-in-32-bits', large: true, replacements: [['1LL * below', 'below']] },
      { name: 'room-for-one-direction', large: true, replacements: [['2 * MAX', 'MAX']] },
    ],
  },
  {
    name: 'common-ancestor',
    set: 'first',
    mistakes: [
      {
        name: 'short-jumps-first',
        large: false,
        replacements: [['int j = LEVELS - 1; j >= 0; j--', 'int j = 0; j < LEVELS; j++']],
      },
      {
        name: 'table-filled-by-vertex',
        large: false,
        replacements: [
          ['for (int v = 1; v <= n; v++) up', 'for (int k = 1; k < LEVELS; k++) up'],
          ['for (int k = 1; k < LEVELS; k++)\n', 'for (int v = 1; v <= n; v++)\n'],
        ],
      },
      {
        name: 'climbs-the-fork-step-by-step',
        large: true,
        replacements: [
          [
            'for (int j = LEVELS - 1; j >= 0; j--)\n    if (up[j][a] != up[j][b]) a = up[j][a], b = up[j][b];',
            'while (up[0][a] != up[0][b]) a = up[0][a], b = up[0][b];',
          ],
        ],
      },
    ],
  },
  {
    name: 'subtree-colours',
    set: 'held-out',
    mistakes: [
      {
        name: 'own-colour-counted-apart',
        large: false,
        replacements: [
          ['  below[u].insert(colour[u]);\n', ''],
          ['answer[u] = below[u].size();', 'answer[u] = below[u].size() + 1;\nbelow[u].insert(colour[u]);'],
        ],
      },
      {
        name: 'swaps-the-vertices-for-the-sets',
        large: false,
        replacements: [['below[u].swap(below[v]);', 'std::swap(u, v);']],
      },
      {
        name: 'always-merges-into-the-parent',
        large: true,
        replacements: [['if (below[u].size() < below[v].size()) below[u].swap(below[v]);', '']],
      },
    ],
  },
];
