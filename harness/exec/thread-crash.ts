// An exception in a thread of its own ends only that thread, and the program may still exit with 0.

/** What Python, the JVM and Rust print then. The group, where there is one, names the exception. */
const THREAD_CRASHES = [
  /^Exception (?:in thread .*:|ignored in thread started by.*)\nTraceback .*\n(?:[^\n]*\n)*?(?:\w+\.)*([A-Za-z_]\w*)(?::|$)/m,
  /^Exception in thread ".*?" (?:[\w$]+\.)*([\w$]+)/m,
  /^thread '.*' (?:\(\d+\) )?panicked at /m,
];

/** The name of what ended a thread, such as "IndexError", by the program's standard error. */
export function threadCrashIn(stderr: string): string | undefined {
  for (const pattern of THREAD_CRASHES) {
    const found = pattern.exec(stderr);
    if (found) return found[1] ?? 'a panic';
  }
  return undefined;
}
