import { isatty } from 'node:tty';
import { UserError } from '../../../base/errors.js';
import { INTERRUPT_MESSAGE, readPipe, untilStopped } from '../../../base/pipes.js';
import type { Desktop } from '../desktop.js';
import { type Handle, handleOf, kernel } from './api.js';

const SetThreadExecutionState = kernel<[flags: number]>('uint32_t SetThreadExecutionState(uint32_t)');
const ReadConsoleW = kernel<[Handle, Buffer, letters: number, read: Buffer, null]>(
  'int ReadConsoleW(intptr_t, void *, uint32_t, void *, void *)',
);

/** ES_CONTINUOUS and ES_SYSTEM_REQUIRED. The screen may still go dark. */
const STAY_AWAKE = 0x8000_0001;
const CTRL_Z = '\x1A';
/** As in `1 ? N ? 100`, or in what was Korean. */
const LOST_LETTERS = /\?\?\? |\d ?\? ?\w+ ?\? ?\d/;
/** The old console's fonts lack the first of each pair, and it looks in no other font. */
const STAND_INS: Record<string, string> = { '↵': '¶', '␍': '\\r', '␋': '\\v', '␌': '\\f' };

/** A plain read would give the console's code page, which may lack `≤` or Korean. */
function readTyped(): Buffer {
  const [letters, count] = [Buffer.alloc(2 ** 14), Buffer.alloc(4)];
  let text = '';
  while (!text.includes(CTRL_Z) && ReadConsoleW(handleOf(0), letters, letters.length / 2, count, null))
    text += letters.toString('utf16le', 0, 2 * count.readUInt32LE());
  return Buffer.from(text.split(CTRL_Z)[0]);
}

function readPiped(): Buffer {
  const bytes = readPipe(0);
  if (bytes.every((byte) => byte < 0x80) && LOST_LETTERS.test(bytes.toString()))
    throw new UserError(
      'the piped text has ? in place of some letters, as Windows PowerShell pipes it. Name its file, or paste it with no pipe.',
    );
  return bytes;
}

const isOldConsole = (): boolean => isatty(1) && !process.env.WT_SESSION && !process.env.TERM_PROGRAM;

export const windowsDesktop: Desktop = {
  endingKeys: 'Enter, Ctrl-Z and Enter',
  readInput: () => (isatty(0) ? untilStopped(readTyped) : readPiped()),
  legible: (text) => (isOldConsole() ? text.replace(/[↵␍␋␌]/g, (sign) => STAND_INS[sign]) : text),
  // PowerShell reads a pipe in the console's code page.
  decodable: (json) => json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  keepAwake: async () => void SetThreadExecutionState(STAY_AWAKE),
  // Any signal would end the child outright. The callback takes the error of a child that has just ended.
  interrupt: (child) => void child.send(INTERRUPT_MESSAGE, () => {}),
};
