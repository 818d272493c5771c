// How each language states an assertion, and says that one has failed.

import type { Program } from '../exec/program.js';

/** The JVM passes over assertions unless it is told otherwise. */
export function withAssertionsOn(program: Program, language: string): Program {
  if (language !== 'java' && language !== 'kotlin') return program;
  const enabled = (command: readonly string[]): string[] => command.toSpliced(1, 0, '-ea');
  return {
    ...program,
    command: enabled(program.command),
    warm: program.warm.map((runner) => ({ ...runner, command: enabled(runner.command) })),
  };
}
