import { expect, it } from 'vitest';
import { parseNotation } from '../../format/notation/parse.js';
import { printNotation } from '../../format/notation/print.js';
import { namesRead, renamed } from './names.js';

const main = (body, top = '') => `#include <bits/stdc++.h>\n${top}\nint main() { ${body} }`;
const LIST = 'n:1..9 k:1..n; a[n]:0..k';
const NAMED_LIST = 'N:1..9 W:1..N; cost[N]:0..W';
const named = (format, language, source) => printNotation(renamed(parseNotation(format), namesRead(source, language)));

it.each([
  ['cpp', main('cin >> N >> W; /* cin >> x; */ for (int i = 0; i < N; i++) cin >> cost[i];')],
  ['cpp', main('if (!(std::cin >> N >> W)) return 0; vector<int> cost(N); for (auto &x : cost) cin >> x;')],
  [
    'cpp',
    main('N = read(), W = read(); rep(i, N) cost[i] = read();', 'int read() { int x; scanf("%d", &x); return x; }'),
  ],
  [
    'c',
    main('take();', 'void take() { scanf("%d, %d", &N, &W); for (i = 1; i <= N; i++) { scanf("%d", cost + i); } }'),
  ],
  ['cpp', main('int t = 1; while (t--) { cin >> N >> W; for (int i = N; i--; ) cin >> cost[i]; }')],
  ['python', 'N, W = map(int, input().split())\ncost = list(map(int, input().split()))\n'],
  [
    'python',
    'ints = lambda: map(int, input().split())\ndef main():\n  N, W = ints(); cost = [x for x in ints()]\nmain()\n',
  ],
  ['python', 'N, W, *cost = map(int, open(0).read().split())\n'],
  [
    'java',
    `class Main { public static void main(String[] args) throws IOException {
      StringTokenizer st = new StringTokenizer(br.readLine());
      int N = Integer.parseInt(st.nextToken()), W = Integer.parseInt(st.nextToken());
      for (int i = 0; i < N; i++) cost[i] = in.nextInt();
    } }`,
  ],
])('takes the names of a program in %s (%#)', (language, source) => {
  expect(named(LIST, language, source)).toBe(NAMED_LIST);
});

it.each([
  [
    'tests in a function, with a total',
    't:1..9; t*(n:1..9; n*(x:0..9 y:x..9)); sum(n)<=20',
    main(
      'cin >> T; while (T--) solve();',
      'void solve() { cin >> m; for (int i = 0; i < m; i++) cin >> p[i].l >> p[i].r; }',
    ),
    'T:1..9; T*(m:1..9; m*(l:0..9 r:l..9)); sum(m)<=20',
  ],
  ['names that trade places', 'n:1..9 m:1..n', main('cin >> m >> n;'), 'm:1..9 n:1..m'],
  ['a word', 'n:1..9; s[n]:"ab"', main('cin >> L >> word;'), 'L:1..9; word[L]:"ab"'],
  [
    'a graph',
    'n:2..9 m:1..n; graph(n,m)',
    main('cin >> V >> E; while (E--) cin >> a >> b;'),
    'V:2..9 E:1..V; graph(V,E)',
  ],
  ['only what is read for sure', LIST, main('cin >> N >> W; if (N) for (;;) cin >> b[i];'), 'N:1..9 W:1..N; a[N]:0..W'],
  ['no list after its item', LIST, main('cin >> N >> W; while (N--) cin >> x;'), 'N:1..9 W:1..N; a[N]:0..W'],
  ['no keyword, and no name that another field keeps', LIST, main('cin >> k >> sum; while (k--) cin >> i;'), LIST],
  ['nothing if a loop has another bound', LIST, main('cin >> N >> W; for (int i = 0; i < W; i++) cin >> b[i];'), LIST],
  ['nothing if a list is read as a number', LIST, main('cin >> N >> W >> X;'), LIST],
])('renames %s', (_, format, source, expected) => {
  expect(named(format, 'cpp', source)).toBe(printNotation(parseNotation(expected)));
});

it('names the rows of a Python comprehension', () => {
  const source = 'H, W = map(int, input().split())\nboard = [input().strip() for _ in range(H)]\n';
  expect(named('n:1..9 m:1..9; n*(s[m]:".#")', 'python', source)).toBe(
    printNotation(parseNotation('H:1..9 W:1..9; H*(board[W]:".#")')),
  );
});
