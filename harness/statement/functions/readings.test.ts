import { describe, expect, it } from 'vitest';
import { parseSignature } from '../../model/signature.js';
import { statementOf } from '../documents/read.js';
import type { Reading, Statement } from '../statement.js';
import { readingsOfFunction } from './readings.js';

async function readingOf(text: string, parameters: string): Promise<Reading> {
  const statement = (await statementOf(Buffer.from(text), '-')) as Statement;
  const [reading] = readingsOfFunction(statement, parseSignature(`f(${parameters}): int`), statement.samples);
  return { ...reading, notation: reading.notation.replaceAll('abcdefghijklmnopqrstuvwxyz', 'a-z') };
}

const english = (parameters: string, input: string, limits: string[], story = 'Count the ways.'): Promise<Reading> =>
  readingOf(`${story}\n\nExample 1:\nInput: ${input}\nOutput: 1\n\nConstraints:\n${limits.join('\n')}\n`, parameters);

const korean = (parameters: string, table: string[], limits: string[]): Promise<Reading> =>
  readingOf(`문제 설명\n경우를 셉니다.\n제한사항\n${limits.join('\n')}\n입출력 예\n${table.join('\n')}\n`, parameters);

const sure = (notation: string): Reading => ({ notation, unread: [], guessed: [] });
const OF_XS = ['1 <= xs.length <= 9', '0 <= xs[i] <= 50'];

describe('the limits of a function in English', () => {
  it('reads lengths and items, and restores exponents', async () => {
    const limits = ['1 <= k <= xs.length <= 105', '-109 <= xs[i] <= 109', 'All the values of xs are unique.'];
    expect(await english('xs: int[], k: int', 'xs = [4,2], k = 1', limits)).toEqual(
      sure('xs_length:1..1e5; k:1..xs_length; xs[xs_length]:-1e9..1e9 distinct(xs)'),
    );
  });

  it('gives equal lengths one name', async () => {
    const limits = ['1 <= n <= 9', 'xs.length == s.length == n', '0 <= xs[i] < n', "s[i] is either 'L' or 'R'."];
    expect(await english('xs: int[], s: string', 'xs = [1,0], s = "LR"', limits)).toEqual(
      sure('n:1..9; xs[n]:0..n-1; s[n]:"LR"'),
    );
  });

  it('reads a grid, whose places count from 0', async () => {
    const limits = ['h == g.length', 'w == g[i].length', '1 <= h, w <= 8', '0 <= g[i][j] <= 3', 'g[0][0] == 0'];
    expect(await english('g: int[][]', 'g = [[0,1,2],[3,1,1]]', limits)).toEqual(
      sure('h:1..8; w:1..8; g[h][w]:0..3 g[1][1]==0'),
    );
  });

  it('reads the edges of a tree by the names of their places', async () => {
    const limits = [
      '2 <= n <= 50',
      'edges.length == n - 1',
      'edges[i].length == 2',
      '0 <= pi, qi < n',
      'edges represents a valid tree.',
    ];
    const story = 'You are given edges, where edges[i] = [pi, qi] is a pipe.';
    expect(await english('n: int, edges: int[][]', 'n = 3, edges = [[0,1],[2,1]]', limits, story)).toEqual(
      sure('n:2..50; tree(n, from 0)'),
    );
  });

  it('takes a search tree from the story', async () => {
    const limits = ['The number of nodes in the tree is in the range [1, 70].', '0 <= Node.val <= 99'];
    const story = 'Given the root of a binary search tree, return its weight.';
    expect(await english('root: TreeNode', 'root = [5,2,8,null,3]', limits, story)).toEqual(
      sure('root_length:1..70; root[root_length]:0..99 distinct(root) sorted(root)'),
    );
  });

  it('sorts each of two lists', async () => {
    const limits = ['1 <= xs.length, ys.length <= 9', '0 <= xs[i], ys[i] <= 5'];
    const story = 'You are given two arrays xs and ys, sorted in non-decreasing order.';
    expect(await english('xs: int[], ys: int[]', 'xs = [1,2], ys = [3]', limits, story)).toEqual(
      sure('xs_length:1..9; ys_length:1..9; xs[xs_length]:0..5 sorted(xs); ys[ys_length]:0..5 sorted(ys)'),
    );
  });

  it('matches other names by their place, and keeps within the type', async () => {
    expect(await english('x: int', 'total = 5', ['1 <= total <= 10^12'])).toEqual(sure('x:1..2147483647'));
  });

  it.each([
    'Exactly one value of xs is odd.',
    'xs is a mountain.',
    'The number of zeros in xs is at most 2.',
    'xs[i] < 4 if i is even.',
    'xs is guaranteed to be a valid array.',
  ])('lists a limit that it cannot state: %s', async (limit) => {
    expect((await english('xs: int[]', 'xs = [0,3,2]', [...OF_XS, limit])).unread).toEqual([limit]);
  });

  it.each(['You may assume that there is one answer.', 'You are given a rotated array xs.'])(
    'lists a promise of the story: %s',
    async (story) => expect((await english('xs: int[]', 'xs = [3,1]', OF_XS, story)).unread).toEqual([story]),
  );

  it('does not take what is asked for a promise', async () => {
    const story = 'Given xs, return the longest strictly increasing run of distinct values.';
    expect(await english('xs: int[]', 'xs = [1,3]', OF_XS, story)).toEqual(sure('xs_length:1..9; xs[xs_length]:0..50'));
  });

  it('names a field that has no bounds', async () => {
    expect((await english('xs: int[], k: int', 'xs = [3,1], k = 2', OF_XS)).guessed).toEqual(['k']);
  });
});

describe('the limits of a function in Korean', () => {
  it('reads lengths, items and letters', async () => {
    const limits = [
      'names의 길이는 2 이상 1,000 이하입니다.',
      '1 ≤ names의 원소의 길이 ≤ 7',
      'names의 원소는 알파벳 소문자로만 이루어져 있습니다.',
      'side는 "up" 또는 "down"입니다.',
    ];
    expect(
      await korean('names: string[], side: string', ['names\tside\tresult', '["ab", "c"]\t"up"\t1'], limits),
    ).toEqual(sure('names_length:2..1000; names_length*(names[1..7]:"a-z"); side:{up,down}'));
  });

  it('reads the places of a row', async () => {
    const limits = ['1 ≤ jobs의 길이 ≤ 30', 'jobs의 각 행은 [s, e] 형태입니다.', '0 ≤ s ≤ e ≤ 500'];
    expect(await korean('jobs: int[][]', ['jobs\tresult', '[[1, 2], [0, 4], [3, 3]]\t1'], limits)).toEqual(
      sure('jobs_length:1..30; jobs_length*(s:0..500 e:s..500)'),
    );
  });

  it('lists a guarantee, and passes over what to return', async () => {
    const limits = [
      'n은 50 이하의 자연수입니다.',
      '답이 없으면 -1을 return 합니다.',
      '이길 수 있는 경우만 입력으로 주어집니다.',
    ];
    expect((await korean('n: int', ['n\tresult', '3\t1'], limits)).unread).toEqual([limits[2]]);
  });
});
