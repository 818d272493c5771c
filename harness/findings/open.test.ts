import { expect, it } from 'vitest';
import { UserError } from '../base/errors.js';
import { accused, draft, failure } from '../tests/fakes.js';
import { findingOf } from './draft.js';
import { OpenFindings } from './open.js';

function opened(who) {
  const disk = new Map();
  const store = {
    root: '/reports',
    isFull: false,
    add(added) {
      if (store.isFull) throw new UserError('the disk is full');
      disk.set(added.record.id, findingOf(added, added.record.id));
      return disk.get(added.record.id);
    },
    remove: ({ folder }) => disk.delete(folder),
  };
  return {
    store,
    findings: new OpenFindings(store, accused(who)),
    onDisk: () => [...disk.values()].map(({ input }) => input),
  };
}

it('keeps the smallest failure of each kind, and at most four kinds', () => {
  const { findings, onDisk } = opened();
  expect(findings.admit(failure('5 5\n')).record.shrinking).toBe('unfinished');
  expect(findings.admit(failure('6 6\n'))).toBeUndefined();
  findings.admit(failure('4\n'));
  for (const place of ['a', 'b', 'c', 'd']) findings.admit(failure(`${place}\n`, { verdict: 'RE', place }));
  expect(onDisk()).toEqual(['4\n', 'a\n', 'b\n', 'c\n']);
});

it('keeps one finding where the sanitizers blame one line for two symptoms', () => {
  const { findings, onDisk } = opened();
  const explanation = { steps: [], shared: [], notes: [], cause: { message: 'a bad index', line: 7 } };
  const crash = failure('9 9\n', { verdict: 'RE', place: 'SIGSEGV' });
  for (const each of [failure('5\n'), crash])
    findings.save({ failure: each, finished: true, explanation }, findings.admit(each));
  expect([onDisk(), findings.admit(crash)]).toEqual([['5\n'], undefined]);
});

it('never replaces an expected failure, and shows an unexpected one first', () => {
  const { findings, onDisk } = opened({ expect: 'WA' });
  for (const failed of [failure('5\n'), failure('1\n'), failure('9 9\n', { verdict: 'RE' })]) findings.admit(failed);
  expect(onDisk()).toEqual(['5\n', '9 9\n']);
  expect(findings.counterexample.input).toBe('9 9\n');
});

it.each([
  ['nothing has changed', {}, {}, { rewritten: false, shrinks: false }],
  ['the program was edited', { hash: 'two' }, {}, { rewritten: true, shrinks: true }],
  ['the answer has changed', {}, { expected: '3\n' }, { rewritten: true, shrinks: true }],
  ['an expected failure was edited', { hash: 'two', expect: 'WA' }, {}, { rewritten: false, shrinks: false }],
  ['an expected failure has a new answer', { expect: 'WA' }, { expected: '3\n' }, { rewritten: true, shrinks: false }],
])('takes up a saved finding when %s', (_, who, now, outcome) => {
  const { findings, onDisk } = opened(who);
  const toShrink = findings.reopen(findingOf(draft(failure('5\n')), 'saved'), failure('5\n', now));
  expect({ rewritten: onDisk().length > 0, shrinks: !!toShrink }).toEqual(outcome);
  expect(findings.all.map(({ record }) => record.run)).toEqual(['earlier']);
});

it('holds a finding that the disk refuses, and writes it once there is room', () => {
  const { findings, store, onDisk } = opened();
  findings.admit(failure('5 5\n'));
  store.isFull = true;
  findings.admit(failure('4\n'));
  expect(findings.counterexample).toMatchObject({ input: '4\n', folder: '' });
  expect([findings.flush(), onDisk()]).toEqual(['the disk is full', ['5 5\n']]);
  store.isFull = false;
  expect([findings.flush(), onDisk()]).toEqual([undefined, ['4\n']]);
  expect(findings.counterexample.folder).not.toBe('');
});

it('withdraws what a contradicted reference alone has said', () => {
  const { findings, onDisk } = opened();
  findings.admit(failure('5\n', { judgedBy: 'reference' }));
  findings.admit(failure('6\n', { verdict: 'RE' }));
  findings.withdrawJudgedByReference();
  expect([onDisk(), findings.all.map(({ input }) => input)]).toEqual([['6\n'], ['6\n']]);
});
