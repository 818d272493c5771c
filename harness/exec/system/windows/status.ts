// A Windows process ends with a 32-bit status, which may be the code of the exception that ended it.

import { constants } from 'node:os';

const { SIGABRT, SIGFPE, SIGILL, SIGSEGV } = constants.signals;

/** The signal that a judge would report. */
const SIGNALS = new Map<number, number>([
  [0xc0000005, SIGSEGV],
  [0xc00000fd, SIGSEGV], // The stack overflowed.
  [0xc0000028, SIGSEGV], // The stack was overwritten.
  [0x80000001, SIGSEGV], // A guard page was touched.
  [0xc0000094, SIGFPE],
  [0xc0000095, SIGFPE],
  [0xc000001d, SIGILL],
  [0xc0000096, SIGILL],
  [0xc0000374, SIGABRT], // The heap was overwritten.
  [0xc0000409, SIGABRT],
  [0x40000015, SIGABRT],
  [0x80000003, SIGABRT], // A breakpoint.
]);

/** With these, Windows gave up before any of the program's own code ran. */
const NEVER_STARTED = new Map<number, string>([
  [0xc0000135, 'a DLL that it needs was not found on the PATH'],
  [0xc0000139, 'a DLL on the PATH is not the version that it needs'],
  [0xc000007b, 'a DLL on the PATH is for another processor'],
  [0xc0000142, 'a DLL that it needs could not be set up'],
  [0xc000012d, 'the machine is short of memory'],
  [0xc0000022, 'access was denied'],
]);
export const whyNeverStarted = (status: number): string | undefined => NEVER_STARTED.get(status);

/** Ctrl-Break, or the console was closed. */
export const isInterrupted = (status: number): boolean => status === 0xc000013a;

const isException = (status: number): boolean => status >>> 28 === 0xc;

/** A judge keeps only the lowest byte of a status that the program chose. */
export function endingOf(status: number): { code: number; signal: number } {
  const signal = SIGNALS.get(status) ?? (isException(status) ? SIGABRT : 0);
  return { code: signal ? 0 : status & 0xff, signal };
}
