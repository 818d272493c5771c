// Watches how far a program reads. Its input is a file, so what it has left is still there when it ends. Buffers hide
// small distances, so the places that matter are set far apart with white space.

import { endsWell, type Program } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';

/** Longer than the buffers of the usual readers. */
const GAP = 100_000;
const SECONDS = 1;

/** A program that runs this one, and prints how many bytes it left unread. */
export const withUnreadCounted = (program: Program): Program => ({
  ...program,
  warm: [],
  command: ['/bin/sh', '-c', '"$@" > /dev/null && cat | wc -c', 'sh', ...program.command],
});

/** Each is undefined where the program did not end well on the text that was spread out. */
export interface Reading {
  /** How many tokens it went for after the last one. Skipping the white space after it counts as one. */
  readonly beyond: number | undefined;
  readonly leavesLastToken: boolean | undefined;
}

/** `runner` runs a program `withUnreadCounted`. */
export async function readingOf(runner: Runner, text: string): Promise<Reading> {
  const gapsLeft = async (input: string): Promise<number | undefined> => {
    const ending = await runner.fresh({ input, cpuSeconds: SECONDS });
    return endsWell(ending) ? Math.ceil(Math.max(0, Number(ending.stdout) - GAP / 10) / GAP) : undefined;
  };
  const lines = '\n'.repeat(GAP);
  const after = await gapsLeft(`${text}${lines}1${lines}1${lines}`);
  const before = await gapsLeft(text.replace(/\S+\s*$/, (last) => ' '.repeat(GAP) + last));
  return {
    beyond: after === undefined ? undefined : 3 - after,
    leavesLastToken: before === undefined ? undefined : before > 0,
  };
}
