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
const THREAD = { bytes: 80, state: 68 };
/** Ready, running, about to run, waiting for its stack to be read back, and ready once a core is chosen. */
const RUNNABLE = [1, 2, 3, 6, 7];

export interface ProcessRow {
  readonly pid: number;
  readonly cpuSeconds: number;
  /** Whether a thread runs, or waits only for a core. */
  readonly isRunnable: boolean;
}

let table: Buffer | undefined;

function readTable(): Buffer | undefined {
  for (table ??= Buffer.alloc(2 ** 19); ; table = Buffer.alloc(2 * table.length)) {
    const status = NtQuerySystemInformation(PROCESS_INFORMATION, table, table.length, null);
    if (status !== TOO_SMALL) return status === 0 ? table : undefined;
  }
}

function rowAt(entry: Buffer): ProcessRow {
  const states = Array.from({ length: entry.readUInt32LE(PROCESS.threads) }, (_, at) =>
    entry.readUInt32LE(PROCESS.bytes + at * THREAD.bytes + THREAD.state),
  );
  return {
    pid: readWide(entry, PROCESS.pid),
    cpuSeconds: (readWide(entry, PROCESS.userTime) + readWide(entry, PROCESS.kernelTime)) / UNITS_PER_SECOND,
    isRunnable: states.some((state) => RUNNABLE.includes(state)),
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
