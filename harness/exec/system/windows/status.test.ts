import { constants } from 'node:os';
import { expect, it } from 'vitest';
import { endingOf } from './status.js';

it.each([
  ['success', 0, { code: 0, signal: 0 }],
  ['return -1', 0xffffffff, { code: 255, signal: 0 }],
  ['return 256', 256, { code: 0, signal: 0 }],
  ['an overflow of the stack', 0xc00000fd, { code: 0, signal: constants.signals.SIGSEGV }],
  ['a division by zero', 0xc0000094, { code: 0, signal: constants.signals.SIGFPE }],
  ['an exception whose lowest byte is zero', 0xc0000400, { code: 0, signal: constants.signals.SIGABRT }],
])('reads %s as a judge would report it', (_, status, ending) => {
  expect(endingOf(status)).toEqual(ending);
});
