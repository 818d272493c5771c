import { LANES, type Lane, laneLength } from '../format/schedule.js';
import type { EntrantRecord, RunRequest } from '../model/run.js';

export type Range = [from: number, to: number];

export const NO_TURNS: EntrantRecord['todo'] = { small: [], medium: [], large: [] };

export function allTurns({ cases, shard: [shard, shards] }: RunRequest): EntrantRecord['todo'] {
  const turnsOf = (lane: Lane): Range[] => {
    const turns =
      cases === undefined ? Number.MAX_SAFE_INTEGER : Math.ceil((laneLength(lane, cases) - shard + 1) / shards);
    return turns > 0 ? [[0, turns]] : [];
  };
  return { small: turnsOf('small'), medium: turnsOf('medium'), large: turnsOf('large') };
}

export const placesOf = ([from, to]: Range, [shard, shards]: RunRequest['shard']): number[] =>
  Array.from({ length: to - from }, (_, turn) => (from + turn) * shards + shard - 1);

export function joined(ranges: readonly Range[]): Range[] {
  const result: Range[] = [];
  for (const [from, to] of ranges.filter(([from, to]) => to > from).sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}

/** Some turns of a lane that a worker has been given. */
export interface Loan {
  readonly lane: Lane;
  readonly range: Range;
  /** What they are expected to cost. */
  readonly seconds: number;
}

/** Where one candidate is in each lane. Every turn is to do, lent to a worker, or done. */
export class Progress {
  /** Seconds for each case lately, its share of drawing and judging included. */
  readonly cost: Partial<Record<Lane, number>> = {};
  private readonly loans = new Set<Loan>();

  constructor(private readonly record: EntrantRecord) {}

  next(lane: Lane): Range | undefined {
    return this.record.todo[lane][0];
  }

  /** Seconds spent in a lane, or about to be. */
  committed(lane: Lane): number {
    let seconds = this.record.spent[lane];
    for (const loan of this.loans) if (loan.lane === lane) seconds += loan.seconds;
    return seconds;
  }

  lend(lane: Lane, range: Range, seconds: number): Loan {
    const [[, end], ...rest] = this.record.todo[lane];
    this.record.todo[lane] = joined([[range[1], end], ...rest]);
    const loan = { lane, range, seconds };
    this.loans.add(loan);
    return loan;
  }

  /** Returns false for a loan from before the last restart. */
  settle(loan: Loan, done: number, seconds: number): boolean {
    const { lane, range } = loan;
    if (!this.loans.delete(loan)) return false;
    this.record.todo[lane] = joined([[range[0] + done, range[1]], ...this.record.todo[lane]]);
    this.record.spent[lane] += seconds;
    const each = seconds / Math.max(1, done);
    this.cost[lane] = 0.5 * (this.cost[lane] ?? each) + 0.5 * each;
    return true;
  }

  restart(request: RunRequest): void {
    this.loans.clear();
    for (const lane of LANES) delete this.cost[lane];
    Object.assign(this.record, { todo: allTurns(request), cases: 0 });
  }

  /** What would be left to do if the run were killed now. */
  unfinished(): EntrantRecord['todo'] {
    const ofLane = (lane: Lane): Range[] =>
      joined([
        ...this.record.todo[lane],
        ...[...this.loans].filter((loan) => loan.lane === lane).map(({ range }) => range),
      ]);
    return { small: ofLane('small'), medium: ofLane('medium'), large: ofLane('large') };
  }
}
