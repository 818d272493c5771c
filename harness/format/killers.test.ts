import { expect, it } from 'vitest';
import { drawRecipe } from './drawer.js';
import { compileNotation } from './notation/compile.js';
import { streamOf } from './random.js';
import { parse } from './reader.js';
import { scalerOf } from './scaling.js';
import { HIGHEST_STYLE } from './style.js';

const N = 2000;

function linesOf(notation, style, seed = 1) {
  const { text } = drawRecipe(compileNotation(notation), streamOf(String(seed)), {
    style: { ...HIGHEST_STYLE, ...style },
    rules: new Map(),
  });
  return text
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
}

const listOf = (items, max = '1e9') => linesOf(`n:1..${N}; a[n]:1..${max}`, { items })[1];

it.each([
  ['lowerMiddle', (a, low, high) => a[(low + high) >> 1]],
  ['upperMiddle', (a, low, high) => a[(low + high + 1) >> 1]],
  ['medianOfThree', (a, low, high) => [a[low], a[(low + high) >> 1], a[high]].sort((x, y) => x - y)[1]],
])('makes a quicksort quadratic with %s', (items, pivotOf) => {
  const a = listOf(items);
  let compared = 0;
  for (const parts = [[0, N - 1]]; parts.length > 0; ) {
    const [low, high] = parts.pop();
    if (low >= high) continue;
    const pivot = pivotOf(a, low, high);
    let [i, j] = [low, high];
    while (i <= j) {
      while (a[i] < pivot) i++;
      while (a[j] > pivot) j--;
      if (i <= j) [a[i], a[j], i, j] = [a[j], a[i], i + 1, j - 1];
    }
    compared += high - low;
    parts.push([low, j], [i, high]);
  }
  expect(compared).toBeGreaterThan(N ** 2 / 5);
});

it.each(['1e9', '1e18'])('puts the numbers up to %s into one bucket', (max) => {
  expect(new Set(listOf('colliding', max).map((a) => a % 1109))).toEqual(new Set([0]));
  const folded = (a) => (a % 2 ** 32) ^ Math.floor(a / 2 ** 32);
  expect(new Set(listOf('hashMap', max).map((a) => (folded(a) ^ (folded(a) >>> 16)) % 4096)).size).toBe(1);
});

it("fills the slots that Python's dict probes for the commonest key", () => {
  const list = listOf('dict');
  const keys = new Set(list);
  const size = 2 ** Math.ceil(Math.log2(1.5 * keys.size));
  const taken = new Set([...keys].filter((key) => key !== 1).map((key) => key % size));
  let probes = 0;
  for (let slot = 1; taken.has(slot); slot = (5 * slot + 1) % size) probes++;
  expect(probes * list.filter((key) => key === 1).length).toBeGreaterThan(N ** 2 / 5);
});

it('gives pairs of vertices a shape in which each search for a partner goes far', () => {
  const [, ...edges] = linesOf(`l:1..${N} r:1..${N} m:1..${2 * N}; m*(a:1..l b:1..r)`, {
    pairs: 'a long alternating path',
  });
  const [wanted, partners] = [Array.from({ length: N + 1 }, () => []), []];
  for (const [left, right] of edges) wanted[left].push(right);
  let visits = 0;
  const augment = (left, seen) =>
    seen.size < seen.add(left).size &&
    ++visits &&
    wanted[left].some(
      (right) => (!partners[right] || augment(partners[right], seen)) && partners.fill(left, right, right + 1),
    );
  partners.length = N + 1;
  for (let left = 1; left <= N; left++) augment(left, new Set());
  expect(visits).toBeGreaterThan(N ** 2 / 5);
});

it('draws a tree where a format has only pairs', () => {
  const [, ...edges] = linesOf('n:2..50; (n-1)*(u:1..n-1 v:u+1..n)', { pairs: 'a caterpillar' });
  const groups = Array.from({ length: 51 }, (_, at) => at);
  for (const [u, v] of edges) groups.splice(0, 51, ...groups.map((group) => (group === groups[u] ? groups[v] : group)));
  expect(new Set(groups.slice(1)).size).toBe(1);
});

it.each([
  't:1..100; t*(n:2..1e5 k:1..n; a[n]:-1e18..1e18 distinct; s[n]:"ab"); sum(n)<=2e5',
  'n:2..1e5 m:n-1..min(2e5,n*(n-1)/2); h[n]:0..9; graph(n,m,connected,w:-5..5); q:1..1e5; q*(1 u:1..n | 2 l:1..n r:l..n x:0..1e9)',
  'r:1..1000 c:1..1000; g[r][c]:".#" once "S"',
])('varies recipes within %s', (notation) => {
  const format = compileNotation(notation);
  const [scaler, random] = [scalerOf(format), streamOf('1')];
  const texts = new Set();
  for (const opening of scaler.openings)
    for (let step = 0, recipe = opening; step < 6; step++) {
      const drawn = scaler.draw(random, recipe, 30);
      if (!drawn) continue;
      expect(parse(format, drawn.text).text).toBe(drawn.text);
      texts.add(drawn.text);
      recipe = scaler.vary(random, drawn.recipe);
    }
  expect(texts.size).toBeGreaterThan(3 * scaler.openings.length);
});

it('reaches a bound of millions, and lowers the sizes of a grid that would hold too many values', () => {
  const firstLineOf = (notation, size) => {
    const scaler = scalerOf(compileNotation(notation));
    return scaler.draw(streamOf('1'), scaler.openings[0], size).text.split('\n', 1)[0];
  };
  expect(firstLineOf('n:1..2e6; s[n]:"a"')).toBe('2000000');
  expect(firstLineOf('r:1..2000 c:1..2000; a[r][c]:0..9', 1000)).toBe('81 81');
});

it.each([1, 2, 3, 4, 5, 6])('makes SPFA quadratic with a fan, in either order of the edges (seed %i)', (seed) => {
  const style = { graph: 'a fan', firstShare: 0.5 };
  const [, ...edges] = linesOf(`n:2..${N} m:1..${N}; graph(n, m, directed, w:1..1e9)`, style, seed);
  for (const ordered of [edges, edges.toReversed()]) {
    const next = Array.from({ length: N + 1 }, () => []);
    for (const [u, v, w] of ordered) next[u].push([v, w]);
    const [far, open] = [new Map([[1, 0]]), new Set([1])];
    let visits = 0;
    for (const u of open) {
      open.delete(u);
      visits++;
      for (const [v, w] of next[u])
        if (far.get(u) + w < (far.get(v) ?? Infinity)) open.add(v) && far.set(v, far.get(u) + w);
    }
    expect(visits).toBeGreaterThan((N / 2) ** 2 / 10);
  }
});
