import { expect, it } from 'vitest';
import { between, pick, streamOf } from '../random.js';
import { parseNotation } from './parse.js';
import { printNotation } from './print.js';

const reprinted = (text) => printNotation(parseNotation(text));
/** A tree without its places in the text. */
const meaningOf = (text) =>
  JSON.stringify(parseNotation(text), (key, value) =>
    key === 'at' || key === 'text' ? undefined : typeof value === 'bigint' ? String(value) : value,
  );

const LINES = [
  'n:1..2e5 k:1..n; a[n]:-1e9..1e9 distinct sorted',
  'p:0.00..1.00 d:{L,R} t:"0-3""0-9"":" c:"a\\-c\\""',
  'r:1..3 c:2..3; g[r][c]:".#" once "SE"; m[r][2]:0..9',
  'n:2..9; (n-1)*(p:1..i); perm(n); n*[x:0..9 y:0..9]',
  'q:1..9; q*("add" x:1..9 | "?" | 3 l:1..9); "END" 0',
  'n:1..9 m:0..9; tree(n, w:0..5); graph(n, m, connected, directed, multi)',
  't:1..9; t*(n:1..30; a[1..n]:0..n a%2==0); sum(n)<=30',
  '1..100*(x:1..9; y:x..min(9,2*x))',
];

it.each(LINES)('prints %j as it is written', (text) => {
  expect(reprinted(text)).toBe(text);
});

function someExpression(random, depth) {
  if (depth === 0) return pick(random, ['n', 'm', '0', '7', '2e5', '1e18', '0.50']);
  const [a, b] = [0, 1].map(() => someExpression(random, between(random, 0, depth - 1)));
  return pick(random, [`(${a})`, `-${a}`, `min(${a},${b})`, `abs(${a})`, ...[...'+-*/%^'].map((sign) => a + sign + b)]);
}

it('prints what reads back as the same tree', () => {
  const random = streamOf('print');
  for (let round = 0; round < 500; round++) {
    const [a, b, c] = [0, 1, 2].map(() => someExpression(random, 4));
    const text = `${pick(random, LINES)}; z[${a}]:${b}..${c} ${a}<=${b}; (${c})*(w:1..9)`;
    expect(meaningOf(reprinted(text)), text).toBe(meaningOf(text));
  }
});
