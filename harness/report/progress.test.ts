import { expect, it, vi } from 'vitest';
import { findingOf } from '../findings/draft.js';
import { draft, failure } from '../tests/fakes.js';
import { ProgressView } from './progress.js';
import { Terminal } from './terminal.js';

function viewOn(isTTY) {
  vi.stubEnv('TERM', 'xterm');
  const written = [];
  const view = new ProgressView(
    { isTTY, columns: 80, rows: 24, write: (text) => written.push(text) },
    new Terminal(false, ''),
  );
  return { view, written };
}

const found = (input, who) => ({ type: 'found', finding: findingOf(draft(failure(input), who), '') });

it('prints the first unexpected counterexample whole in a pipe, and later ones as a line', () => {
  const { view, written } = viewOn(false);
  for (const event of [found('6\n', { expect: 'WA' }), found('7\n'), found('8\n')]) view.show(event);
  const line = 'sum/kim.js fails with WA\n';
  expect(written).toEqual([line, `${line}  input     7\n  expected  1\n  actual    2\n`, line]);
});

it('redraws it on a terminal as it shrinks', async () => {
  const { view, written } = viewOn(true);
  const event = found('777\n');
  view.show(event);
  expect(written.splice(0).join('')).toContain('input     777');
  view.show({ type: 'shrunk', finding: event.finding, failure: failure('5\n') });
  expect(written.join('')).toContain('input     5');
});
