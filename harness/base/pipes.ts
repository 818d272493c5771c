import { readFileSync } from 'node:fs';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A pipe may never end, and no listener runs during the read. Without the listeners, a signal ends the process. */
export function readPipe(file: string | number): Buffer {
  const listeners = STOP_SIGNALS.flatMap((signal) =>
    process.listeners(signal).map((listener) => ({ signal, listener })),
  );
  for (const { signal, listener } of listeners) process.off(signal, listener);
  try {
    return readFileSync(file);
  } finally {
    for (const { signal, listener } of listeners) process.on(signal, listener);
  }
}
