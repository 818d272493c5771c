// What a run of a miniature costs: at each line if the candidate's work can be counted, and by the clock.

import type { Protocol } from '../../../judge/protocol.js';
import type { Counter, Work } from '../../../model/work.js';

const MOST_COUNTED = { steps: 1e8, seconds: 1 };
/** A counting copy that has let this many runs down, and over a quarter of all, is given up. */
const MOST_MISSES = 4;

export interface Measured {
  readonly seconds: number;
  readonly output: string;
  readonly work?: Work;
}

export type Time = NonNullable<Protocol['time']>;

export class Meter {
  private runs = 0;
  private misses = 0;
  private counter: Counter | undefined;
  time: Time = async () => 'fault';

  get isCounting(): boolean {
    return !!this.counter && (this.misses < MOST_MISSES || 4 * this.misses < this.runs);
  }

  /** Runners are opened anew for each task. */
  use(time: Time, counter: Counter | undefined): void {
    this.time = time;
    this.counter = counter;
  }

  /** Only the candidate itself, and not its copy, can crash or be slow. */
  async measure(text: string): Promise<Measured | 'fault' | 'slow'> {
    const counted = this.isCounting ? await this.counter?.(text, MOST_COUNTED) : undefined;
    if (counted) this.runs++;
    if (typeof counted === 'object' && !counted.isCut) return counted;
    if (counted) this.misses++;
    return this.time(text);
  }
}
