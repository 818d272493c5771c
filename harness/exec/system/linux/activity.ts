// What Linux says that a running program is doing.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { Activity } from '../pipes.js';

/** A process may end between any two reads. */
function fromProc<T>(read: () => T, gone: T): T {
  try {
    return read();
  } catch {
    return gone;
  }
}

const threadsOf = (pid: string): string[] =>
  fromProc(() => readdirSync(`/proc/${pid}/task`), []).map((thread) => `/proc/${pid}/task/${thread}`);
const textOf = (file: string): string => fromProc(() => readFileSync(file, 'latin1'), '');

/** The threads of the processes below `pid` that have no children. Those above them only watch. */
function leafThreads(pid: string): string[] {
  const threads = threadsOf(pid);
  const children = threads.flatMap((thread) => textOf(`${thread}/children`).match(/\d+/g) ?? []);
  return children.length > 0 ? children.flatMap(leafThreads) : threads;
}

const SHOWS_CHILDREN = existsSync(`/proc/${process.pid}/task/${process.pid}/children`);

export function activityBelow(pid: number | undefined): Activity {
  const threads = SHOWS_CHILDREN && pid ? leafThreads(String(pid)) : [];
  if (threads.some((thread) => /\) [RD] [^)]*$/.test(textOf(`${thread}/stat`)))) return 'working';
  const waits = threads.map((thread) => textOf(`${thread}/wchan`)).join(' ');
  if (!/[a-z]/.test(waits)) return 'unknown';
  if (waits.includes('nanosleep')) return 'asleep';
  if (/pipe_(read|wait)/.test(waits)) return 'reading';
  return /poll|select/.test(waits) ? 'polling' : 'asleep';
}
