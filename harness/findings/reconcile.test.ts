import { expect, it } from 'vitest';
import { draft, failure } from '../tests/fakes.js';
import { reconcile } from './reconcile.js';

const PASSES = { kind: 'passes', seconds: 0 };
const fails = (verdict) => ({ kind: 'fails', failure: failure('1\n', { verdict }) });

it.each([
  ['the same verdict', {}, fails('WA'), 'one', 'stands'],
  ['the same verdict after an edit', {}, fails('WA'), 'edited', 'stands'],
  ['a crash where the answer was wrong', {}, fails('RE'), 'edited', 'changed'],
  ['a pass after an edit', {}, PASSES, 'edited', 'fixed'],
  ['a pass under a mended oracle', {}, PASSES, 'one', 'fixed'],
  ['an edited TLE that passes', { verdict: 'TLE' }, PASSES, 'edited', 'fixed'],
  ['an unedited TLE that passes', { verdict: 'TLE' }, PASSES, 'one', 'undecided'],
  ['an unedited MLE that passes', { verdict: 'MLE' }, PASSES, 'one', 'undecided'],
  ['an unedited flaky program that passes', { flaky: true }, PASSES, 'one', 'undecided'],
  ['a report that no sanitizer repeats', { verdict: 'RE', sanitized: true }, PASSES, 'one', 'undecided'],
  ['an input that no one can answer', {}, { kind: 'ran', why: 'unanswered' }, 'edited', 'undecided'],
  ['an input that has become illegal', {}, { kind: 'illegal', reason: 'N is too large' }, 'edited', 'undecided'],
])('knows what to make of %s', (_, saved, rerun, hash, fate) => {
  expect(reconcile(draft(failure('1\n', saved)).record, rerun, hash).kind).toBe(fate);
});
