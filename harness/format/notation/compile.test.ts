import { describe, expect, it } from 'vitest';
import { packagePath } from '../../bundle.js';
import { draw } from '../drawer.js';
import { streamOf } from '../random.js';
import { parse } from '../reader.js';
import { compileNotation } from './compile.js';

const read = (notation, text) => parse(compileNotation(notation), text).value;
const drawn = (format, lane, count) => Array.from({ length: count }, (_, at) => draw(format, streamOf(`${at}`), lane));

it.each([
  ['n:1..2e5 k:1..n; a[n]:-1e9..1e9', '2 1\n-5 7\n', { n: 2, k: 1, a: [-5, 7] }],
  [
    'x:0..10^18+9\ny : x - 1 .. 2x',
    '1000000000000000009\n2000000000000000018\n',
    { x: 10n ** 18n + 9n, y: 2n * 10n ** 18n + 18n },
  ],
  ['n:1..9; s[n]:"a-c" t[1..5]:"+-*" c:"xy"', '2\nac -* y\n', { n: 2, s: 'ac', t: '-*', c: 'y' }],
  ['n:2..9; n-1*(p:1..i)', '3\n1\n2\n', { n: 3, p: [1, 2] }],
  ['n:1..9 n*[x:0..9 y:0..9]', '2 1 2 3 4\n', { n: 2, x: [1, 3], y: [2, 4] }],
  ['n:1..9; perm(n); perm(n)', '2\n2 1\n1 2\n', { n: 2, p: [2, 1], p2: [1, 2] }],
  ['n:1..9; tree(n, w:0..5)', '2\n2 1 0\n', { n: 2, u: [2], v: [1], w: [0] }],
  [
    'q:1..9; q*(add x:1..9 | "?" | sum l:1..9)',
    '3\n?\nadd 4\nsum 2\n',
    { q: 3, kind: ['?', 'add', 'sum'], x: [undefined, 4, undefined], l: [undefined, undefined, 2] },
  ],
  ['p:0.00..1 d:{L,R} t:"0-2""0-9"":""0-5"', '0.25 R 23:5\n', { p: 0.25, d: 'R', t: '23:5' }],
  ['r:1..3 c:2..3; g[r][c]:".#" once "SE"; m[r][2]:0..9', '1 3\nE.S\n4 5\n', { r: 1, c: 3, g: ['E.S'], m: [[4, 5]] }],
  ['a[1..5]:1..9; 1..4*(x:1..9; y:1..9)', '1 2 3\n4\n5\n6\n7\n', { a: [1, 2, 3], x: [4, 6], y: [5, 7] }],
  ['n:0..9; a[n]:1..9; 0', '0\n\n0\n', { n: 0, a: [] }],
])('reads by %j, and reads back what it draws', (notation, text, value) => {
  expect(read(notation, text)).toEqual(value);
  const format = compileNotation(notation);
  for (const input of drawn(format, 'small', 60)) expect(parse(format, input.text).value).toEqual(input.value);
});

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const rises = (numbers) => numbers.every((number, at) => at === 0 || number > numbers[at - 1]);

it.each([
  ['n:1..1e3 m:1..1e3 n*m<=500', ({ n, m }) => n * m <= 500, '30 30', 'm is 30, above 16'],
  [
    'n:1..50 n%2==0; a[n]:1..99 a%3!=0',
    ({ n, a }) => n % 2 === 0 && a.every((x) => x % 3),
    '3\n1 1 1',
    'n is 3, but n%2==0 must hold',
  ],
  [
    'q:1..9; q*(u:1..3 v:1..3 u!=v)',
    ({ u, v }) => u.every((x, at) => x !== v[at]),
    '1\n2 2',
    'line 2: v is 2, but u!=v must hold',
  ],
  ['n:1..20; a[n]:1..25 sorted distinct', ({ a }) => rises(a), '2\n3 3', 'a is 3, below 4'],
  [
    'n:1..20; n*(x:1..25 distinct descending y:0..1)',
    ({ x }) => rises(x.toReversed()),
    '2\n3 0\n4 0',
    'x is 4, above 2',
  ],
  [
    'n:1..9; a[n]:0..1e18 distinct',
    ({ a }) => new Set(a).size === a.length,
    '2\n5 5',
    'a is 5, but that is taken already',
  ],
  ['t:1..9; t*(n:1..30; a[n]:0..n); sum(n)<=30', ({ n }) => total(n) <= 30, '2\n30', 'line 2: n is 30, above 29'],
  [
    't:1..9; t*(r:1..40 c:1..40; g[r][c]:"01"); sum(r*c)<=40',
    ({ r, c }) => total(r.map((x, at) => x * c[at])) <= 40,
    '1\n7 7',
    'c is 7, above 5',
  ],
  [
    't:1..9; t*(s[1..20]:"ab"); sum(len(s))<=20',
    ({ s }) => s.join('').length <= 20,
    `2\n${'a'.repeat(20)}`,
    'length of s is 20, above 19',
  ],
  [
    'n:1..9 m:0..99; graph(n, m, connected)',
    ({ n, m }) => m >= n - 1 && 2 * m <= n * (n - 1),
    '3 4',
    'm is 4, above 3',
  ],
])('keeps to the conditions of %j', (notation, holds, illegal, message) => {
  const format = compileNotation(notation);
  expect([...drawn(format, 'small', 150), ...drawn(format, 'medium', 30)].filter(({ value }) => !holds(value))).toEqual(
    [],
  );
  expect(() => read(notation, `${illegal}\n`)).toThrow(message);
});

it.each([
  ['n:1..9 k:1..m', 13, 'm is not an earlier name'],
  ['n 1..9', 2, 'expected a colon'],
  ['n:1-9', 6, 'expected two dots'],
  ['n:9..1', 3, 'the lower bound of n is above'],
  ['n:1..9; n*(x:1..9', 18, 'expected a closing )'],
  ['n:1..9; n*(x:1..9); y:1..x', 26, 'x is not an earlier name'],
  ['n:1..9 n:1..9', 8, 'n is taken already'],
  ['n:1..9; a[n]:1..9; b[a]:1..9', 22, 'a is a list'],
  ['n:1..9 m:1..9; graph(n, m, conected)', 28, 'conected is not an option here. Did you mean connected?'],
  ['s[3]:""', 6, 'an alphabet needs'],
  ['x:0.5..1e99', 8, 'x has too many digits'],
  ['x:1..9^9^9', 6, 'this has no value'],
  ['n:1..1e18; a[n]:1..9', 14, 'a length must be'],
  ['', 1, 'expected a field'],
])('points at the fault in %j', (notation, column, message) => {
  expect(() => compileNotation(notation)).toThrow(`column ${column}: ${message}`);
  expect(() => compileNotation(notation)).toThrow(`\n  ${notation}\n  ${' '.repeat(column - 1)}^`);
});

describe('the problems of the benchmark', () => {
  const several = (tests, most, list) => `T:1..${tests}; T*(N:1..${most}; ${list}); sum(N)<=${most}`;
  const grid = (side) => `R:1..${side} C:1..${side}; cell[R][C]:".#"`;
  const NOTATIONS = {
    'all-distances': 'N:2..2e5; tree(N, w:1..1000)',
    'best-xor': several('1e4', '2e5', 'a[N]:0..1e9'),
    billboard: 'N:1..2e5; h[N]:1..1e5',
    bookings: 'N:1..2e5; N*(s:0..1e9-1 e:s+1..1e9 p:1..1e9)',
    brackets: several('2e5', '1e6', 'text[N]:"()[]"'),
    bridges: 'N:2..5e4 M:0..2e5; graph(N, M, multi)',
    'cheapest-route': 'N:2..2e5 M:0..2e5; graph(N, M, directed, multi, w:1..1e9)',
    'common-ancestor': 'N:1..1e5 Q:1..1e5; tree(N); Q*(a:1..N b:1..N)',
    commonest: several('1e5', '2e5', 'a[N]:1..1e6'),
    diameter: 'N:1..2e5; tree(N, w:1..1e9)',
    'distinct-in-range': 'N:1..2e5 Q:1..2e5; a[N]:1..1e9; Q*(l:1..N r:l..N)',
    downhill: 'R:1..500 C:1..500; height[R][C]:0..1e6',
    'drop-digits': 'N:1..1e6 K:0..N-1; digits[N]:"0-9"',
    'empty-square': grid(1000),
    'exact-sum': 'N:1..2e5 S:-2e14..2e14; a[N]:-1e9..1e9',
    'exam-days': 'N:1..2e5 D:1..2e5; N*(l:1..D r:l..D)',
    'factorial-zeros': 'N:1..1e18 B:2..1e12',
    ferry: 'N:1..5e4 K:1..N; w[N]:1..1e9',
    inversions: 'N:1..5e5; a[N]:1..1e9',
    lakes: grid(400),
    'largest-group': 'N:2..2e5 M:1..2e5; graph(N, M)',
    'least-rotation': 'word[1..1e6]:"a-z"',
    maze: grid(1000),
    multiples: 'N:1..1e18 K:1..15; d[K]:1..1e9',
    occurrences: 'text[1..1e6]:"a-z"; pattern[1..1e6]:"a-z"',
    palindrome: 'text[1..2e5]:"a-z"',
    'prime-factors': 'Q:1..2e5; Q*(l:1..5e5 r:l..5e5)',
    'range-sums': 'N:1..2e5 Q:1..2e5; Q*(1 l:1..N r:l..N x:-1e6..1e6 | 2 l:1..N r:l..N)',
    rising: 'N:1..2e5; a[N]:-1e9..1e9',
    'spread-letters': 'word[1..1e6]:"a-z"',
    squares: 'L:0..1e18 R:L..1e18',
    'steady-stretches': 'N:1..2e5 K:0..1e9; a[N]:1..1e9',
    'strong-groups': 'N:1..2e5 M:0..5e5; graph(N, M, directed)',
    'subtree-colours': 'N:1..2e5; colour[N]:1..1e9; tree(N)',
    'task-order': 'N:1..2e5 M:0..2e5; graph(N, M, directed)',
    totient: 'N:1..1e12',
  };

  it.each(Object.entries(NOTATIONS))('%s has the very cases of its TypeScript format', async (name, notation) => {
    const { default: definition } = await import(packagePath('harness/bench/usual/generators', `${name}.ts`));
    const casesOf = (format) =>
      [...drawn(format, 'small', 100), ...drawn(format, 'medium', 10)].map(({ text }) => text);
    const [ours, theirs] = [casesOf(compileNotation(notation)), casesOf(definition.format)];
    expect(ours.findIndex((text, at) => text !== theirs[at])).toBe(-1);
  });
});
