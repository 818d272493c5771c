// What Windows says that a program in a dialogue is doing.

import type { Activity } from '../pipes.js';
import type { PipeState } from './input-pipe.js';
import type { ThreadState } from './process-table.js';

/** For a program whose clock stands still. With no threads, it is just ending. */
export function activityOf(threads: readonly ThreadState[], input: PipeState): Activity {
  if (threads.length > 0 && threads.every((thread) => thread === 'untold')) return 'polling';
  if (threads.length === 0 || threads.includes('working') || threads.includes('untold')) return 'working';
  if (threads.includes('sleeping')) return 'asleep';
  if (input === 'awaited') return 'reading';
  if (!threads.includes('in-driver')) return 'asleep';
  // A driver may be that of the pipe, on which Node waits without taking quota, or that of a virus scanner.
  return input === 'untouched' ? 'unknown' : 'polling';
}
