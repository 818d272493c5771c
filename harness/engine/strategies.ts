// Which cases come next on each track, and how much of a candidate's time the track gets.

import type { Lane } from '../format/schedule.js';
import { placesFrom } from '../format/schedule.js';
import type { RunRecord } from '../model/run.js';
import { type Progress, placesOf, type Track, type Turns } from './progress.js';
import type { CaseSource } from './worker/sources.js';

/** What is known of a candidate that bears on where its time should go. */
export interface Outlook {
  /** Whether some run has taken a good part of its time limit. */
  readonly isNearLimit?: boolean;
  /** Whether its problem names its own worst cases. */
  readonly hasHints?: boolean;
  /** Whether its author says that it is too slow. Only a slow input can then fail it. */
  readonly isSaidSlow?: boolean;
}

export type Timing = Pick<Strategy, 'share' | 'delay' | 'bonus'>;

export interface Strategy {
  readonly track: Track;
  /** Its share of a candidate's time, once it has waited `delay` seconds and had `bonus` seconds on top. */
  share(outlook: Outlook): number;
  readonly delay: number;
  readonly bonus: number;
  /** What a candidate that is said to be slow gets instead. */
  readonly forSlow?: Timing;
  /** Seconds for a case, until one has been timed. */
  readonly assumedCost: number;
  /** Whether its cases are the same for every candidate of a problem, so that they can share a batch. */
  readonly isShared: boolean;
  /** What its cases count as, if they count. */
  readonly counts?: 'generated' | 'known';
  /** Whether they run fresh, which alone shows time and memory as a judge sees them. */
  readonly isLarge?: boolean;
  largestBatch(from: number, progress: Progress): number;
  cases(turns: Turns, progress: Progress, run: Pick<RunRecord, 'seed' | 'request'>): CaseSource;
  /** Whether the sanitizers see every case of a batch that starts here. A `counted` run is one with `--cases`. */
  isThorough(from: number, counted: boolean): boolean;
}

interface LaneTuning extends Pick<Strategy, keyof Timing | 'forSlow' | 'assumedCost'> {
  /** Batches start at the first size, because most mistakes show in the first few cases. */
  readonly batch: [first: number, largest: number];
  /** How many of the first cases the sanitizers see, however quick the run. */
  readonly thorough: { timed: number; counted: number };
}

const lane = (track: Lane, { batch: [first, largest], thorough, ...tuning }: LaneTuning): Strategy => ({
  ...tuning,
  track,
  isShared: true,
  counts: 'generated',
  isLarge: track === 'large',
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
  share: () => 0.25,
  delay: 0,
  bonus: 0,
  assumedCost: 0.001,
  isShared: false,
  counts: 'known',
  largestBatch(from, { saved }) {
    let [count, length] = [1, saved[from].length];
    while (from + count < saved.length && length + saved[from + count].length <= SAVED_BATCH_LENGTH)
      length += saved[from + count++].length;
    return count;
  },
  cases: (turns, { saved }) => ({ kind: 'saved', texts: saved.slice(...turns) }),
  isThorough: (_, counted) => counted,
};

/** A setter's tests were made to break programs, so they get as much time as all the search. */
const packageTests: Strategy = {
  track: 'tests',
  share: () => 1.2,
  delay: 0.1,
  bonus: 0,
  assumedCost: 0.1,
  isShared: true,
  counts: 'known',
  isLarge: true,
  largestBatch: () => 1,
  cases: ([from, to]) => ({ kind: 'tests', places: placesFrom(from, to - from) }),
  isThorough: () => false,
};

const steered = (track: 'varied' | 'climb'): Pick<Strategy, 'track' | 'bonus' | 'counts' | 'cases' | 'isThorough'> => ({
  track,
  bonus: 0,
  counts: 'generated',
  cases: ([from, to], _, { seed, request }) => ({
    kind: track,
    seed: `${seed}:${track}:${request.shard[0]}:${from}`,
    count: to - from,
  }),
  isThorough: () => false,
});

/** Small cases that the statement rules out, where a format says that the judge's own tests may hold some. */
const beyondStatement: Strategy = {
  ...lane('small', {
    share: () => 0.04,
    delay: 0.5,
    bonus: 0,
    assumedCost: 0.001,
    batch: [32, 256],
    thorough: { timed: 0, counted: 0 },
  }),
  track: 'beyond',
  counts: undefined,
  cases: (turns, _, { seed, request }) => ({
    kind: 'drawn',
    seed: `${seed}:beyond`,
    lane: 'small',
    places: placesOf(turns, request.shard),
    beyond: true,
  }),
};

/** The shares are relative, since not every run has every track. With hints, less must be found by chance in large cases. */
export const STRATEGIES: readonly Strategy[] = [
  savedInputs,
  packageTests,
  lane('small', {
    share: ({ hasHints }) => (hasHints ? 0.95 : 0.5),
    delay: 0,
    bonus: 0,
    forSlow: { share: () => 0.05, delay: 0.5, bonus: 0 },
    assumedCost: 0.001,
    batch: [32, 1024],
    thorough: { timed: 0, counted: 100 },
  }),
  // It starts before the large lane, so that a brute force has been timed on something longer than a small case.
  lane('medium', {
    share: ({ hasHints }) => (hasHints ? 0.1 : 0.14),
    delay: 0.2,
    bonus: 0,
    forSlow: { share: () => 0.05, delay: 1, bonus: 0 },
    assumedCost: 0.01,
    batch: [4, 128],
    thorough: { timed: 0, counted: 4 },
  }),
  // The first large cases teach the most, hence the bonus.
  lane('large', {
    share: () => 0.22,
    delay: 0.3,
    bonus: 1.2,
    forSlow: { share: () => 0.15, delay: 2, bonus: 0 },
    assumedCost: 0.2,
    batch: [1, 1],
    thorough: { timed: 3, counted: 3 },
  }),
  // Where nearly every answer is the same: changes to the cases whose answer is not.
  {
    ...steered('varied'),
    share: () => 0.25,
    delay: 0.3,
    forSlow: { share: () => 0.02, delay: 3, bonus: 0 },
    assumedCost: 0.001,
    isShared: true,
    largestBatch: () => 512,
  },
  {
    ...steered('climb'),
    share: ({ isNearLimit, hasHints }) => (isNearLimit ? 1 : hasHints ? 0.06 : 0.4),
    delay: 0.6,
    forSlow: { share: () => 1, delay: 0, bonus: 0 },
    assumedCost: 0.2,
    isShared: false,
    isLarge: true,
    largestBatch: () => 1,
  },
  beyondStatement,
];
