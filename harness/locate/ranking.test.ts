import { expect, it } from 'vitest';
import { brokenShare, byMerit, mendedShare, rankLines } from './ranking.js';

const RESULTS = { p: 'passes', s: 'same', d: 'differs', f: 'fault' };
/** Each letter is the result on one case. */
const score = (line, onFailing, onPassing, cost = 2) => ({
  edit: { line, before: '', after: '', cost },
  onFailing: [...onFailing].map((letter) => RESULTS[letter]),
  onPassing: [...onPassing].map((letter) => RESULTS[letter]),
});
const NOTHING = { scores: [], coverage: new Map(), named: [] };

it('counts the failing cases that an edit mends, and the passing ones that it breaks', () => {
  const shares = (each) => [mendedShare(each), brokenShare(each)];
  expect(shares(score(1, 'ppsd', 'pppf'))).toEqual([0.5, 0.25]);
  expect(shares(score(1, '', ''))).toEqual([0, 0]);
});

it('prefers an edit that mends more, then one that is more usual, to one that breaks or only changes answers', () => {
  const scores = [
    score(5, 'dddd', 'pppp'),
    score(4, 'pppp', 'ppdd'),
    score(3, 'ppps', 'pppp', 4),
    score(2, 'pppp', 'pppp', 4),
    score(1, 'pppp', 'pppp'),
  ];
  expect(byMerit(scores).map(({ edit }) => edit.line)).toEqual([1, 2, 3, 4, 5]);
});

it('lets no line stand out on no evidence, or on too little', () => {
  expect(rankLines(NOTHING)).toEqual([]);
  expect(rankLines({ ...NOTHING, coverage: new Map([[3, { failing: 1, passing: 0.9 }]]) })).toEqual([]);
});

it('ranks a mending edit above the line of a crash, and that above a line which only failing cases run', () => {
  const coverage = new Map([
    [1, { failing: 1, passing: 0 }],
    [9, { failing: 1, passing: 1 }],
  ]);
  expect(rankLines({ scores: [score(3, 'pp', 'pp')], coverage, named: [2] })).toEqual([3, 2, 1]);
});

it('ranks a line with several good edits above a line with one', () => {
  const scores = [1, 2, 2].map((line) => score(line, 'ps', 'pp'));
  expect(rankLines({ ...NOTHING, scores })).toEqual([2, 1]);
});

it('puts the line of the verified edit first, and gives five lines at most', () => {
  expect(rankLines({ ...NOTHING, named: [1, 2, 3, 4, 5, 6] }, 4)).toEqual([4, 1, 2, 3, 5]);
});
