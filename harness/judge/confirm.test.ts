import { describe, expect, it } from 'vitest';
import { IllegalInput } from '../base/errors.js';
import { FaultLog } from '../model/fault.js';
import { definedChecker } from './checker.js';
import { confirm, confirmDispute } from './confirm.js';
import { Judges } from './judges.js';
import { programProtocol } from './protocol.js';
import { warm } from './question.js';
import { withFullTime } from './rationing.js';
import { moduleSolver } from './solvers.js';
import { withSoundnessCheck } from './soundness.js';
import { distrustingReference, oracleThenReference } from './truth.js';

const inputs = {
  async accept(text) {
    if (!/^[\d ]+$/.test(text)) throw new IllegalInput('not numbers');
    return { text, value: text.split(' ').map(Number) };
  },
};
const readValue = async (text) => (await inputs.accept(text)).value;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function judging({ oracle = { solve: sum }, reference, checker, isDisputed } = {}) {
  const check = definedChecker(checker, readValue);
  const load = (definition) =>
    definition &&
    withFullTime(
      withSoundnessCheck(moduleSolver(definition, { readValue, exact: true, checkpoint() {} }), {
        checker: check,
        samples: async () => [],
        smallCases: async () => [],
      }),
      true,
    );
  const truth = oracleThenReference({ oracle: load(oracle), reference: load(reference) }, check);
  return { inputs, judges: new Judges(isDisputed ? distrustingReference(truth) : truth, check, new FaultLog()) };
}

/** A program whose fresh runs end in these ways, the last from then on. */
function program({ judges }, ...endings) {
  const crash = { what: /(Error)/, line: /:(\d+)/, outOfMemory: /out of memory/ };
  const usual = { stop: 'none', code: 0, signal: 0, seconds: 0.1, megabytes: 1, stdout: '3\n', stderr: '' };
  const runner = {
    program: { folder: '/build', allowance: { seconds: 1, megabytes: 64 }, residentMegabytes: 64, crash },
    fresh: async () => ({ ...usual, ...(endings.length > 1 ? endings.shift() : endings[0]) }),
  };
  return programProtocol(runner, judges);
}

describe('verdicts', () => {
  const SLOW = { seconds: 2.1 };
  it.each([
    ['a wrong answer', [{ stdout: '3 4' }], { verdict: 'WA', firstDifference: 1, flaky: false }],
    ['an answer that is wrong once', [{ stdout: '4' }, {}], { verdict: 'WA', flaky: true }],
    [
      'an exception',
      [{ code: 1, stderr: 'Error at /build/main.js:7' }],
      { verdict: 'RE', line: 7, stderr: 'Error at main.js:7' },
    ],
    ['a signal after the right answer', [{ signal: 11 }], { verdict: 'RE', detail: 'SIGSEGV' }],
    ['two slow runs', [SLOW, SLOW, {}], { verdict: 'TLE' }],
    ['a slow run and then a wrong one', [SLOW, { stdout: '4' }], { verdict: 'WA' }],
    ['a sleeper', [{ stop: 'asleep' }], { verdict: 'TLE' }],
    ['too much memory', [{ megabytes: 65 }], { verdict: 'MLE' }],
    ['a runtime that ran out of memory', [{ code: 1, stderr: 'out of memory' }], { verdict: 'MLE' }],
    ['endless output', [{ stop: 'output' }], { verdict: 'OLE' }],
  ])('fails %s', async (_, endings, failure) => {
    const problem = judging();
    expect(await confirm(problem, program(problem, ...endings), '1 2')).toMatchObject({ kind: 'fails', failure });
  });

  it.each([
    ['other white space', [{ stdout: ' 3 \r\n\n' }]],
    ['a run under twice the limit', [{ seconds: 1.9 }]],
    ['one slow run of two', [SLOW, {}]],
  ])('passes %s', async (_, endings) => {
    const problem = judging();
    expect((await confirm(problem, program(problem, ...endings), '1 2')).kind).toBe('passes');
  });
});

describe('a slow program is run', () => {
  /** The seconds that each run was given, for a program that needs `needed`. */
  async function runsOf(limit, needed, attempt) {
    const given = [];
    const problem = judging();
    const judge = async (_, seconds = 2 * limit) => {
      given.push(seconds);
      const isSlow = needed > Math.min(seconds, 2 * limit);
      return { verdict: isSlow ? 'TLE' : 'OK', seconds: Math.min(needed, seconds), actual: '' };
    };
    await confirm(problem, { role: 'contestant', limit, judge }, '1 2', attempt);
    return given;
  }

  it.each([
    ['three times under a short limit', 0.25, Infinity, {}, [0.5, 0.5, 0.5]],
    ['twice under a longer one', 1, Infinity, {}, [2, 2]],
    ['to twice the limit each time, however long that is', 8, Infinity, {}, [16, 16]],
    ['once and for longer, if it is known to be slow', 1, Infinity, { isKnownSlow: true }, [2.4]],
    ['again, if it is known to be slow and only just passes the margin', 1, 2.1, { isKnownSlow: true }, [2.4, 2]],
  ])('%s', async (_, limit, needed, attempt, given) => {
    expect(await runsOf(limit, needed, attempt)).toEqual(given);
  });
});

describe('what cannot accuse a program', () => {
  let calls = 0;
  it.each([
    ['an illegal input', {}, 'x', 'generator illegal-input'],
    ['a number that has lost digits', { oracle: { solve: () => 2 ** 53 } }, '1', 'oracle failed'],
    ['NaN', { oracle: { solve: () => Number.NaN } }, '1', 'oracle failed'],
    ['an oracle that gives another answer each time', { oracle: { solve: () => ++calls } }, '1', 'oracle unsound'],
    ['a checker that throws', { checker: () => [][0].length }, '1', 'checker failed'],
    ['a case on which the judges differ', { reference: { solve: () => 9 } }, '1', undefined],
    [
      'a contradicted reference',
      { oracle: { solve: sum, cost: () => Infinity }, reference: { solve: sum }, isDisputed: true },
      '1',
      undefined,
    ],
  ])('%s', async (_, parts, text, fault) => {
    const problem = judging(parts);
    const seen = { outcome: { verdict: 'WA' }, expected: 'warm' };
    expect((await confirm(problem, program(problem, {}), text, { seen })).kind).toMatch(/^(illegal|unjudged|ran)$/);
    expect(problem.judges.faults.all.map(({ who, code }) => `${who} ${code}`)[0]).toBe(fault);
  });

  it('a checker that changes its input', async () => {
    const problem = judging({
      oracle: { solve: (a) => sum(a.splice(0)) },
      checker: ({ input, actual }) => sum(input.splice(0)) === +actual,
    });
    expect((await confirm(problem, program(problem, {}), '1 2')).kind).toBe('passes');
  });

  it('an oracle that changes the input that the reference gets', async () => {
    const problem = judging({ oracle: { solve: (a) => sum(a.splice(0)) }, reference: { solve: sum } });
    const answer = async () =>
      (await problem.judges.answer('contestant', [await inputs.accept('1 2')], warm('small')))[0].expected;
    expect(await answer()).toBeUndefined();
    expect(await confirmDispute(problem, problem.judges.disputed)).toBeUndefined();
    expect(await answer()).toBe('3\n');
  });
});

it('confirms a reference that is wrong as it does any candidate', async () => {
  const failure = await confirmDispute(judging({ reference: { solve: () => 9 } }), '1 2');
  expect(failure).toMatchObject({ verdict: 'WA', expected: '3\n', actual: '9\n', judgedBy: 'oracle' });
});

it('points at the first token that the checker refuses, and at none for a checker of its own', async () => {
  expect(definedChecker({ tolerance: 1e-6 })('', '0.5 1', '0.500000 2')).toEqual({
    kind: 'wrong',
    reason: '',
    firstDifference: 1,
  });
  expect(await definedChecker(() => 'no path', readValue)('1', 'YES 1', 'Yes 2')).toEqual({
    kind: 'wrong',
    reason: 'no path',
  });
});
