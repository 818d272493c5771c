// A format from a statement: the reading that takes the samples, and whose draws the oracle reads.

import { parseNotation } from '../format/notation/parse.js';
import { type Example, readsAll } from '../inputs/facts/facts.js';
import { endingOf } from '../inputs/guess/ending.js';
import type { Trial } from '../inputs/guess/trial.js';
import { readingsOf } from '../statement/readings.js';
import type { Reading, Statement } from '../statement/statement.js';

/** The inputs that a reading must take. */
export interface Examples {
  readonly sure: readonly Example[];
  /** Those that `--keep` made of a guess, which teach nothing. */
  readonly doubted: readonly Example[];
  /** That of --input. It may move a guessed bound, but none that the statement gives. */
  readonly own: readonly Example[];
}

export const takesAll = ({ notation }: Reading, examples: readonly Example[]): boolean =>
  readsAll(
    parseNotation(notation),
    examples.map(({ input }) => input),
  );

/** The likeliest first. */
export async function fittingReadings(
  statement: Statement,
  { sure, doubted, own }: Examples,
  trial: Trial | undefined,
): Promise<Reading[]> {
  const texts = sure.map(({ input }) => input);
  const ending = trial && texts.length > 0 ? await endingOf(texts, trial.takesMore) : undefined;
  const readings = readingsOf(statement, sure, ending);
  const more = [...doubted, ...(readings.at(0)?.guessed.length === 0 ? [] : own)];
  if (more.length === 0) return readings;
  const fitting = readings.filter((reading) => takesAll(reading, more));
  return fitting.length > 0 ? fitting : readingsOf(statement, [...sure, ...more], ending);
}

/** With no oracle it is the likeliest. `doubt` is from 0, for a reading that nothing speaks against. */
export async function chooseReading(
  readings: readonly Reading[],
  samples: readonly Example[],
  trial: Trial | undefined,
): Promise<{ chosen: Reading; doubt: number } | undefined> {
  if (readings.length === 0) return undefined;
  if (!trial) return { chosen: readings[0], doubt: 0 };
  await trial.learn(samples.map(({ input }) => input));
  return trial.choose(
    readings.map((each) => ({ ...each, reading: { guessed: [...each.guessed] } })),
    samples,
  );
}
