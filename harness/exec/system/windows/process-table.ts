// What Windows says that each process and thread is doing. Reading it takes milliseconds.

import { declare, readWide, UNITS_PER_SECOND } from './api.js';

const NtQuerySystemInformation = declare<[kind: number, Buffer, bytes: number, null]>(
  'ntdll.dll',
  'uint32_t NtQuerySystemInformation(int, void *, uint32_t, void *)',
);

const PROCESS_INFORMATION = 5;
const TOO_SMALL = 0xc0000004;
/** SYSTEM_PROCESS_INFORMATION, which its threads follow. */
const PROCESS = { bytes: 256, next: 0, threads: 4, userTime: 40, kernelTime: 48, pid: 80 };
/** SYSTEM_THREAD_INFORMATION */
const THREAD = { bytes: 80, state: 68, reason: 72 };
const STATE = { untold: 0, ended: 4, waiting: 5 };
/** The reasons for which a thread waits. Those of memory are for a page or for room in the kernel. */
const REASONS = { driver: [0, 7], sleep: [4, 11], memory: [1, 2, 3, 8, 9, 10, 18, 19] };

/**
 * A thread that waits only for a core or for memory is `working`. One that waits for a read or a write is `in-driver`.
 * Wine leaves every thread `untold`, and Windows one that has not started yet.
 */
export type ThreadState = 'working' | 'in-driver' | 'sleeping' | 'waiting' | 'untold';

function stateOf(state: number, reason: number): ThreadState {
  if (state === STATE.untold) return 'untold';
  // A thread that has ended stays in the table while someone holds it.
  if (state === STATE.ended) return 'waiting';
  if (state !== STATE.waiting || REASONS.memory.includes(reason)) return 'working';
  if (REASONS.driver.includes(reason)) return 'in-driver';
  return REASONS.sleep.includes(reason) ? 'sleeping' : 'waiting';
}

export interface ProcessRow {
  readonly pid: number;
  readonly cpuSeconds: number;
  readonly threads: readonly ThreadState[];
}

let table: Buffer | undefined;

function readTable(): Buffer | undefined {
  for (table ??= Buffer.alloc(2 ** 19); ; table = Buffer.alloc(2 * table.length)) {
    const status = NtQuerySystemInformation(PROCESS_INFORMATION, table, table.length, null);
    if (status !== TOO_SMALL) return status === 0 ? table : undefined;
  }
}

function rowAt(entry: Buffer): ProcessRow {
  const threads = Array.from({ length: entry.readUInt32LE(PROCESS.threads) }, (_, at) => {
    const thread = entry.subarray(PROCESS.bytes + at * THREAD.bytes);
    return stateOf(thread.readUInt32LE(THREAD.state), thread.readUInt32LE(THREAD.reason));
  });
  return {
    pid: readWide(entry, PROCESS.pid),
    cpuSeconds: (readWide(entry, PROCESS.userTime) + readWide(entry, PROCESS.kernelTime)) / UNITS_PER_SECOND,
    threads,
  };
}

export function rowsOf(pids: readonly number[]): ProcessRow[] {
  const rows: ProcessRow[] = [];
  for (let entry = readTable(); entry; ) {
    if (pids.includes(readWide(entry, PROCESS.pid))) rows.push(rowAt(entry));
    const next = entry.readUInt32LE(PROCESS.next);
    entry = next ? entry.subarray(next) : undefined;
  }
  return rows;
}
