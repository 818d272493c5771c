import { readFileSync } from 'node:fs';

/** SIGBREAK is Ctrl-Break on Windows, and never comes elsewhere. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const;

/** A parent process may send this in place of a signal. */
export const INTERRUPT_MESSAGE = 'interrupt';

/** For a read that may never end, during which no listener runs. Without the listeners, a signal ends the process. */
export function untilStopped<T>(read: () => T): T {
  const listeners = STOP_SIGNALS.flatMap((signal) =>
    process.listeners(signal).map((listener) => ({ signal, listener })),
  );
  for (const { signal, listener } of listeners) process.off(signal, listener);
  try {
    return read();
  } finally {
    for (const { signal, listener } of listeners) process.on(signal, listener);
  }
}

export const readPipe = (file: string | number): Buffer => untilStopped(() => readFileSync(file));
