import { expect, it } from 'vitest';
import { learnNotation } from './learn.js';

function learn(texts, isLegal) {
  const accepts = (text) =>
    isLegal(
      ...text
        .trim()
        .split('\n')
        .map((line) => line.split(' ').map(Number)),
      text,
    );
  const validator = { accepts: async (all) => all.map(accepts) };
  return learnNotation({ samples: texts.map((input) => ({ input })), programs: [] }, [validator]);
}
const within = (values, least, most) => values.every((value) => value >= least && value <= most);
const LISTS = ['5\n3 1 4 9 7\n', '3\n2 8 6\n'];

it.each([
  ['n:2..350; a[n]:-20..999', ([n], a) => a.length === n && within([n], 2, 350) && within(a, -20, 999)],
  ['n:1..22; a[n]:0..1e9 distinct(a)', ([n], a) => new Set(a).size === n && within([n], 1, 22) && within(a, 0, 1e9)],
  ['n:1..9; a[n]:-5000..9', ([n], a) => a.length === n && within([n], 1, 9) && within(a, -5000, 9), ['2\n-3 9\n']],
  ['n:1..9; a[n]:1..1e9', ([n], a) => a.length === n && within([n], 1, 9) && within(a, 1, Infinity)],
])('learns %s', async (notation, isLegal, samples = LISTS) => {
  expect(await learn(samples, isLegal)).toBe(notation);
});

it('drops a rule that the samples suggest and the validator does not have', async () => {
  const isLegal = ([n], a) => a.length === n && within([n], 1, 50) && within(a, 1, 70);
  expect(await learn(['5\n2 5 1 3 4\n', '3\n3 1 2\n'], isLegal)).toBe('n:1..50; a[n]:1..70');
});

it('learns which letters a word may have', async () => {
  expect(await learn(['abcab\n', 'ca\n'], (_, text) => /^[a-f]{1,30}\n$/.test(text))).toBe('s[1..30]:"a-f"');
});
