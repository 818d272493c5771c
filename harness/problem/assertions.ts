// How each language states an assertion, and says that one has failed.

import type { Program } from '../exec/program.js';

/** Given the program's source and then its companions'. Undefined if they assert nothing. */
type FailurePattern = (sources: readonly string[]) => RegExp | undefined;

const where =
  (stated: RegExp, failed: RegExp): FailurePattern =>
  (sources) =>
    sources.some((source) => stated.test(source)) ? failed : undefined;

/** glibc's words, and then those of musl, macOS and Windows. The assertions of malloc and of libraries are the program's faults. */
const native = where(
  /\bassert\s*\(/,
  /^(?!.*(?:malloc|glibc|\/usr\/include\/|atcoder[\\/]))(?:.*: Assertion `.*' failed\.|Assertion failed(?:: .*|!(?![\s\S]*File: .*atcoder[\\/])))$/m,
);
const python = where(/\bassert\b|AssertionError/, /^AssertionError\b/m);
const jvm = where(/\bassert\b|AssertionError/, /^Exception in thread ".*?" java\.lang\.AssertionError\b/m);
/** Node's `assert` module. `console.assert` only prints. */
const node = where(/(?<!console\.)\bassert\b/, /^AssertionError\b/m);

/** A panic with a message of its own shows only by its place that it comes from an assertion. */
const rust: FailurePattern = ([source]) => {
  const places = source
    .split('\n')
    .flatMap((line, at) => [...line.matchAll(/\bassert(?:_eq|_ne)?!/g)].map(({ index }) => `${at + 1}:${index + 1}`));
  return places.length > 0 ? new RegExp(`panicked at .*main\\.rs:(?:${places.join('|')})\\b`) : undefined;
};

const PATTERNS: Readonly<Record<string, FailurePattern>> = {
  c: native,
  cpp: native,
  python,
  pypy: python,
  java: jvm,
  kotlin: jvm,
  javascript: node,
  typescript: node,
  rust,
  // Go has no assertions, so a panic stands for one if its message says so.
  go: where(/"assert/i, /^panic: assert/im),
};

/** What standard error holds when one of the program's own assertions has failed. Undefined if it has none. */
export const failedAssertionOf = (language: string, sources: readonly string[]): RegExp | undefined =>
  PATTERNS[language]?.(sources);

/** The JVM passes over assertions unless it is told otherwise. */
export function withAssertionsOn(program: Program, language: string): Program {
  if (PATTERNS[language] !== jvm) return program;
  const enabled = (command: readonly string[]): string[] => command.toSpliced(1, 0, '-ea');
  return {
    ...program,
    command: enabled(program.command),
    warm: program.warm.map((runner) => ({ ...runner, command: enabled(runner.command) })),
  };
}
