// Each rule is held to a plain test of its own, on cases of every size, on replays and on edited replays.

import { expect, it } from 'vitest';
import { draw, drawRecipe } from '../../drawer.js';
import { between, streamOf } from '../../random.js';
import { parse } from '../../reader.js';
import { replay } from '../../replayer.js';
import { OPENING_STYLES } from '../../style.js';
import { compileNotation } from '../compile.js';
import { parseNotation } from '../parse.js';
import { printNotation } from '../print.js';

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const differ = (items) => new Set(items).size === items.length;
const cellsOf = (grid) => grid.flatMap((row) => [...row]);
const count = (items, value) => items.filter((item) => item === value).length;
const inOrder = (items, holds) => items.every((item, at) => at === 0 || holds(items[at - 1], item));
const rimOf = (grid) => [...grid[0], ...grid.at(-1), ...grid.flatMap((row) => [row[0], row.at(-1)])];
const isPrime = (n) => n > 1 && Array.from({ length: Math.sqrt(n) - 1 }).every((_, at) => n % (at + 2));

function isConnected(grid, members, open = members) {
  const all = grid.flatMap((row, x) => [...row].flatMap((cell, y) => (members.includes(cell) ? [[x, y]] : [])));
  const queue = all.slice(0, 1);
  const seen = new Set(queue.map(String));
  for (const [x, y] of queue)
    for (const next of [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ])
      if ([...open].includes(grid[next[0]]?.[next[1]]) && seen.size < seen.add(String(next)).size) queue.push(next);
  return all.every((cell) => seen.has(String(cell)));
}

function isBalanced(text) {
  const shorter = text.replace(/\(\)|\[\]|x/g, '');
  return text === '' || (shorter !== text && isBalanced(shorter));
}

function staysOn(moves, [x, y], isFree) {
  return [...moves].every((move) => {
    [x, y] = [x + Number(move === 'D') - Number(move === 'U'), y + Number(move === 'R') - Number(move === 'L')];
    return isFree(x, y);
  });
}

const climbs = (parentOf, vertex, steps) =>
  vertex === undefined || (steps > 0 && climbs(parentOf, parentOf(vertex), steps - 1));
const turnsOf = ({ x, y }) =>
  x.map(
    (_, at) =>
      (x.at(at - 1) - x.at(at - 2)) * (y[at] - y.at(at - 1)) - (y.at(at - 1) - y.at(at - 2)) * (x[at] - x.at(at - 1)),
  );
const areaOf = ({ x, y }) => total(x.map((_, at) => x.at(at - 1) * y[at] - x[at] * y.at(at - 1)));

function keepsASet({ kind, x, y }) {
  const set = new Set();
  return kind.every((each, at) => (each === 1 ? set.size < set.add(x[at]).size : set.delete(y[at])));
}

/** The notation, what must hold, an illegal input and its error. The first field is a size. */
const RULES = [
  [
    'n:2..20; a[n][n]:0..6 once 9',
    ({ a }) => count(cellsOf(a), 9) === 1 && cellsOf(a).every((x) => x <= 6 || x === 9),
    '2\n9 9\n0 0',
    'a has 9 2 times',
  ],
  [
    'n:2..20; a[n][n]:0..6 once(a,9)',
    ({ a }) => count(cellsOf(a), 9) === 1,
    '2\n9 7\n0 0',
    'a is 7, but it must be from 0 to 6, or 9',
  ],
  [
    'r:4..40 c:4..40; g[r][c]:".#" once "SE" border "#" connected(g,".SE") g[2][2]!="#"',
    ({ g }) =>
      rimOf(g).every((x) => x === '#') &&
      count(cellsOf(g), 'S') === 1 &&
      count(cellsOf(g), 'E') === 1 &&
      isConnected(g, '.SE') &&
      g[1][1] !== '#',
    '4 4\n####\n#S##\n##E#\n####',
    'no way leads from g[2][2] to g[3][3]',
  ],
  [
    'r:2..40 c:2..40; r*(g[c]:".#" once "SE") connected(g,"SE",".")',
    ({ g }) => isConnected(g, 'SE', '.SE'),
    '2 2\nS#\n#E',
    'no way leads',
  ],
  [
    'r:3..30 c:3..30; g[r][c]:"." border(g,"XD") count(g,"D")>=1',
    ({ g }) =>
      !rimOf(g).includes('.') && cellsOf(g).includes('D') && g.slice(1, -1).every((row) => /^.\.+.$/.test(row)),
    '3 3\nXXX\nXXX\nXXD',
    'g[2][2] is "X"',
  ],
  [
    'n:3..50 m:3..50; x:0..n-1 y:0..m-1; a[n][m]:0..1 border(a,1) a[x+1][y+1]==0 0<x<n-1 0<y<m-1',
    ({ a, x, y }) => rimOf(a).every((cell) => cell === 1) && a[x][y] === 0,
    '3 3\n1 1\n1 1 1\n1 1 1\n1 1 1',
    'a[x+1][y+1]==0 must hold',
  ],
  [
    'n:1..30; g[n][n]:".#"; q:1..30; q*(x:1..n y:1..n g[x][y]==".")',
    ({ g, x, y }) => x.every((row, at) => g[row - 1][y[at] - 1] === '.'),
    '2\n.#\n##\n1\n1 2',
    'y is 2, but g[x][y]=="." must hold',
  ],
  [
    'n:4..30 m:1..10; a[n][n]:0..2 m<=count(a,2)<=10 count(a,1)>=2 a[1][1]==0 a[n][n]==0',
    ({ a, m }) =>
      count(cellsOf(a), 2) >= m &&
      count(cellsOf(a), 2) <= 10 &&
      count(cellsOf(a), 1) >= 2 &&
      a[0][0] + a.at(-1).at(-1) === 0,
    `4 2\n0 1 1 2\n${'0 0 0 0\n'.repeat(3)}`,
    'm<=count(a,2)<=10 must hold',
  ],
  [
    'n:1..40; a[n][n]:1..1e6 symmetric diagonal 0',
    ({ a }) => a.every((row, x) => row.every((cell, y) => cell === a[y][x] && (cell === 0) === (x === y))),
    '2\n0 1\n2 0',
    'a[1][2] and a[2][1] differ',
  ],
  [
    'r:1..30 c:1..30; m[r][c]:1..r*c distinct',
    ({ m }) => differ(m.flat()),
    '2 2\n1 2\n3 1',
    'm is 1, but that is taken already',
  ],
  ['n:1..300; perm(n) p[1]==1', ({ p }) => differ(p) && p[0] === 1, '2\n2 1', 'p[1]==1 must hold'],
  [
    'n:1..600; n*(s[1..2]:"a-z") distinct(s)',
    ({ s }) => differ(s),
    '2\nab\nab',
    's is "ab", but that is taken already',
  ],
  [
    'n:1..600; n*(s[8]:"ab0") distinct(s) sorted(s)',
    ({ s }) => inOrder(s, (a, b) => a <= b) && differ(s),
    '2\nbbbbbbbb\naaaaaaaa',
    's[2] is out of order',
  ],
  ['n:1..60; n*(c:"a-h""1-8" distinct)', ({ c }) => differ(c), '2\na1\na1', 'taken already'],
  ['n:1..26; s[n]:"a-z" distinct', ({ s }) => differ([...s]), '2\naa', 'at letter 2, but that is taken already'],
  ['n:1..900; a[n]:0.00..9.99 distinct', ({ a }) => differ(a), '2\n0.5 0.50', 'taken already'],
  ['n:1..900; a[n]:0..1e18 distinct', ({ a }) => differ(a), '2\n5 5', 'taken already'],
  [
    'n:1..900; n*(x:1..30 y:1..30) distinct(x,y)',
    ({ x, y }) => differ(x.map((each, at) => `${each} ${y[at]}`)),
    '2\n1 2\n1 2',
    'y is 2, but distinct(x,y) must hold',
  ],
  [
    'm:1..435; m*(u:1..30 v:1..30 u!=v unordered(u,v))',
    ({ u, v }) => differ(u.map((each, at) => String([each, v[at]].sort()))) && u.every((each, at) => each !== v[at]),
    '2\n1 2\n2 1',
    'unordered(u,v) must hold',
  ],
  ['n:1..900; s[n]:"()[]" balanced', ({ s }) => isBalanced(s), '4\n([)]', 'at letter 3, but balanced(s) must hold'],
  ['t:1..200; t*(s[1..30]:"()x" balanced(s))', ({ s }) => s.every(isBalanced), '1\nx(', 'balanced(s) must hold'],
  [
    'n:1..200; n*(s[1..30]:"a-z " words)',
    ({ s }) => s.every((line) => /^\w+( \w+)*$/.test(line)),
    '1\na  b',
    'words(s) must hold',
  ],
  ['n:1..200; s[n]:"a " trimmed', ({ s }) => s === s.trim(), '2\na ', 'trimmed(s) must hold'],
  ['n:1..200; a[n]:1..1e6 prime', ({ a }) => a.every(isPrime), '1\n91', 'a is 91, but prime(a) must hold'],
  ['n:1..900 k:1..1e6; a[n]:1..50 sum(a)==k', ({ a, k }) => total(a) === k, '2 5\n1 1', 'sum(a)==k must hold'],
  ['n:1..900; n*(x:-9..9 y:0..1) sum(x)==0', ({ x }) => total(x) === 0, '1\n1 1', 'sum(x)==0 must hold'],
  [
    'n:2..900; a[n]:1..1e9 min(a)==1 max(a)>=7; k:1..sum(a)',
    ({ a, k }) => a.includes(1) && a.some((x) => x >= 7) && k <= total(a),
    '2\n1 7\n9',
    'k is 9, above 8',
  ],
  [
    't:1..40; t*(n:1..40; a[n]:1..99 sum(a)<=100)',
    ({ a }) => a.every((each) => total(each) <= 100),
    '1\n2\n99 2',
    'a is 2, above 1',
  ],
  [
    'n:3..900; a[1..n]:1..9 len(a)>=3; b[len(a)]:1..9 b[i]>=a[i]',
    ({ a, b }) => a.length >= 3 && a.every((x, at) => b[at] >= x),
    '3\n1 2',
    'length of a is 2, below 3',
  ],
  ['n:1..900; a[n]:1..3 a[i]!=a[i+1]', ({ a }) => inOrder(a, (x, y) => x !== y), '2\n1 1', 'a[i]!=a[i+1] must hold'],
  ['n:2..900; a[n]:1..n a!=i', ({ a }) => a.every((x, at) => x !== at + 1), '2\n2 2', 'a!=i must hold'],
  [
    'n:1..900; s[n]:"0-9" s[1]!="0" s[i]==s[n+1-i]',
    ({ s }) => s[0] !== '0' && s === [...s].reverse().join(''),
    '2\n12',
    'must hold',
  ],
  ['n:1..900; n*(x:1..1e9 x[i]>=x[i-1])', ({ x }) => inOrder(x, (a, b) => a <= b), '2\n2\n1', 'x[i]>=x[i-1] must hold'],
  [
    '1<=q,n<=900; q*(0<=a<b<=n)',
    ({ a, b, n }) => a.every((x, at) => x < b[at] && b[at] <= n),
    '1 5\n3 3',
    'b is 3, below 4',
  ],
  [
    'q:1..900; q*(x:1..1e9 y:1..1e9 x==1 or y==1 or x+y==1e9)',
    ({ x, y }) => x.every((a, at) => a === 1 || y[at] === 1 || a + y[at] === 1e9),
    '1\n2 2',
    'must hold',
  ],
  [
    'q:1..900; q*(x:1..1e9 y:1..1e9 gcd(x,y)==1)',
    ({ x, y }) => x.every((a, at) => a % 2 || y[at] % 2),
    '1\n6 9',
    'gcd(x,y)==1 must hold',
  ],
  [
    'q:1..900 n:1..9; a[n]:1..1e9; q*(x:1..1e9 x in a y:1..10 y not in a)',
    ({ a, x, y }) => x.every((each) => a.includes(each)) && !y.some((each) => a.includes(each)),
    '1 1\n5\n4 1',
    'x is 4, but x in a must hold',
  ],
  [
    'q:1..300; 3*(s[1..5]:"a-z"); q*(t[1..5]:"a-z" t in s)',
    ({ s, t }) => t.every((each) => s.includes(each)),
    '1\na\nb\nc\nd',
    't in s must hold',
  ],
  [
    'q:1..900; q*(1 x:1..1000 distinct | 2 x:1..1000 x not in x)',
    ({ kind, x }) =>
      x.every((each, at) => !x.some((other, before) => before < at && other === each && kind[before] === 1)),
    '2\n1 5\n2 5',
    'x not in x must hold',
  ],
  ['q:1..900; q*(1 x:1..1e9 x not in x | 2 y:1..1e9 y from x)', keepsASet, '3\n1 5\n2 5\n2 5', 'y from x must hold'],
  [
    'q:1..900; q*(1 x:1..9 | 2) count(kind,2)>=1',
    ({ kind }) => kind.includes(2),
    '1\n1 1',
    'count(kind,2)>=1 must hold',
  ],
  [
    'q:1..900; q*((push x:1..9 | pop) count(kind,"pop")<=count(kind,"push"))',
    ({ kind }) => kind.every((_, at) => 2 * count(kind.slice(0, at + 1), 'pop') <= at + 1),
    '1\npop',
    'must hold',
  ],
  [
    'n:2..900; tree(n) u<v; 1<=u<=n',
    ({ n }, text) =>
      text
        .split('\n')
        .slice(1, n)
        .every((line) => inOrder(line.split(' '), (a, b) => +a < +b)),
    '2\n2 1\n1',
    'u<v must hold',
  ],
  [
    'n:2..300 m:0..900; graph(n, m, multi, directed) u!=v',
    ({ u, v }) => u.every((x, at) => x !== v[at]),
    '2 1\n1 1',
    'u!=v must hold',
  ],
  [
    'n:2..300 m:1..900; graph(n, m, connected, from 0, c:-9..9, d:{L,R}) u>v c!=0',
    ({ n, u, v, w, d }) =>
      u.every((x, at) => x > v[at] && x < n && w[at] !== 0 && 'LR'.includes(d[at])) && v.includes(0),
    '2 1\n2 1 1 L',
    'u is 2, above 1',
  ],
  [
    'n:2..900; tree(n, rooted) u<v',
    ({ u, v }) => differ([1, ...v]) && u.every((x, at) => x < v[at]),
    '3\n1 3\n2 3',
    '3 has two parents',
  ],
  ['n:2..900 r:1..n; tree(n) rooted(v,u,r)', ({ u, r }) => differ([r, ...u]), '2 1\n1 2', '1 has a parent'],
  [
    'n:1..300; p[n]:-1..n-1 parents(p,-1)',
    ({ n, p }) => count(p, -1) === 1 && p.every((_, at) => climbs((x) => p[x], at, n + 1)),
    '3\n-1 2 1',
    '2 is its own ancestor',
  ],
  [
    'n:1..300; n*(p:0..n parents 0)',
    ({ n, p }) => count(p, 0) === 1 && p.every((x) => climbs((y) => p[y - 1], x, n + 1)),
    '2\n0\n0',
    'p has 2 roots',
  ],
  [
    'k:1..900 r:2..5 c:1..5 x:1..r y:1..c; s[k]:"UDLR" walk(s,"UDLR",x,y,r,c)',
    ({ s, x, y, r, c }) => staysOn(s, [x, y], (a, b) => a >= 1 && b >= 1 && a <= r && b <= c),
    '2 2 2 1 1\nRR',
    'at letter 2, but walk(s,"UDLR",x,y,r,c) must hold',
  ],
  [
    'k:1..900; g[4][4]:".#" g[1][1]=="." g[1][2]=="."; k*(d:{U,D,L,R}) walk(d,"UDLR",1,1,g,"#")',
    ({ d, g }) => staysOn(d, [1, 1], (a, b) => g[a - 1]?.[b - 1] === '.'),
    `1\n..##\n${'####\n'.repeat(3)}D`,
    'must hold',
  ],
  [
    'n:3..900; n*(x:-1e4..1e4 y:-1e4..1e4) polygon(x,y)',
    (points) => differ(points.x.map((x, at) => `${x} ${points.y[at]}`)) && areaOf(points) !== 0,
    '4\n0 0\n1 1\n1 0\n0 1',
    'no simple polygon',
  ],
  [
    'n:3..900; n*(x:0..1e5 y:0..1e5) convex(x,y) clockwise(x,y)',
    (points) => turnsOf(points).every((turn) => turn < 0),
    '3\n0 0\n1 0\n0 1',
    'the other way',
  ],
  [
    'n:1..200; n*(t:/[a-z]{3}-\\d+/ distinct len(t)<=9)',
    ({ t }) => differ(t) && t.every((x) => /^[a-z]{3}-\d{1,5}$/.test(x)),
    '1\nab-1',
    'which does not match',
  ],
  [
    'n:1..100; n*(a:-10^400..10^99 b:1..1e100 a<b)',
    ({ a, b }) => a.every((x, at) => x < b[at] && x >= -(10n ** 400n) && b[at] <= 10n ** 100n),
    '1\n01 5',
    'not a plain whole number',
  ],
];

it.each(RULES)('keeps to %s', (notation, holds, illegal, message) => {
  const format = compileNotation(notation);
  const random = streamOf(notation);
  const drawn = Array.from({ length: 44 }, (_, at) => draw(format, random, at < 40 ? 'small' : 'medium'));
  for (const { text, value } of drawn) {
    expect(holds(value, text), text).toBe(true);
    const { entries } = parse(format, text);
    expect(replay(format, entries)?.text).toBe(text);
    const changed = between(random, 0, entries.length - 1);
    const edited = replay(format, entries.with(changed, { ...entries[changed], value: between(random, 0, 3) }));
    if (edited) expect(holds(parse(format, edited.text).value, edited.text), edited.text).toBe(true);
  }
  expect(new Set(drawn.map(({ text }) => text)).size).toBeGreaterThan(10);
  expect(() => parse(format, `${illegal}\n`)).toThrow(message);
});

it.each(RULES)('builds %s at its bounds, in most of the usual shapes', (notation, holds) => {
  const format = compileNotation(notation);
  const built = OPENING_STYLES.flatMap(
    (style, at) =>
      drawRecipe(format, streamOf(`${at}`), { style: { ...style, tests: 'most' }, rules: new Map() }) ?? [],
  );
  for (const { text } of built) expect(holds(parse(format, text).value, text), text).toBe(true);
  const largest = /\.\.(\d+)|<=(\d+)/.exec(notation).slice(1).join('');
  expect(built.filter(({ text }) => text.split(/\s/, 1)[0] === largest).length).toBeGreaterThan(
    OPENING_STYLES.length / 2,
  );
});

it.each(RULES)('prints %s so that it draws the same', (notation) => {
  const printed = printNotation(parseNotation(notation));
  const [first, second] = [notation, printed].map((text) => draw(compileNotation(text), streamOf(''), 'medium').text);
  expect([printNotation(parseNotation(printed)), second]).toEqual([printed, first]);
});
