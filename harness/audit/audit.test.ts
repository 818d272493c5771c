import { expect, it } from 'vitest';
import { ACCEPTED, failingWith, mayFailWith } from '../problem/packages/contents.js';
import { holds, isOutvoted } from './search.js';
import { auditedOf } from './solutions.js';
import { boundsMissedBy, runOnTests, wrongAnswersIn } from './tests.js';

const TESTS = [{ name: 'one' }, { name: 'two' }, { name: 'three' }];
const runsOf = (...verdicts) =>
  verdicts.map((verdict, at) => ({ test: TESTS[at], verdict, detail: 'why', seconds: 0 }));

it.each([
  ['accepted, and passes', ACCEPTED, ['OK'], undefined, null],
  ['accepted, and the search catches it', ACCEPTED, ['OK'], 'WA', 'fails'],
  ['accepted, and a test is not judged', ACCEPTED, ['OK', undefined], undefined, 'unjudged'],
  ['wrong, and a test catches it', failingWith('WA'), [undefined, 'WA'], undefined, null],
  ['wrong, and only the search catches it', failingWith('WA'), ['OK'], 'WA', 'let-through'],
  ['wrong, and nothing catches it', failingWith('WA'), ['OK'], undefined, 'never-caught'],
  ['wrong, and crashes', failingWith('WA'), ['RE'], undefined, 'other-verdict'],
  ['allowed to be slow, and is', mayFailWith('TLE'), ['TLE'], 'TLE', null],
])('finds the issue with a solution that is %s', (_, expectation, verdicts, onSearch, issue) =>
  expect(
    auditedOf({ name: 'a', ...expectation }, runsOf(...verdicts), onSearch && { verdict: onSearch }, 9).issue,
  ).toBe(issue),
);

it('calls an answer file wrong only if every accepted solution contradicts it', () => {
  const wrong = wrongAnswersIn(TESTS, [runsOf('WA', 'WA', 'WA'), runsOf('OK', 'WA', undefined)]);
  expect(wrong.map(({ name }) => name)).toEqual(['two']);
});

it('lets the accepted solutions outvote a counterexample, and any one of them veto a guessed input', () => {
  const caught = (legality, passing, failing) => ({ verdict: 'WA', legality, sides: { passing, failing } });
  expect([caught('validator', ['a', 'b'], ['c']), caught('guessed', ['a', 'b'], ['c'])].map(holds)).toEqual([
    true,
    false,
  ]);
  expect([caught('validator', ['a'], ['b', 'c']), caught('validator', ['a', 'b'], ['c'])].map(isOutvoted)).toEqual([
    true,
    false,
  ]);
});

it('names the bounds that no test reaches', () => {
  const reaching = (lowest, highest) => ({ ranges: new Map([['n', { min: 1, max: 50, lowest, highest }]]) });
  expect(boundsMissedBy([reaching(1, 3), reaching(9, 20)])).toEqual(['n = 50 (nearest 20)']);
});

it('goes on past a test that is not judged, and stops at the first run past the limit', async () => {
  const results = ['checker-failed', { verdict: 'OK', seconds: 1.5 }, { verdict: 'OK', seconds: 0 }];
  const worker = { run: async () => ({ result: results.shift(), faults: [] }) };
  const solution = { built: { plain: { program: { allowance: { seconds: 1 } } } } };
  const runs = await runOnTests({ interrupt: {} }, worker, solution, TESTS, { withoutMargin: true });
  expect(runs.map(({ verdict, detail }) => [verdict, detail])).toEqual([
    [undefined, 'the checker failed on it'],
    ['TLE', 'took 1.50 s'],
  ]);
});
