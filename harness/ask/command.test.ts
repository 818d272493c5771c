import { tmpdir } from 'node:os';
import { expect, it } from 'vitest';
import { processesWith, until } from '../tests/project.js';
import { replyTo } from './command.js';

const ask = (line, { seconds = 20, interrupt = new AbortController().signal, request = 'hello' } = {}) =>
  replyTo(request, { line, folder: tmpdir(), seconds, interrupt });

it('gives the request to a line of the shell', async () => {
  expect(await ask('cat | tr a-z A-Z')).toBe('HELLO');
  expect(await ask('echo unread', { request: 'x'.repeat(1e6) })).toBe('unread\n');
});

it.each([
  ['./no-such-model', /was not found: .*no-such-model/],
  ['echo "Please log in" >&2; exit 3', /failed with status 3: Please log in/],
  ['true', /printed nothing/],
  ['yes', /printed over 1 MB/],
])('names the cause where %s gives no reply', async (line, cause) => {
  await expect(ask(line)).rejects.toThrow(cause);
});

it('ends a command that hangs or is interrupted, with its children', async () => {
  const sleeping = `sleep 30.${process.pid}`;
  const line = `${sleeping} & ${sleeping}`;
  await expect(ask(line, { seconds: 0.2 })).rejects.toThrow(/did not end within .*--ask-time/);
  await expect(ask(line, { interrupt: AbortSignal.timeout(200) })).rejects.toThrow('was interrupted');
  await until(() => processesWith(`30.${process.pid}`).length === 0);
});
