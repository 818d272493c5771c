import { expect, it } from 'vitest';
import { draw } from './drawer.js';
import { streamOf } from './random.js';
import { parse } from './reader.js';
import { replay } from './replayer.js';
import { scalerOf } from './scaling.js';
import { GRAPH_SHAPES } from './shapes.js';
import { HIGHEST_STYLE, OPENING_STYLES } from './style.js';
import { rangesOf } from './tape.js';

const many = (format, count, lane = 'small', options = {}) =>
  Array.from({ length: count }, (_, at) => draw(format, streamOf(String(at)), lane, options));
const opening = (format) => OPENING_STYLES.map((style) => draw(format, streamOf('1'), 'large', { style }));

it.each([{ connected: true }, { acyclic: true, connected: true }, { directed: true, weight: [1, 9] }])(
  'draws every shape as a legal graph with %o',
  (options) => {
    const random = streamOf('sizes');
    for (const graph of GRAPH_SHAPES) {
      for (const vertices of [1, 2, 3, 7, 40]) {
        const edges = vertices - 1 + Math.floor(random() * (((vertices - 1) * (vertices - 2)) / 2 + 1));
        const format = (io) => {
          const counts = [io.count('N', vertices, vertices), io.count('M', edges, edges)];
          io.endLine();
          return io.graph(...counts, options);
        };
        const { text, value } = draw(format, random, 'large', { style: { ...HIGHEST_STYLE, graph } });
        expect(parse(format, text).value).toEqual(value);
      }
    }
  },
);

it('opens with a path and a star', () => {
  const degrees = opening((io) => {
    const vertices = io.count('N', 1, 500);
    io.endLine();
    const degree = Array(501).fill(0);
    for (const { from, to } of io.tree(vertices)) for (const end of [from, to]) degree[end]++;
    return Math.max(...degree);
  });
  expect(degrees.slice(0, 3).map(({ value }) => value)).toEqual([2, 2, 499]);
});

it('opens with one huge test, also with its parameter least, and with the most tiny tests', () => {
  const firstTests = opening((io) => {
    const tests = io.count('T', 1, 100);
    let left = 1000;
    const [first] = io.repeat(tests, (test) => {
      const count = io.count('N', 1, left - (tests.value - 1 - test));
      left -= count.value;
      const k = io.int('k', 1, count.value);
      io.ints('a', count, 0, 9);
      return `T=${tests.value} N=${count.value} k=${k}`;
    });
    return first;
  }).map(({ value }) => value);
  expect(firstTests).toEqual(expect.arrayContaining(['T=1 N=1000 k=1000', 'T=1 N=1000 k=1', 'T=100 N=10 k=10']));
});

it('opens with as many short words as there may be', () => {
  const [{ value }] = opening((io) => io.repeat(io.count('N', 1, 1000), () => io.word('s', [1, 20], 'ab')));
  expect([value.length, value[0].length]).toEqual([1000, 20]);
});

it('makes words that share letters and pieces, whatever the alphabet', () => {
  const letters = 'abcdefghijklmnopqrstuvwxyz';
  const words = many((io) => [io.word('s', [1, 1e5], letters), io.word('t', [1, 1e5], letters)], 500).map(
    ({ value }) => value,
  );
  expect(words.filter(([s, t]) => new Set(s + t).size <= 2).length).toBeGreaterThan(250);
  expect(words.filter(([s, t]) => t.length >= 3 && s.includes(t)).length).toBeGreaterThan(20);
  expect(new Set(words.flat().join('')).size).toBe(26);
});

it('tries values beside large squares and powers of ten', () => {
  const values = many((io) => io.bigint('x', 1n, 10n ** 18n), 6000).map(({ value }) => value);
  expect(
    values.some(
      (x) => x > 2n ** 54n && x < 10n ** 18n - 1n && BigInt(Math.round(Math.sqrt(Number(x)))) ** 2n === x + 1n,
    ),
  ).toBe(true);
  expect(values.some((x) => /^9{6,17}$/.test(String(x)))).toBe(true);
});

it('draws one recipe at any size', () => {
  const format = (io) => io.ints('a', io.count('N', 1, 5000), 1, 1e9);
  const { recipe } = draw(format, streamOf('1'), 'large', { style: { ...HIGHEST_STYLE, items: 'rising' } });
  expect(recipe.shape).toBe('a rising');
  const at = (size) => scalerOf(format).draw(streamOf('2'), structuredClone(recipe), size).value;
  expect([at(4), at().length]).toEqual([[1, 2, 3, 4], 5000]);
});

it('reads what is beyond the statement, but draws and replays within it unless asked', () => {
  const format = (io) => io.int('K', 1, 100, { stated: [1, io.int('P', 1, 100)] });
  expect(parse(format, '2 7\n').beyond).toBe('line 1 has K = 7, where the statement allows 1 to 2');
  expect(replay(format, parse(format, '2 7\n').entries).text).toBe('2 2\n');
  const beyond = (options) =>
    many(format, 200, 'small', options).filter(({ text }) => parse(format, text).beyond).length;
  expect(beyond({})).toBe(0);
  expect(beyond({ beyond: true })).toBeGreaterThan(20);
});

it('gives the range of a 64-bit field as one number, and reaches no bound by rounding', () => {
  const format = (io) => io.bigint('x', 1n, 10n ** 18n);
  const rangeOf = (text) => Object.fromEntries(rangesOf(parse(format, text).entries));
  expect(rangeOf('2000000000000000\n')).toEqual({ x: { min: 1, max: 1e18, lowest: 2e15, highest: 2e15 } });
  expect(rangeOf('999999999999999999\n').x.highest).toBeLessThan(1e18);
  for (const { text, ranges } of many(format, 100)) expect(Object.fromEntries(ranges)).toEqual(rangeOf(text));
});

it('draws a funnel in which one vertex is reached by ever shorter ways', () => {
  const format = (io) => io.graph(io.count('N', 2, 60), io.count('M', 0, 60), { directed: true, weight: [1, 1000] });
  const { value: edges } = draw(format, streamOf('1'), 'large', { style: { ...HIGHEST_STYLE, graph: 'a funnel' } });
  const first = edges.filter(({ from }) => from === 1).sort((a, b) => a.weight - b.weight);
  const ways = first.slice(1).map(({ to, weight }) => weight + edges.find(({ from }) => from === to).weight);
  const onward = ways.filter((length, at) => length < ways[at - 1]);
  expect(onward.length).toBeGreaterThan(15);
});

it('opens with a table of numbers that falls along one path through every cell', () => {
  const tables = opening((io) => io.repeat(io.count('R', 1, 3), () => io.ints('h', 3, 0, 9)));
  expect(tables.map(({ value }) => value.flat().join(''))).toContain('987456321');
});

it('refuses a graph with more vertices than a table can hold, by name', () => {
  const format = (io) => io.graph(io.count('N', 1, 1e12), io.count('M', 0, 9), { simple: false });
  expect(() => parse(format, '1000000000000 0\n')).toThrow(/at most 2000000000 vertices/);
});

it('gives an input of one wide number many values just below a large sum 1 + 2 + … + k', () => {
  const values = many((io) => io.bigint('n', 1n, 10n ** 18n), 2000).map(({ value }) => value);
  const isJustBelow = (n) => BigInt(Math.round(Math.sqrt(8 * Number(n)))) ** 2n === 8n * (n + 1n) + 1n;
  expect(values.filter((n) => n > 10n ** 17n && isJustBelow(n)).length).toBeGreaterThan(3);
});

it('has a random array at the bounds as its second large case', () => {
  const format = (io) => io.repeat(io.count('N', 1, 100_000), () => io.int('A', 0, 1e9));
  const { value } = draw(format, streamOf('1'), 'large', { style: OPENING_STYLES[1] });
  expect(value).toHaveLength(100_000);
  expect(new Set(value).size).toBeGreaterThan(99_000);
});
