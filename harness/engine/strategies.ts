// Which cases come next on each track, and how much of a candidate's time the track gets.

import type { Lane } from '../format/schedule.js';
import type { RunRecord } from '../model/run.js';
import { type Progress, placesOf, type Track, type Turns } from './progress.js';
import type { CaseSource } from './worker/tasks.js';

export interface Strategy {
  readonly track: Track;
  /** Its share of a candidate's time, once it has waited `delay` seconds and had `bonus` seconds on top. */
  readonly share: number;
  readonly delay: number;
  readonly bonus: number;
  /** Seconds for a case, until one has been timed. */
  readonly assumedCost: number;
  /** Whether its cases are generated, and so the same for every candidate of a problem. */
  readonly isGenerated: boolean;
  largestBatch(from: number, progress: Progress): number;
  cases(turns: Turns, progress: Progress, run: Pick<RunRecord, 'seed' | 'request'>): CaseSource;
  /** Whether the sanitizers see every case of a batch that starts here. A `counted` run is one with `--cases`. */
  isThorough(from: number, counted: boolean): boolean;
}

interface LaneTuning extends Pick<Strategy, 'share' | 'delay' | 'bonus' | 'assumedCost'> {
  /** Batches start at the first size, because most mistakes show in the first few cases. */
  readonly batch: [first: number, largest: number];
  /** How many of the first cases the sanitizers see, however quick the run. */
  readonly thorough: { timed: number; counted: number };
}

const lane = (track: Lane, { batch: [first, largest], thorough, ...tuning }: LaneTuning): Strategy => ({
  ...tuning,
  track,
  isGenerated: true,
  largestBatch: (from) => Math.min(largest, first + from),
  cases: (turns, _, { seed, request }) => ({
    kind: 'drawn',
    seed,
    lane: track,
    places: placesOf(turns, request.shard),
  }),
  isThorough: (from, counted) => from < thorough[counted ? 'counted' : 'timed'],
});

/** A batch of saved inputs holds this many characters, or else one input. */
const SAVED_BATCH_LENGTH = 20_000;

/** What has caught one program often catches the next. Many large ones must not use up a short run, though. */
const savedInputs: Strategy = {
  track: 'saved',
  share: 0.25,
  delay: 0,
  bonus: 0,
  assumedCost: 0.001,
  isGenerated: false,
  largestBatch(from, { saved }) {
    let [count, length] = [1, saved[from].length];
    while (from + count < saved.length && length + saved[from + count].length <= SAVED_BATCH_LENGTH)
      length += saved[from + count++].length;
    return count;
  },
  cases: (turns, { saved }) => ({ kind: 'saved', texts: saved.slice(...turns) }),
  isThorough: (_, counted) => counted,
};

export const STRATEGIES: readonly Strategy[] = [
  savedInputs,
  lane('small', {
    share: 0.66,
    delay: 0,
    bonus: 0,
    assumedCost: 0.001,
    batch: [32, 4096],
    thorough: { timed: 0, counted: 100 },
  }),
  lane('medium', {
    share: 0.14,
    delay: 0.3,
    bonus: 0,
    assumedCost: 0.01,
    batch: [4, 128],
    thorough: { timed: 0, counted: 4 },
  }),
  // The first large cases teach the most, hence the bonus.
  lane('large', {
    share: 0.2,
    delay: 0.25,
    bonus: 1.2,
    assumedCost: 0.2,
    batch: [1, 1],
    thorough: { timed: 3, counted: 3 },
  }),
];
