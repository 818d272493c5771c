import { expect, it } from 'vitest';
import { distinctIn, sketchOf } from '../base/distinct.js';
import { blankRecord, evidenceOf } from '../model/run.js';
import { gapsOf, triedOf } from './evidence.js';

const texts = (count) => Array.from({ length: count }, (_, at) => `${at}\n`);
const range = (lowest, highest, max) => ({ min: 1, max, lowest, highest });
const record = (more) => ({
  ...blankRecord({}),
  cases: 1000,
  sketch: sketchOf(texts(1000)),
  spent: { small: 1, medium: 1, large: 1 },
  ...more,
});

it('counts a bound as reached only where an answer was compared', () => {
  const tried = record({
    unanswered: { cases: 9, known: 0 },
    reaches: { N: range(1, 310, 200_000), k: range(1, 310, 310), p: { ...range(6, 99, 99), places: 2 } },
    onlyRan: { N: range(900, 200_000, 200_000), k: range(1, 5000, 200_000) },
  });
  expect(triedOf(tried)).toMatchObject({
    unanswered: 9,
    boundsReached: ['N = 1', 'k = 1', 'p = 0.99'],
    boundsOnlyRan: ['N = 200000'],
    boundsMissed: ['k = 200000 (nearest 5000)', 'p = 0.01 (nearest 0.06)'],
  });
  expect(gapsOf(tried, { searched: true })).toEqual([
    {
      code: 'unanswered',
      message: 'answers compared up to N = 310 and k = 310; add a fast solution to check larger ones',
    },
  ]);
});

it.each([
  ['many cases', {}, {}, 'full', []],
  [
    'one unanswered case among the largest',
    { unanswered: { cases: 1, known: 0 }, lengths: { compared: 900, onlyRan: 800 } },
    {},
    'partial',
    ['unanswered'],
  ],
  ['large cases that were all refused', { largeCases: 0 }, {}, 'partial', ['few-cases']],
  ['24 cases', { cases: 24 }, {}, 'partial', ['few-cases']],
  ['no large case', { spent: { large: 0 } }, {}, 'partial', ['few-cases']],
  [
    'a generator seeded by the clock',
    { cases: 249, sketch: sketchOf(texts(4)) },
    { hasGeneratorPrograms: true },
    'partial',
    ['repeats'],
  ],
  ['one answer throughout', {}, { commonAnswer: { text: 'NO', share: 0.99 } }, 'partial', ['same-answer']],
  ['no answer at all', { unanswered: { cases: 1000, known: 0 } }, {}, 'none', ['unanswered', 'few-cases']],
  ['the user’s own input', { cases: 1 }, { searched: false }, 'full', []],
])('weighs an OK after %s', (_, tried, circumstances, evidence, codes) => {
  const gaps = gapsOf(record(tried), { searched: true, ...circumstances });
  expect([evidenceOf(record({ ...tried, gaps })), gaps.map(({ code }) => code)]).toEqual([evidence, codes]);
});

it('counts few distinct inputs exactly, and many roughly', () => {
  expect(distinctIn(sketchOf([...texts(100), ...texts(100)]))).toBe(100);
  expect(Math.abs(distinctIn(sketchOf(texts(50_000))) / 50_000 - 1)).toBeLessThan(0.2);
});
