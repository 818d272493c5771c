import { expect, it } from 'vitest';
import { contrast } from './contrast.js';

const entry = (field, value, min = 1, max = 9) => ({ field, kind: 'int', value, min, max });
const caseOf = (entries, tags = []) => ({ tags, tape: { entries, lists: [] } });
const withN = (n, tags = []) => caseOf([entry('n', n)], tags);
const traitsOf = (failing, passing, counterexample) =>
  contrast(
    [...failing.map((each) => ({ ...each, fails: true })), ...passing.map((each) => ({ ...each, fails: false }))],
    counterexample,
  ).map(({ trait }) => trait);
const plain = (...values) => values.map((n) => withN(n));

it('lowers a floor to the value of the counterexample', () => {
  expect(traitsOf(plain(8, 8, 9), plain(2, 3, 4), withN(8))).toEqual(['n was at least 8']);
  expect(traitsOf(plain(8, 8, 9), plain(2, 3, 4), withN(7))).toEqual(['n was at least 7']);
  expect(traitsOf(plain(8, 8, 9), plain(2, 3, 4), withN(2))).toEqual([]);
});

it('shows a tag only if the counterexample has it', () => {
  const tied = [2, 3, 4].map((n) => withN(n, ['a tie']));
  expect(traitsOf(tied, plain(2, 3, 4), withN(2, ['a tie']))).toEqual(['a tie']);
  expect(traitsOf(tied, plain(2, 3, 4), withN(2))).toEqual([]);
});

it('says nothing of values where those of the counterexample are unknown', () => {
  expect(traitsOf(plain(9, 9, 9), plain(2, 3, 4), { tags: [], tape: undefined })).toEqual([]);
});

it('names a fixed bound by its value, in one line for a field', () => {
  expect(traitsOf(plain(1, 1, 1), plain(2, 3, 4), withN(1))).toEqual(['n was 1']);
  expect(traitsOf(plain(9, 9, 9), plain(2, 3, 4), withN(9))).toEqual(['n was 9']);
  const list = (first) => caseOf([entry('a', first, 0), entry('a', 5, 0)]);
  expect(traitsOf([0, 0, 0].map(list), [1, 2, 3].map(list), list(0))).toEqual(['some a was 0']);
});

it('speaks of a bound that moves for a single value, and not for the items of a list', () => {
  const single = (k, max) => caseOf([entry('k', k, 1, max)]);
  const list = (k, max) => caseOf([entry('k', k, 1, max), entry('k', 2, 1, 9)]);
  const [ofSingle, ofList] = [single, list].map((make) =>
    traitsOf(
      [3, 4, 5].map((k) => make(k, k)),
      [3, 4, 5].map((k) => make(k, 8)),
      make(3, 3),
    ),
  );
  expect([ofSingle, ofList]).toEqual([['k was as large as it may be'], []]);
});
