import type { UsualProblem } from './types.js';

export const GRAPHS: readonly UsualProblem[] = [
  {
    name: 'cheapest-route',
    set: 'first',
    mistakes: [
      { name: 'infinity-too-small', large: false, replacements: [['1e18', '0x3f3f3f3f']] },
      {
        name: 'stops-on-first-reaching-the-goal',
        large: false,
        replacements: [['while (!heap.empty())', 'while (!heap.empty() && best[n] == FAR)']],
      },
      { name: 'stale-entries-expanded', large: true, replacements: [['if (length > best[u]) continue;', '']] },
    ],
  },
  {
    name: 'largest-group',
    set: 'first',
    mistakes: [
      { name: 'joins-a-group-to-itself', large: false, replacements: [['if (a != b)', 'if (u != v)']] },
      {
        name: 'links-the-vertex-for-its-root',
        large: false,
        replacements: [
          ['std::swap(a, b);', 'std::swap(a, b), std::swap(u, v);'],
          ['parent[b] = a;', 'parent[v] = a;'],
        ],
      },
      { name: 'unbalanced-union', large: true, replacements: [['if (members[a] < members[b]) std::swap(a, b);', '']] },
    ],
  },
  {
    name: 'task-order',
    set: 'first',
    mistakes: [
      {
        name: 'cycle-seen-only-with-no-start',
        large: false,
        replacements: [['static_cast<int>(order.size()) < n', 'order.empty()']],
      },
      {
        name: 'ready-after-one-rule',
        large: false,
        replacements: [
          ['--waits[v] == 0', 'waits[v] > 0'],
          ['ready.push_back(v);', 'waits[v] = 0, ready.push_back(v);'],
        ],
      },
      {
        name: 'scans-for-the-next-task',
        large: true,
        replacements: [
          [
            'if (--waits[v] == 0) ready.push_back(v);',
            'waits[v]--;\nfor (int v = 1; v <= n && ready.empty(); v++)\nif (waits[v] == 0) ready.push_back(v);',
          ],
          ['order.push_back(u);', 'order.push_back(u);\nwaits[u] = -1;'],
        ],
      },
    ],
  },
  {
    name: 'bridges',
    set: 'first',
    mistakes: [
      { name: 'skips-every-edge-to-the-parent', large: false, replacements: [['arc == back', 'v == target[back]']] },
      { name: 'compares-two-lows', large: false, replacements: [['low[v] > entered[u]', 'low[v] > low[u]']] },
      { name: 'room-for-one-direction', large: true, replacements: [['400005', '200005']] },
    ],
  },
  {
    name: 'strong-groups',
    set: 'held-out',
    mistakes: [
      { name: 'follows-edges-into-closed-groups', large: false, replacements: [['else if (onPath[v])', 'else']] },
      {
        name: 'unmarked-on-return',
        large: false,
        replacements: [
          ['while (onPath[u]) onPath[path.back()] = false, path.pop_back();\n  }', '}\nonPath[u] = false;'],
        ],
      },
      {
        name: 'searches-the-stack',
        large: true,
        replacements: [['(onPath[v])', '(std::find(path.begin(), path.end(), v) != path.end())']],
      },
    ],
  },
];
