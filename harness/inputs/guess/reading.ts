// Watches how far a program reads. Its input is a file, so what it has left is still there when it ends. Buffers hide
// small distances, so the places that matter are set far apart with white space.

import { endsWell } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';

/** Longer than the buffers of the usual readers. */
const GAP = 100_000;
const SECONDS = 1;

/** Each is undefined where the program did not end well on the text that was spread out. */
export interface Reading {
  /** How many tokens it went for after the last one. Skipping the white space after it counts as one. */
  readonly beyond: number | undefined;
  readonly leavesLastToken: boolean | undefined;
}

const GAPS_AFTER = 3;

const withGapsAfter = (text: string): string => text + Array(GAPS_AFTER).fill('\n'.repeat(GAP)).join('1');
const withGapBeforeLast = (text: string): string => text.replace(/\S+\s*$/, (last) => ' '.repeat(GAP) + last);

async function gapsLeft(runner: Runner, input: string): Promise<number | undefined> {
  const ending = await runner.fresh({ input, cpuSeconds: SECONDS, countsUnread: true });
  return endsWell(ending) ? Math.ceil(Math.max(0, (ending.unreadBytes ?? 0) - GAP / 10) / GAP) : undefined;
}

/** One run, which does not look at the last token. */
export async function readingBeyond(runner: Runner, text: string): Promise<Reading> {
  const left = await gapsLeft(runner, withGapsAfter(text));
  return { beyond: left === undefined ? undefined : GAPS_AFTER - left, leavesLastToken: undefined };
}

export async function readingOf(runner: Runner, text: string): Promise<Reading> {
  const { beyond } = await readingBeyond(runner, text);
  const left = await gapsLeft(runner, withGapBeforeLast(text));
  return { beyond, leavesLastToken: left === undefined ? undefined : left > 0 };
}

/** The same in one run, for a program that is known to skip white space before the last token. */
export async function readingAtOnce(runner: Runner, text: string): Promise<Reading> {
  const left = await gapsLeft(runner, withGapsAfter(withGapBeforeLast(text)));
  return left === undefined
    ? readingOf(runner, text)
    : { beyond: Math.max(0, GAPS_AFTER - left), leavesLastToken: left > GAPS_AFTER };
}
