// The line at which a slow program spends its time.

import type { Explanation } from '../model/explanation.js';
import type { Counter, Work } from '../model/work.js';

/** Reading a long input is not the slow part, so the sample lasts longer for each character. */
const SAMPLED = { seconds: 1, perCharacter: 6e-7, most: 5, overtime: 2 };
const LEAST_SAMPLES = 10;
/** A line with less than `alone` of the time is named with its neighbours, as far as they are needed for `together`. */
const SHARES = { alone: 0.6, together: 0.85 };
const LONGEST_LOOP = 15;
const LONGEST_QUOTE = 100;

type Cause = NonNullable<Explanation['cause']>;

export function hotLineIn({ steps, lines }: Work): Cause | undefined {
  const [[line] = [0]] = [...lines].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  if (!line || steps < LEAST_SAMPLES) return undefined;
  const shareOf = (from: number, to: number): number =>
    [...lines].reduce((sum, [at, count]) => (from <= at && at <= to ? sum + count : sum), 0) / steps;
  const percent = (from: number, to: number): string => `${Math.round(100 * shareOf(from, to))}% of the time`;
  for (let more = 1; more < LONGEST_LOOP && shareOf(line, line) < SHARES.alone; more++)
    for (let from = line - more; from <= line; from++)
      if (shareOf(from, from + more) >= SHARES.together)
        return {
          line,
          message: `Lines ${from} to ${from + more} take ${percent(from, from + more)}, and line ${line} the most`,
        };
  return { line, message: `Line ${line} takes ${percent(line, line)}` };
}

export async function hotLineOn(input: string, count: Counter): Promise<Cause | undefined> {
  const sampledSeconds = Math.min(SAMPLED.most, SAMPLED.seconds + SAMPLED.perCharacter * input.length);
  const run = await count(input, { steps: Infinity, seconds: sampledSeconds + SAMPLED.overtime, sampledSeconds });
  return typeof run === 'string' ? undefined : hotLineIn(run.work);
}

/** Adds the line's text, which a worker does not have. */
export function withQuotedLine({ message, line = 0 }: Cause, source: string): Cause {
  const text = source.split('\n')[line - 1]?.trim() ?? '';
  const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return { line, message: quote ? `${message}: ${quote}` : `${message}.` };
}
