// A Windows process ends with a 32-bit status, which may be the code of the exception that ended it.

import { constants } from 'node:os';

const { SIGABRT, SIGFPE, SIGILL, SIGSEGV } = constants.signals;

/** The signal that a judge would report. */
const SIGNALS: Partial<Record<number, number>> = {
  3221225477: SIGSEGV,
  3221225725: SIGSEGV, // The stack overflowed.
  3221225512: SIGSEGV, // The stack was overwritten.
  2147483649: SIGSEGV, // A guard page was touched.
  3221225620: SIGFPE,
  3221225621: SIGFPE,
  3221225501: SIGILL,
  3221225622: SIGILL,
  3221226356: SIGABRT, // The heap was overwritten.
  3221226505: SIGABRT,
  1073741845: SIGABRT,
  2147483651: SIGABRT, // A breakpoint.
};

/** With these, Windows gave up before any of the program's own code ran. */
const NEVER_STARTED: Partial<Record<number, string>> = {
  3221225781: 'a DLL that it needs was not found on the PATH',
  3221225785: 'a DLL on the PATH is not the version that it needs',
  3221225595: 'a DLL on the PATH is for another processor',
  3221225794: 'a DLL that it needs could not be set up',
  3221225773: 'the machine is short of memory',
  3221225506: 'access was denied',
};
export const whyNeverStarted = (status: number): string | undefined => NEVER_STARTED[status];

/** Ctrl-Break, or the console was closed. */
export const isInterrupted = (status: number): boolean => status === 0xc000013a;

const isException = (status: number): boolean => status >>> 28 === 0xc;

/** A judge keeps only the lowest byte of a status that the program chose. */
export function endingOf(status: number): { code: number; signal: number } {
  const signal = SIGNALS[status] ?? (isException(status) ? SIGABRT : 0);
  return { code: signal ? 0 : status & 0xff, signal };
}
