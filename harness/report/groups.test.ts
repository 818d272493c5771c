import { expect, it } from 'vitest';
import { groupsOf } from './groups.js';

/** Each program came with a run of its own, and fails the input `0 0`. */
function groupsOfLate(programs) {
  const all = Object.entries(programs).map(([candidate, { verdict = 'RE', detail = '', line, keys = [], input }]) => {
    const record = { problem: 'ab', candidate, verdict };
    const example = input && { candidate, input, actual: '' };
    const group = { id: candidate, says: line && { en: line, ko: line }, keys, example };
    return {
      record,
      result: { ...record, run: { id: candidate, isFinished: true }, groups: [group] },
      finding: { record: { ...record, id: candidate, detail }, input: '0 0\n', actual: '' },
    };
  });
  return groupsOf(...['record', 'result', 'finding'].map((part) => all.map((each) => each[part])));
}

const linesOf = (programs) => groupsOfLate(programs).map(({ candidates, says }) => `${candidates}: ${says?.en}`);

it('gives no one the line of another who crashes on the same input', () => {
  expect(
    linesOf({
      kim: { line: 'reads the wrong thing as a number on every input' },
      lee: { line: 'divides by zero whenever a = 0' },
      min: { line: 'divides by zero whenever a = 0' },
      park: { line: 'divides by zero on every input' },
      yun: {},
    }),
  ).toEqual([
    'lee,min: divides by zero whenever a = 0',
    'kim: reads the wrong thing as a number on every input',
    'park: divides by zero on every input',
    'yun: undefined',
  ]);
});

it('gives no one the line of another who fails under the same condition', () => {
  expect(
    linesOf({
      kim: { verdict: 'WA', line: 'prints no answer whenever a = 0', keys: ['a = 0'] },
      lee: { line: 'divides by zero whenever a = 0', keys: ['a = 0'] },
    }),
  ).toEqual(['kim: prints no answer whenever a = 0', 'lee: divides by zero whenever a = 0']);
});

it('joins crashes that have no line only if they are of one kind', () => {
  const details = { kim: 'ValueError at line 1', lee: 'IndexError at line 1', min: 'ValueError at line 7' };
  const programs = Object.fromEntries(Object.entries(details).map(([name, detail]) => [name, { detail }]));
  expect(linesOf(programs)).toEqual(['kim,min: undefined', 'lee: undefined']);
});

it('does not take a late member to fail the input of the group', () => {
  const [line, input] = ['crashes', '1\n'];
  const [{ example }] = groupsOfLate({ kim: { line, input }, lee: { line, input: '2\n' }, min: { line, input } });
  expect(example).toMatchObject({ input, notShownBy: ['lee'] });
});
