// Time goes where it can still teach something. The candidate that has had the least picks the next batch, and
// others that stand at the same case join it, so that the case and its answer are made once.
import { LANES, type Lane } from '../format/schedule.js';
import type { Entrant } from './entrant.js';
import type { Range } from './progress.js';

/** Each lane's share of a candidate's time, and the seconds that it waits at the start. */
const SHARE: Record<Lane, number> = { small: 0.66, medium: 0.14, large: 0.2 };
const HEAD_START: Record<Lane, number> = { small: 0, medium: 0.3, large: 0.25 };
/** The first large cases teach the most, so this many seconds of them come on top of their share. */
const OPENING_SECONDS = 1.2;
const LARGEST_BATCH: Record<Lane, number> = { small: 4096, medium: 128, large: 1 };
const FIRST_BATCH: Record<Lane, number> = { small: 32, medium: 4, large: 1 };
const UNKNOWN_COST: Record<Lane, number> = { small: 0.001, medium: 0.01, large: 0.2 };
const BATCH_SECONDS = 0.06;
/** How much slower than the leader, or further ahead in time, a candidate may be and still join. */
const TOLERANCE = 4;

export interface Batch {
  readonly lane: Lane;
  readonly range: Range;
  readonly members: readonly Entrant[];
}

export const costOf = ({ progress }: Entrant, lane: Lane): number => progress.cost[lane] ?? UNKNOWN_COST[lane];

/** A candidate that has failed gets a small share; so does the reference, which every batch checks anyway. */
const weightOf = (entrant: Entrant): number => (entrant.hasFailed ? 0.04 : entrant.built ? 1 : 0.1);

const timeHad = (entrant: Entrant): number =>
  LANES.reduce((seconds, lane) => seconds + entrant.progress.committed(lane), 0) / weightOf(entrant);

/** How far into its time a candidate is due to take up a lane again. */
const turnOf = (lane: Lane, seconds: number): number =>
  HEAD_START[lane] + Math.max(seconds, (seconds - (lane === 'large' ? OPENING_SECONDS : 0)) / SHARE[lane]);

const leastBy = <T>(items: readonly T[], keyOf: (item: T) => number): T =>
  items.reduce((least, item) => (keyOf(item) < keyOf(least) ? item : least));

/** In a `counted` run everyone meets every case, so all stay together whatever their speed. */
export function nextBatch(searchers: readonly Entrant[], counted: boolean): Batch | undefined {
  const lanesOf = ({ progress }: Entrant): Lane[] => LANES.filter((lane) => progress.next(lane));
  const waiting = searchers.filter((entrant) => lanesOf(entrant).length > 0);
  if (waiting.length === 0) return undefined;
  const leader = leastBy(waiting, timeHad);
  const lane = leastBy(lanesOf(leader), (each) => turnOf(each, leader.progress.committed(each)));
  const [from] = leader.progress.next(lane) as Range;

  const keepsUp = (entrant: Entrant): boolean =>
    costOf(entrant, lane) <= TOLERANCE * costOf(leader, lane) && timeHad(entrant) <= TOLERANCE * timeHad(leader) + 1;
  const members = waiting.filter(
    (entrant) =>
      entrant.problem === leader.problem && entrant.progress.next(lane)?.[0] === from && (counted || keepsUp(entrant)),
  );
  const affordable = Math.ceil(BATCH_SECONDS / Math.max(...members.map((member) => costOf(member, lane))));
  // Batches start small, because most mistakes show in the first few cases.
  const size = Math.min(affordable, LARGEST_BATCH[lane], FIRST_BATCH[lane] + from);
  const to = Math.min(from + size, ...members.map(({ progress }) => (progress.next(lane) as Range)[1]));
  return { lane, range: [from, to], members };
}
