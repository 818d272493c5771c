import fc from 'fast-check';
import { expect, it } from 'vitest';
import { notesOn } from '../explain/narrate.js';
import { tokensOf, trimLines } from '../model/case.js';
import { NOTES } from '../model/explanation.js';
import { comparingChecker, firstDifference } from './checker.js';
import { programChecker, USUAL_CONVENTION } from './program-checker.js';

const outcomeOf = ({ kind, excused }) => (excused ? 'misspaced' : kind);

it.each([
  ['1 2\n', '1\n2', 'right', 'right', 'wrong'],
  ['1 2\n', '1 2', 'right', 'right', 'right'],
  ['1\n2\n', '1 \n2 \n\n', 'right', 'right', 'wrong'],
  [' *\n**\n', '*\n**\n', 'misspaced', 'wrong', 'wrong'],
  ['1 2\n', '1  2\n', 'misspaced', 'wrong', 'wrong'],
  ['1\n2\n', '1\n\n2\n', 'misspaced', 'wrong', 'wrong'],
])('compares %j with %j by tokens, as the judge does, and exactly', (expected, actual, ...outcomes) => {
  expect(
    [undefined, 'judged', 'exact'].map((spacing) => outcomeOf(comparingChecker({ spacing })('', expected, actual))),
  ).toEqual(outcomes);
});

it('allows any letter case and a tolerance together', () => {
  const check = comparingChecker({ ignoreCase: true, tolerance: 1e-3 });
  expect(['yes 0.3334', 'yes 0.34', 'no 0.3333'].map((actual) => outcomeOf(check('', 'YES 0.3333', actual)))).toEqual([
    'right',
    'wrong',
    'wrong',
  ]);
});

it.each([
  ['YES', 'Yes', [NOTES['letter-case']]],
  ['2.0', '2.000000', [NOTES.digits]],
  ['1000', '1001', []],
  ['0.5', '0.6', []],
])('names the flag, if any, for %s against %s', (expected, actual, notes) => {
  expect(notesOn({ verdict: 'WA', expected, actual, firstDifference: 0 })).toEqual(notes);
});

function checkerOf(rule, convention = USUAL_CONVENTION) {
  const program = {
    folder: '/c',
    allowance: { seconds: 9 },
    crash: { what: /Error/, line: /line/, outOfMemory: /memory/ },
  };
  return programChecker(
    {
      program,
      fresh: async ({ files }) => ({ stop: 'none', signal: 0, code: 0, stdout: '', stderr: '', ...rule(files) }),
    },
    convention,
  );
}

it.each([
  ['no points', 0, 50, (points) => `partially correct (${points})`, 'wrong'],
  ['half the points', 5, 7, (points) => `points ${points}`, 'wrong'],
  ['all the points', 10, 7, (points) => `points ${points}`, 'right'],
])('takes %s for what they are', async (_, points, code, say, kind) => {
  const check = checkerOf(({ output }) => ({ code, stderr: say(Number(output)) }));
  expect((await check('', '10', String(points))).kind).toBe(kind);
});

it('gives the files as the judge does, and blames a checker that refuses the answer too', async () => {
  const strict = ({ output }) => ({ code: Number(output !== '1\n2') });
  const asFolder = checkerOf(strict, { lastNewline: false, acceptsAnswer: true });
  const results = [asFolder('', '1\n2\n', '1 \n2\n\n'), asFolder('', '1\n2\n', '3'), asFolder('', '4', '3')];
  expect((await Promise.all(results)).map(({ kind }) => kind)).toEqual(['right', 'wrong', 'failed']);
});

it('compares in place as it would by cutting out every token and line', () => {
  const gap = fc.string({ unit: fc.constantFrom(' ', '\n', '\n', '\r'), maxLength: 2 });
  const token = fc.constantFrom('1', '12', '2');
  const parts = fc.array(fc.tuple(gap, gap, token, fc.option(token, { freq: 2 }), fc.nat(9)), { maxLength: 4 });
  const checker = comparingChecker({ spacing: 'judged' });
  const agrees = (all, end, otherEnd) => {
    const expected = all.map(([before, , own]) => before + own).join('') + end;
    const actual =
      all
        .map(([own, other, same, changed, roll]) => (roll < 5 ? own : other) + (roll ? same : (changed ?? '')))
        .join('') + otherEnd;
    const [wanted, got] = [tokensOf(expected), tokensOf(actual)];
    const place = [...wanted, ''].findIndex((each, at) => each !== (got[at] ?? ''));
    expect(firstDifference(expected, actual)).toBe(place < 0 ? undefined : place);
    const isSame = (plain) => plain(expected).replaceAll('\n', ' ') === plain(actual).replaceAll('\n', ' ');
    const isRight = isSame(trimLines) || isSame((text) => text.trimEnd());
    expect(checker('', expected, actual).kind).toBe(isRight ? 'right' : 'wrong');
  };
  fc.assert(fc.property(parts, gap, gap, agrees), { seed: 1, numRuns: 3000 });
});
