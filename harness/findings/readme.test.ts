import { expect, it } from 'vitest';
import { draft, failure } from '../tests/fakes.js';
import { findingOf } from './draft.js';
import { findingPage } from './readme.js';

it('says in plain sentences that a format was guessed', () => {
  const finding = findingOf(draft(failure('1\n')), '');
  const checked = { file: 'a.py', origin: { kind: 'classic', oracle: 'brute.py', format: 'n:1..10' } };
  const page = findingPage({ ...finding, record: { ...finding.record, legality: 'guessed', checked } });
  expect(page.split('\n')[0]).toMatch(/: wrong answer \(WA\), if this input is legal$/);
  expect(page).toContain('from the samples, as n:1..10. ');
});
