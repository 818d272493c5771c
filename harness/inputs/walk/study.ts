// What each worker finds out before the search: whether legal inputs are rare, and some to start from. No run's seed
// has a part in it, so every worker and every run finds the same.

import { Budget } from '../../base/clock.js';
import { present } from '../../base/collections.js';
import { IllegalInput } from '../../base/errors.js';
import type { Editor } from '../../format/inputs.js';
import { type Lane, placesFrom } from '../../format/schedule.js';
import type { Tape } from '../../format/tape.js';
import type { Case } from '../../model/case.js';
import { type Pool, Walk } from './walk.js';

const SEED = 'study';
const PROBES = { small: { count: 32, atOnce: 32 }, medium: { count: 6, atOnce: 1 } };
/** Below this share of legal draws, cases are walked to. */
const RARE = 0.6;
/** Drawing goes on until the pool has this many inputs to start from, or this many draws were made. */
const STARTS = { wanted: 12, mostDraws: 2048, mostDrawsForFirst: 16_384 };
const ROUNDS = 16;
const LONGEST_SAMPLE = 5000;
/** Only with a validator that is this slow does the study depend on the clock. */
const SECONDS = { probes: 1, pool: 4 };

/** A source whose draws and edits leave a gap for each illegal input. */
export interface Sifted {
  draw(seed: string, lane: Lane, places: readonly number[]): Promise<(Case | undefined)[]>;
  readonly editor: Editor;
}

export interface Timing {
  /** How many times the usual time work may take. A run with no clock to beat waits, so that its cases repeat. */
  readonly patience: number;
  stopped(): boolean;
}

export async function legalShareOf(
  source: Sifted,
  lane: keyof typeof PROBES,
  { patience, stopped }: Timing,
): Promise<number> {
  const { count, atOnce } = PROBES[lane];
  const budget = new Budget(patience * SECONDS.probes);
  const drawn: (Case | undefined)[] = [];
  for (let from = 0; from === 0 || (from < count && !budget.isSpent && !stopped()); from += atOnce)
    drawn.push(...(await source.draw(SEED, lane, placesFrom(from, atOnce))));
  return present(drawn).length / Math.max(1, drawn.length);
}

export const isRare = (legalShare: number): boolean => legalShare < RARE;

/** The pool has no tapes if no legal input was found. */
export async function poolOf(source: Sifted, samples: readonly string[], { patience, stopped }: Timing): Promise<Pool> {
  const { editor } = source;
  const budget = new Budget(patience * SECONDS.pool);
  const goesOn = (): boolean => !stopped() && !budget.isSpent;
  const starts = new Map<string, Tape>();
  const add = async (texts: readonly string[]): Promise<void> => {
    for (const text of texts) {
      const tape = await editor
        .read(text)
        .catch((error) => (error instanceof IllegalInput ? undefined : Promise.reject(error)));
      if (tape) starts.set(text, tape);
    }
  };
  const textsOf = (cases: readonly (Case | undefined)[]): string[] => present(cases).map(({ text }) => text);

  await add(samples.filter(({ length }) => length <= LONGEST_SAMPLE));
  const sampleTapes = [...starts.values()];
  // With no wishes, an editor writes the least input.
  await add(textsOf(await editor.write([[]])));
  for (let drawn = 0; starts.size < STARTS.wanted && goesOn(); ) {
    if (drawn >= (starts.size > 0 ? STARTS.mostDraws : STARTS.mostDrawsForFirst)) break;
    const places = placesFrom(drawn, Math.min(256, drawn + PROBES.small.count));
    await add(textsOf(await source.draw(SEED, 'small', places)));
    drawn += places.length;
  }
  if (starts.size === 0) return { tapes: [], rates: [] };

  // The draws that are legal by chance are mostly trivial, so half of the walkers start from a sample.
  const drawnTapes = [...starts.values()];
  const tapes = [
    ...drawnTapes,
    ...(sampleTapes.length > 0 ? drawnTapes.map((_, at) => sampleTapes[at % sampleTapes.length]) : []),
  ];
  const walk = new Walk(editor, { tapes, rates: [] }, SEED);
  for (let round = 0; round < ROUNDS && !walk.isOver && goesOn(); round++) await walk.step();
  return { tapes: [...tapes, ...walk.visited], rates: walk.rates };
}
