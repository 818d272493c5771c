import { expect, it } from 'vitest';
import { placesFrom } from '../../format/schedule.js';
import { definedInputs } from '../defined.js';
import { withSampleFacts } from './inputs.js';

const inputsOf = (text, samples, isGuessed = true) =>
  withSampleFacts(
    definedInputs('p', { format: text }),
    'p',
    { text, isGuessed },
    samples.map((input) => ({ input })),
  );
const LIST = ['n:1..100; a[n]:1..10', ['5\n3 1 4 9 7\n', '3\n2 8 6\n']];
const MAZE = ['n:3..9 m:3..9; g[n][m]:"#.S"', ['3 4\n####\n#S.#\n####\n', '4 3\n###\n#.#\n#S#\n###\n']];
const RANGES = ['n:1..99 q:1..9; q*(l:1..99 r:1..99)', ['9 4\n6 8\n1 9\n6 6\n2 8\n']];
const POINTS = ['n:1..9; n*(x:0..9 y:0..9)', ['5\n0 4\n4 0\n0 0\n4 4\n2 1\n']];

it.each([
  [...LIST, '4\n9 1 2 6\n', []],
  [...LIST, '1\n7\n', ['n may be 1']],
  [...LIST, '3\n7 2 7\n', ['a may hold a value twice']],
  [...LIST, '3\n10 2 7\n', ['a may hold 10']],
  [...RANGES, '9 4\n6 8\n1 9\n6 6\n6 2\n', ['r may be less than l', 'r may be 2']],
  [...POINTS, '5\n0 4\n4 0\n0 0\n4 4\n0 4\n', ['two lines may have the same x and y']],
  [...MAZE, '3 3\n###\n.S#\n###\n', ['the border of g may hold other than #']],
  [
    'n:1..9; n*(1 x:1..9 | 2)',
    ['4\n1 5\n2\n1 5\n2\n'],
    '4\n1 5\n2\n2\n1 5\n',
    ['queries 2 may outnumber the queries 1 before them'],
  ],
  [
    'n:1..9; n*(d:"DI" x:-9..9)',
    ['5\nI 7\nD 1\nI -4\nD -1\nI 7\n'],
    '5\nI 7\nD 5\nI -4\nD -1\nI 7\n',
    ['x may be far from 0 where d is D'],
  ],
  ['s[1..9]:"()"', ['(())\n', '()()()\n'], ')(()\n', ['the brackets of s may not match']],
])('under %s with the samples %j, %j assumes %j', (format, samples, input, claims) => {
  const assumed = inputsOf(format, samples).assumptions.of(input);
  expect(assumed.map(({ claim }) => claim)).toEqual(claims);
});

it.each([LIST, MAZE, RANGES, POINTS])(
  'draws %s within all that the samples do first, and beyond it later',
  async (format, samples) => {
    const inputs = inputsOf(format, samples);
    const assumed = async (from, count) =>
      (await inputs.draw('1', 'small', placesFrom(from, count))).flatMap(({ text }) => inputs.assumptions.of(text));
    expect(await assumed(0, 48)).toEqual([]);
    expect((await assumed(160, 40)).length).toBeGreaterThan(0);
  },
);

it('leaves the bounds of a stated format alone, and still asks about a plain fact', () => {
  const { assumptions } = inputsOf(...MAZE, false);
  expect(assumptions.of('3 9\n#########\n#S......#\n#########\n')).toEqual([]);
  expect(assumptions.of('3 3\n###\n.S#\n###\n')).toEqual([expect.objectContaining({ rule: 'border(g,"#")' })]);
});

it('draws only what the format reads, though a spelling allows more', async () => {
  const inputs = inputsOf('s[1..10]:"1x" r[1..10]:"2y"', ['x1 y22\n']);
  const drawn = await inputs.draw('1', 'small', placesFrom(0, 200));
  expect(drawn.map(({ text }) => text).filter((text) => /[03-9]/.test(text))).toEqual([]);
});
