// How long a shape will take at the bounds, from its miniatures.

import type { Case } from '../../../model/case.js';
import type { Work } from '../../../model/work.js';
import type { Measured, Meter } from './meter.js';

/** Growth is measured between sizes this far apart. */
export const SIZE_STEP = 4;
/** A shorter run is mostly noise. Larger miniatures are timed until one takes `enough`, if they grow faster than `linear`. */
const CLOCK = { least: 0.0002, enough: 0.015, linear: 1.15, mostPower: 4 };
const MOST_POWER = 8;
/** Seconds for a step, until a run has been long enough to tell. Such a run is of a compiled program. */
const UNTIMED_STEP = 2e-9;

export interface Forecast {
  readonly seconds: number;
  /** The line that will take the most, if counting says so. */
  readonly line?: number;
  /** Whether a smaller miniature is much quicker. */
  readonly grows: boolean;
}

/** The same shape, with no size above this one. */
export type Redraw = (size: number) => Promise<Case | undefined>;

const sizeOf = ({ recipe }: Case): number => Math.max(1, recipe?.sizes?.drawn ?? 1);

const powerOf = (from: number, to: number, sizeRatio: number, most: number): number =>
  Math.max(0, Math.min(most, Math.log(to / from) / Math.log(sizeRatio)));

export class Forecaster {
  /** The least that has been seen, since reading the input takes time and no steps. */
  private secondsPerStep = Infinity;

  constructor(private readonly meter: Meter) {}

  /** `size` is what the miniature was asked to have. The clock's forecast takes more runs, so it is only made `byClock`. */
  async of(miniature: Case, size: number, { work }: Measured, redraw: Redraw, byClock: boolean): Promise<Forecast> {
    const seconds = await this.secondsOf(miniature);
    if (work && seconds > CLOCK.least) this.secondsPerStep = Math.min(this.secondsPerStep, seconds / work.steps);
    // A miniature with too many values has a lower cap than was asked for, and one with a part of each size does not.
    const cap = Math.min(size, miniature.recipe?.sizes?.cap ?? size);
    const most = miniature.recipe?.sizes?.most ?? 0;
    const smaller = most > 0 ? await redraw(Math.ceil(Math.min(cap, most) / SIZE_STEP)) : undefined;
    if (!smaller || sizeOf(smaller) >= sizeOf(miniature)) return { seconds, grows: false };
    const before = await this.secondsOf(smaller);
    const grows = seconds > 2 * before;
    if (most <= cap) return { seconds, grows };
    const counted = work && (await this.byCounts(work, smaller, most / cap));
    const timed = byClock || !counted ? await this.byClock([before, seconds], cap, most, redraw) : 0;
    return counted && counted.seconds > timed ? { ...counted, grows } : { seconds: timed, grows };
  }

  /** The lesser of two timings, where one may be the machine's doing. */
  private async secondsOf({ text }: Case): Promise<number> {
    const first = await this.meter.time(text);
    if (typeof first === 'string') return first === 'slow' ? Infinity : 0;
    const second = first.seconds < CLOCK.enough ? await this.meter.time(text) : first;
    return typeof second === 'string' ? first.seconds : Math.min(first.seconds, second.seconds);
  }

  private async byCounts({ lines }: Work, smaller: Case, ratio: number): Promise<Omit<Forecast, 'grows'> | undefined> {
    const before = await this.meter.measure(smaller.text);
    if (typeof before === 'string' || !before.work) return undefined;
    let [steps, hottest] = [0, { line: 0, steps: 0 }];
    for (const [line, count] of lines) {
      // A line that is seldom run says nothing of growth.
      const earlier = before.work.lines.get(line) ?? 0;
      const power = earlier < 20 ? 1 : powerOf(earlier, count, SIZE_STEP, MOST_POWER);
      const atBounds = count * ratio ** power;
      steps += atBounds;
      if (atBounds > hottest.steps) hottest = { line, steps: atBounds };
    }
    return {
      seconds: steps * (Number.isFinite(this.secondsPerStep) ? this.secondsPerStep : UNTIMED_STEP),
      line: hottest.line,
    };
  }

  private async byClock(first: [number, number], size: number, most: number, redraw: Redraw): Promise<number> {
    let [from, to] = first;
    for (let at = size; ; at *= SIZE_STEP) {
      const power = to < CLOCK.least ? 1 : powerOf(Math.max(from, 1e-6), to, SIZE_STEP, CLOCK.mostPower);
      const goesOn = power > CLOCK.linear && to < CLOCK.enough && at * SIZE_STEP < most;
      const larger = goesOn ? await redraw(at * SIZE_STEP) : undefined;
      if (!larger) return to * (most / at) ** power;
      [from, to] = [to, await this.secondsOf(larger)];
    }
  }
}
