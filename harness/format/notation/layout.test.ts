// Lines of text, blank lines, sentinels, and what a statement's own way of writing means.

import { expect, it } from 'vitest';
import { draw } from '../drawer.js';
import { streamOf } from '../random.js';
import { parse } from '../reader.js';
import { replay } from '../replayer.js';
import { compileNotation } from './compile.js';
import { parseNotation } from './parse.js';
import { printNotation } from './print.js';

it.each([
  'r:4..9; g[r][r]:".#" once "SE" border "#" connected(g,".SE") g[2][2]!="#"',
  'q:1..9; q*("go on" s[1..3]:"a-z " | pop); "END"',
])('takes single quotes for the double ones of %s', (text) => {
  const [single, double] = [text.replaceAll('"', "'"), text].map((each) => printNotation(parseNotation(each)));
  expect(single).toBe(double);
});

it.each([
  ['n:1..9; n*(s[0..9]:"a-z ")', '3\n a  b \n\nc\n', { n: 3, s: [' a  b ', '', 'c'] }],
  ['k:1..9 s[0..9]:"a "; x:1..9', '1  a\n2\n', { k: 1, s: ' a', x: 2 }],
  ['1..9*(s[0..3]:"a ")', '\na\n\n', { s: ['', 'a', ''] }],
  ['1..9*(s[0..3]:".a "); "."', 'a.\n\n. .\n.\n', { s: ['a.', '', '. .'] }],
  ['r:1..3; g[r][3]:"# "', '2\n   \n# #\n', { r: 2, g: ['   ', '# #'] }],
  ['t:1..3; t*(blank; s[0..2]:"a ")', '2\n\n\n\na\n', { t: 2, s: ['', 'a'] }],
  ['1..3*(1..3*(x:1..9); blank)', '1\n2\n\n3\n\n', { x: [[1, 2], [3]] }],
  ['1..100*(a:0..1 b:0..1); 0 0', '0 1\n1 0\n0 0\n', { a: [0, 1], b: [1, 0] }],
  ['1..20*(n:1..9; a[n]:0..1); 0', '1\n0\n2\n1 0\n0\n', { n: [1, 2], a: [[0], [1, 0]] }],
  ['1..20*(n:1..9; n*(x:1..9))', '1\n5\n2\n6\n7\n', { n: [1, 2], x: [[5], [6, 7]] }],
  ['1..9*(a[1..5]:-1..3 "-1"); "END"', '0 3 -1\n2 -1\nEND\n', { a: [[0, 3], [2]] }],
  ['a[0..3]:1..9; s[0..3]:"ab"; x:1..9', '\n\n5\n', { a: [], s: '', x: 5 }],
  ['g[1..3][2]:"a "', 'a \n  \n', { g: ['a ', '  '] }],
  ['n:2..9; tree(n) distinct(v)', '3\n1 2\n1 3\n', { n: 3, u: [1, 1], v: [2, 3] }],
  ['a[1..5]:1..9 k:1..len(a)', '7 8 2\n', { a: [7, 8], k: 2 }],
  ['a:0..1e100 b:-10^1000..10^1000', `1${'0'.repeat(100)} -5\n`, { a: 10n ** 100n, b: -5n }],
  ['t:/[0-2]\\d:[0-5][0-9]/ w[2]:/(?:ab)+|[\\d\\-]/', '23:59 abab -\n', { t: '23:59', w: ['abab', '-'] }],
  ['n:1..9; n*(s:/[A-Z][a-z]*( [a-z]+){0,3}/)', '1\nTo be or\n', { n: 1, s: ['To be or'] }],
  ['h:00..23 m:00..59', '07 00\n', { h: 7, m: 0 }],
  ['p:0.00..2 q:0.0..p r:0..p', '0.19 0.1 0.19\n', { p: 0.19, q: 0.1, r: 0.19 }],
  ['n:2..9; tree(n, w:1..9, c:100..200)', '2\n1 2 3 100\n', { n: 2, u: [1], v: [2], w: [3], c: [100] }],
  ['h:1..3; h*(g[2][2]:"ab" once "S")', '1\naS\nbb\n', { h: 1, g: [['aS', 'bb']] }],
])('reads by %j with its spaces, and reads back what it draws', (notation, text, value) => {
  const format = compileNotation(printNotation(parseNotation(notation)));
  expect(parse(format, text)).toMatchObject({ text, value });
  for (let seed = 0; seed < 60; seed++) {
    const drawn = draw(format, streamOf(`${seed}`), 'small');
    const read = parse(format, drawn.text);
    expect([read.text, read.value, replay(format, read.entries)?.text]).toEqual([drawn.text, drawn.value, drawn.text]);
  }
});

it.each([
  ['1..2*(x:1..9); 0', '1\n2\n3\n0\n', 'length of the repeats is above 2'],
  ['1..2*(x:1..9); 0', '0\n', 'length of the repeats is 0, below 1'],
  ['1..2*(x:1..9); 0', '1\n', 'the input ends where 0 should follow'],
  ['a[1..5]:0..9 0', '1 0 2 0\n', 'found 0 before the end of its list'],
  ['s[1..3]:"a "', 'a  a\n', 'length of s is 4, above 3'],
  ['a:0..1e100', `2${'0'.repeat(100)}`, 'above 1e100'],
  ['h:00..23', '7\n', 'h is "7", not 2 digits'],
])('refuses by %j the text %j', (notation, text, message) => {
  expect(() => parse(compileNotation(notation), text)).toThrow(message);
});

it.each([
  ['n:1..100,000', 'n:1..1e5'],
  ['d:{1..3,7}', 'd:{1,2,3,7}'],
  [`d:{"L", 'R'}`, 'd:{L,R}'],
  ['1 ≤ n, m ≤ 1,000', 'n:1..1000 m:1..1000'],
  ['n:1..9; 1<=a<b<=n', 'n:1..9; a:1..n-1 b:a+1..n'],
  ['9>=a>b>=0', 'a:1..9 b:0..a-1'],
  ['n:1..9 1<=k<=n<=5', 'n:1..9 k:1..n n<=5'],
  ['0.0<x<1.0', 'x:0.0..1.0 0.0<x x<1.0'],
  ['n:2..9; tree(n) 1<=u<v<=n; 2*(1<=u<=n)', 'n:2..9; tree(n) 1<=u u<v v<=n; 2*(u:1..n)'],
  ['x:1e-2..1', 'x:0.01..1'],
  ['s[5]:" -~"', 's[5]:" -~"'],
  ['x:1..9 x<3 || x>5 && x!=7', 'x:1..9 x<3 or x>5 and x!=7'],
  ['x:1..9 words:1..9 prime:1..9', 'x:1..9 words:1..9 prime:1..9'],
])('takes %j for %j', (text, meaning) => {
  expect(printNotation(parseNotation(text))).toBe(meaning);
});

it.each([
  ['n:1..100 000', 'write a number with no separators'],
  ['n:1..9 m:1..min(n,100,000)', 'write a number with no separators'],
  ['n:1..9 d:{1..n}', 'write a range as in x:1..n'],
  ['d:{1,2,...,9}', 'write a range as in x:1..n'],
  ['s[3]:"[a-z]"', 'an alphabet has no square brackets'],
  ['s[3]:"a..z"', 'write ranges as in "a-z"'],
  ['s[3]:"L, R"', 'as in "LR"'],
  ['s[3]:"a " k:1..9', 'text with spaces is the rest of its line'],
  ['a[3][3]:1..9 a[0][0]==1', 'places count from 1, so the first is a[1][1]'],
  ['a[3][3]:1..9 x:0..2 a[x][1]==1', 'write x+1'],
  ['a[3][3]:1..9 a[1]==1', 'write an item of a as a[row][column]'],
  ['a[3][3]:0..6 count(a,9)>=1', 'a is never 9'],
  ['g[3][3]:".#" g[1][1]=="S"', 'g is never S'],
  ['a[3]:1..9 border(a,1)', 'border is for a grid'],
  ['a[3]:1..9 distnct(a)', 'Did you mean distinct?'],
  ['a[3]:1..9 b[3]:1..9 a<b', 'write a[i], min(a) or max(a)'],
  ['n:1..9 min(n)==1', 'n is one value'],
  ['3*(x:1..9 sum(x)==9)', 'write this after the brackets that hold x'],
  ['3*(x:1..9 x[i]<x[i+1])', 'Look back instead'],
  ['n:1..9 m:0..n(n-1)/2', 'write the product as n*(…)'],
  ['1..9*(x:1..9); k:1..9', 'a repeat must end the input'],
  ['3*[a[1..4]:1..9]', 'repeat it with round brackets'],
  ['s[0..3]:"ab" k:1..9', 'a word that may be empty must end its line'],
  ['a:1..9 b:1..9 distinct(a,b)', 'for single values, write a!=b'],
  ['a[3]:1..9 a<a[3]', 'write a[i]'],
  ['d:{a-z}', 'write a range as in'],
  ['x:[1,100]', 'write bounds with two dots'],
  ['n:1..9; 1<=a_i<=9', 'as in a[n]:1..100'],
  ['x:-9..9 |x|<=5', 'write abs(x)'],
  ['t:/(a/', 'is no regular expression'],
  ['t:/a*/', 'a token cannot be empty'],
  [`t:/${'('.repeat(200)}a${')'.repeat(200)}/`, 'may nest brackets 100 deep'],
  ['p:1e18^-1..1.00', 'this is no whole number'],
  ['a:1..1e18/0', 'this has no value'],
  ['x:0.5..9.5 y:x..1e18', 'y has too many digits for a decimal'],
])('refuses %j, and says what works', (notation, message) => {
  expect(() => compileNotation(notation)).toThrow(message);
});

it('sorts each row of a sorted matrix', () => {
  const format = compileNotation('a[2][2]:1..9 sorted');
  expect(parse(format, '5 6\n1 2\n').text).toBe('5 6\n1 2\n');
  expect(() => parse(format, '5 6\n2 1\n')).toThrow('line 2');
});

it('takes two words that must differ for text', () => {
  const format = compileNotation('s[1..2]:"ab" t[1..2]:"ab" s!=t');
  expect(parse(format, 'a b\n').text).toBe('a b\n');
  expect(() => parse(format, 'ab ab\n')).toThrow('s!=t');
  const drawn = Array.from({ length: 100 }, (_, seed) => draw(format, streamOf(String(seed)), 'small').value);
  expect(drawn.filter(({ s, t }) => s === t)).toEqual([]);
  expect(drawn.some(({ s, t }) => s.length === t.length)).toBe(true);
});
