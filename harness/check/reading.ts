// A format from a statement: the reading that takes the samples, and whose draws the oracle reads.

import { takesAll } from '../inputs/arguments/reader.js';
import type { Example } from '../inputs/facts/facts.js';
import { type Ending, endingOf } from '../inputs/guess/ending.js';
import type { Trial } from '../inputs/guess/trial.js';
import type { Signature } from '../model/signature.js';
import { readingsOfFunction } from '../statement/functions/readings.js';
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

/** A statement, and the function that it is of, if it is of one. */
export interface ToRead {
  readonly statement: Statement;
  readonly signature?: Signature;
}

export const fits = ({ notation }: Reading, { signature }: ToRead, examples: readonly Example[]): boolean =>
  takesAll(
    notation,
    signature,
    examples.map(({ input }) => input),
  );

export const readingsFor = (
  { statement, signature }: ToRead,
  examples: readonly Example[],
  ending?: Ending,
): Reading[] =>
  signature ? readingsOfFunction(statement, signature, examples) : readingsOf(statement, examples, ending);

/** The likeliest first. */
export async function fittingReadings(
  toRead: ToRead,
  { sure, doubted, own }: Examples,
  trial: Trial | undefined,
): Promise<Reading[]> {
  const texts = sure.map(({ input }) => input);
  const ending = trial && texts.length > 0 ? await endingOf(texts, trial.takesMore) : undefined;
  const readings = readingsFor(toRead, sure, ending);
  const more = [...doubted, ...(readings.at(0)?.guessed.length === 0 ? [] : own)];
  if (more.length === 0) return readings;
  const fitting = readings.filter((reading) => fits(reading, toRead, more));
  return fitting.length > 0 ? fitting : readingsFor(toRead, [...sure, ...more], ending);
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
