import { type Lane, laneLength } from '../format/schedule.js';
import type { CandidateRecord, RunRequest } from '../model/run.js';

/** A sequence of cases that a candidate works through: one for each strategy. Only the lanes are stored. */
export type Track = Lane | 'saved' | 'tests' | 'varied' | 'climb' | 'beyond';
export type Turns = [from: number, to: number];
type Todo = CandidateRecord['todo'];

export function allTurns({ cases, shard: [shard, shards] }: Pick<RunRequest, 'cases' | 'shard'>): Todo {
  const turnsOf = (lane: Lane): Turns[] => {
    const turns =
      cases === undefined ? Number.MAX_SAFE_INTEGER : Math.ceil((laneLength(lane, cases) - shard + 1) / shards);
    return turns > 0 ? [[0, turns]] : [];
  };
  return { small: turnsOf('small'), medium: turnsOf('medium'), large: turnsOf('large') };
}

export const placesOf = ([from, to]: Turns, [shard, shards]: RunRequest['shard']): number[] =>
  Array.from({ length: to - from }, (_, turn) => (from + turn) * shards + shard - 1);

function joined(all: readonly Turns[]): Turns[] {
  const result: Turns[] = [];
  for (const [from, to] of all.filter(([from, to]) => to > from).sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}

/** Some turns of a track that a worker has been given. */
export interface InFlight {
  readonly track: Track;
  readonly turns: Turns;
  /** What they are expected to cost. */
  readonly seconds: number;
}

/** Where one candidate is in each track. Every turn is to do, in flight, or done. */
export class Progress {
  /** Seconds for each case lately, its share of drawing and judging included. */
  cost: Partial<Record<Track, number>> = {};
  readonly spent: Record<Track, number>;
  readonly saved: string[];
  private todo: Record<Track, Turns[]>;
  private readonly inFlight = new Set<InFlight>();
  private readonly opened = new Set<Track>();

  /** `saved` are the inputs of the track of that name. */
  constructor({ todo, spent }: Pick<CandidateRecord, 'todo' | 'spent'>, saved: readonly string[] = []) {
    this.saved = [...saved];
    this.todo = { ...todo, saved: joined([[0, saved.length]]), tests: [], varied: [], climb: [], beyond: [] };
    // The tracks that are not stored would otherwise have all the time of a resumed run until they had caught up.
    const earlier = (spent.small + spent.medium + spent.large) / 4;
    this.spent = { ...spent, saved: 0, tests: 0, varied: earlier, climb: earlier, beyond: earlier / 5 };
  }

  /** Starts a track that not every run has, once. */
  open(track: Track, turns: number = Number.MAX_SAFE_INTEGER): void {
    if (!this.opened.has(track)) this.todo[track] = joined([[0, turns]]);
    this.opened.add(track);
  }

  /** For an input that is found during the run. */
  addSaved(input: string): void {
    const count = this.saved.push(input);
    this.todo.saved = joined([...this.todo.saved, [count - 1, count]]);
  }

  close(track: Track): void {
    this.todo[track] = [];
    for (const each of this.inFlight) if (each.track === track) this.inFlight.delete(each);
  }

  next(track: Track): Turns | undefined {
    return this.todo[track][0];
  }

  /** Seconds spent on a track, or about to be. */
  committed(track: Track): number {
    let seconds = this.spent[track];
    for (const each of this.inFlight) if (each.track === track) seconds += each.seconds;
    return seconds;
  }

  /** What would be left to do if the run were killed now. */
  unfinished(track: Track): Turns[] {
    return joined([
      ...this.todo[track],
      ...[...this.inFlight].filter((each) => each.track === track).map(({ turns }) => turns),
    ]);
  }

  countUnfinished(track: Track): number {
    return this.unfinished(track).reduce((sum, [from, to]) => sum + to - from, 0);
  }

  /** `turns` start where `next` does. */
  begin(track: Track, turns: Turns, seconds: number): InFlight {
    const [[, end], ...rest] = this.todo[track];
    this.todo[track] = joined([[turns[1], end], ...rest]);
    const begun = { track, turns, seconds };
    this.inFlight.add(begun);
    return begun;
  }

  /** Returns false for turns that were begun before the last restart. */
  end(begun: InFlight, done: number, seconds: number): boolean {
    const { track, turns } = begun;
    if (!this.inFlight.delete(begun)) return false;
    this.todo[track] = joined([[turns[0] + done, turns[1]], ...this.todo[track]]);
    this.spent[track] += seconds;
    const each = seconds / Math.max(1, done);
    if (seconds > 0) this.cost[track] = 0.5 * (this.cost[track] ?? each) + 0.5 * each;
    return true;
  }

  restart(todo: Todo): void {
    this.inFlight.clear();
    this.cost = {};
    this.todo = { ...this.todo, ...todo, saved: joined([[0, this.saved.length]]) };
  }

  stored(): Pick<CandidateRecord, 'todo' | 'spent'> {
    const { small, medium, large } = this.spent;
    return {
      todo: { small: this.unfinished('small'), medium: this.unfinished('medium'), large: this.unfinished('large') },
      spent: { small, medium, large },
    };
  }
}
