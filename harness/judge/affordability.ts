// Learns which cases a brute force can afford, from how long it took on others.

import { type Clock, SYSTEM_CLOCK } from '../base/clock.js';
import { leastBy } from '../base/collections.js';
import { LANES, type Lane, placesFrom } from '../format/schedule.js';
import type { Case } from '../model/case.js';
import type { Policy } from '../model/policy.js';

/** In seconds: what a case may cost for nothing, and when it is stopped. */
const TIMES: Record<Lane, { free: number; limit: number }> = {
  small: { free: 0.004, limit: 0.08 },
  medium: { free: 0.04, limit: 0.2 },
  large: { free: 0.5, limit: 0.7 },
};
/** Each lane earns credit at this share of the time, and spends it on cases that cost more than is free. */
const CREDIT = { start: 0.3, share: 0.04, most: 2, ample: 1, overdrawn: -1 };
/** With a count of cases and no clock, an answer is worth waiting for. */
const PATIENT = { factor: 6, credit: 4 };
/** What it takes to start a warm runner again after a timeout. */
const RESTART_SECONDS = 0.05;
/** Its first case gets this long. Until it has answered something, a few more get all the time that it has. */
const FIRST = { seconds: 0.5, tries: 3 };
/** No case is tried that is this many times as long as the longest that was answered. */
const LONGEST_LEAP = 2000;
/** A costly case is put down to chance if avoiding its like would lose this share of the cheap ones. */
const MOST_LOSS = 0.25;
/** A step doubles a size, or takes it to this power: a number of fifteen digits may cost only its square root. */
const STEP_POWER = 1.15;
const LONGEST_RETIMED = 0.1;
const KEPT = { recent: 200, extremes: 60, costly: 48 };
const SIZES = 3;
const WIDTH = SIZES + 4;
const FEATURES = placesFrom(0, WIDTH + 1);
/** A wide range has large ends too. Blaming the width first leaves narrow ranges of large numbers open. */
const WIDTH_BIAS = 1e6;

/**
 * What may drive the cost: three sizes (the length, the tokens and the largest number), the first four numbers, and
 * the widest range that two neighbours on a line may stand for.
 */
function featuresOf(text: string): number[] {
  const features = FEATURES.map(() => 0);
  features[0] = text.length;
  let number = 0;
  let before = Infinity;
  let inToken = false;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code > 32) {
      // A long word of digits is not a number.
      if (code >= 48 && code <= 57) number = Math.min(1e19, number * 10 + code - 48);
      inToken = true;
    } else if (inToken) {
      if (SIZES + features[1] < WIDTH) features[SIZES + features[1]] = number;
      if (number > features[2]) features[2] = number;
      if (number - before > features[WIDTH]) features[WIDTH] = number - before;
      before = code === 10 ? Infinity : number;
      features[1]++;
      number = 0;
      inToken = false;
    }
  }
  return features;
}

const isWithin = (features: readonly number[], edges: readonly number[]): boolean =>
  features.every((value, at) => value <= edges[at]);

interface Timed {
  readonly features: readonly number[];
  /** Infinite for a case that it did not finish. */
  readonly seconds: number;
}

/** For each feature: up to where cases have been cheap, and from where they have been costly. */
interface Region {
  readonly cheap: number[];
  readonly costly: number[];
}

export class Affordability {
  private readonly patient: boolean;
  private readonly recent: Timed[] = [];
  /** The answered cases that went further than those before them. */
  private extremes: Timed[] = [];
  private costly: Timed[] = [];
  private regions: Partial<Record<Lane, Region>> = {};
  private readonly credit: Record<Lane, number>;
  private earnedAt: number;
  /** What the least case costs, such as the start of a runtime. */
  private floor = 0;
  private timeoutsInARow = 0;
  /** The case that last accused a candidate. Shrinking needs answers to all cases that are no larger. */
  private accusing: Timed | undefined;
  private lastFeatures = new Map<Case, number[]>();

  constructor(
    pace: Policy['pace'],
    private readonly clock: Clock = SYSTEM_CLOCK,
  ) {
    this.patient = pace === 'counted';
    const start = this.patient ? PATIENT.credit : CREDIT.start;
    this.credit = { small: start, medium: start, large: start };
    this.earnedAt = clock.now();
  }

  /** Until it has answered one case, nothing is known of how long the others may be given. */
  get isUntried(): boolean {
    return this.recent.length === 0;
  }

  limit(lane: Lane): number {
    if (this.isUntried) return this.timeoutsInARow === 0 && !this.patient ? FIRST.seconds : Infinity;
    const least = Math.max(10 * this.floor, 3 * (this.accusing?.seconds ?? 0));
    // Nothing but timeouts means that the limit is too short for any case.
    return (
      Math.max(least, TIMES[lane].limit * (this.patient ? PATIENT.factor : 1)) *
      2 ** Math.max(0, this.timeoutsInARow - 3)
    );
  }

  /** The cases to try now, in order: the cases known to be cheap, then others while the credit lasts. */
  admit(cases: readonly Case[], lane: Lane): Case[] {
    const earned = CREDIT.share * (this.clock.now() - this.earnedAt);
    this.earnedAt = this.clock.now();
    for (const each of LANES)
      this.credit[each] = Math.max(this.credit[each], Math.min(CREDIT.most, this.credit[each] + earned));
    this.lastFeatures = new Map(cases.map((input) => [input, this.featuresOf(input)]));
    const region = this.regionOf(lane);
    const credit = this.credit[lane];
    const ample = this.patient ? PATIENT.credit - CREDIT.ample : CREDIT.ample;
    const isFirst = this.isUntried && this.timeoutsInARow < FIRST.tries;
    const accusing = credit > CREDIT.overdrawn ? this.accusing?.features.slice(0, SIZES) : undefined;
    const [safe, uncertain]: Case[][] = [[], []];
    for (const [input, features] of this.lastFeatures) {
      if (isWithin(features, region.cheap)) safe.push(input);
      else if (
        isFirst ||
        accusing?.every((size, at) => features[at] <= size) ||
        credit > (this.isHopeless(features, region, lane) ? ample : 0)
      )
        uncertain.push(input);
    }
    // The least first, so that the edge is found by growing toward it.
    const sizeOf = (input: Case): number => this.featuresOf(input).reduce((sum, value) => sum + Math.log1p(value), 0);
    return [...safe, ...uncertain.sort((a, b) => sizeOf(a) - sizeOf(b))];
  }

  isBeyond(input: Case): boolean {
    return !this.isUntried && this.isHopeless(this.featuresOf(input), this.regionOf('large'), 'large');
  }

  /** Whether it is longer than every case that was answered. */
  isLongest({ text }: Case): boolean {
    return this.extremes.every(({ features }) => features[0] < text.length);
  }

  /** Whether a time may be a busy machine's doing, and is worth taking again before anything is concluded from it. */
  isDoubtful(input: Case, lane: Lane, seconds: number): boolean {
    if (this.isUntried || seconds <= this.free('small') || seconds > LONGEST_RETIMED) return false;
    return lane === 'small' || isWithin(this.featuresOf(input), this.regionOf('small').cheap);
  }

  /** With no `lane`, the case is about to accuse a candidate. */
  record(input: Case, lane: Lane | undefined, seconds: number): void {
    const timed = { features: this.featuresOf(input), seconds };
    const finished = Number.isFinite(seconds);
    if (!lane) {
      if (finished) this.accusing = timed;
      return;
    }
    // What timed out before any answer says nothing about sizes.
    if (!finished && this.isUntried) {
      if (++this.timeoutsInARow >= FIRST.tries) for (const each of LANES) this.credit[each] = CREDIT.overdrawn;
      return;
    }
    if (finished) {
      if (this.recent.push(timed) > 2 * KEPT.recent) this.recent.splice(0, KEPT.recent);
      // It falls at once, and rises slowly, as it must when the oracle has lost its warm runner.
      this.floor = this.recent.length === 1 ? seconds : Math.min(seconds, this.floor * 1.05 + 1e-6);
    }
    const free = this.free(lane);
    this.credit[lane] -= finished ? Math.max(0, seconds - free) : this.limit(lane) + RESTART_SECONDS;
    this.timeoutsInARow = finished ? 0 : this.timeoutsInARow + Number(lane === 'small');
    const isNewEdge = finished && !isWithin(timed.features, this.regions[lane]?.cheap ?? []);
    if (isNewEdge) this.addExtreme(timed);
    if (seconds > this.free('small')) this.addCostly(timed);
    if (isNewEdge || seconds > free) this.regions = {};
  }

  private free(lane: Lane): number {
    return this.patient ? this.limit(lane) : Math.max(TIMES[lane].free, 4 * this.floor);
  }

  private featuresOf(input: Case): number[] {
    return this.lastFeatures.get(input) ?? featuresOf(input.text);
  }

  private addExtreme(timed: Timed): void {
    const covers = (a: Timed, b: Timed): boolean =>
      a.seconds <= Math.max(b.seconds, TIMES.small.free) && isWithin(b.features, a.features);
    if (this.extremes.some((other) => covers(other, timed))) return;
    this.extremes = [...this.extremes.filter((other) => !covers(timed, other)), timed];
    if (this.extremes.length <= KEPT.extremes) return;
    // For each lane and feature, the largest case that was cheap is kept.
    const records = LANES.flatMap((lane) => {
      const cheap = this.extremes.filter(({ seconds }) => seconds <= this.free(lane));
      return cheap.length > 0 ? FEATURES.map((at) => leastBy(cheap, ({ features }) => -features[at])) : [];
    });
    this.extremes = [...new Set([...records, ...this.extremes.slice(-KEPT.extremes / 2)])];
  }

  private addCostly(timed: Timed): void {
    const explains = (a: Timed, b: Timed): boolean => a.seconds >= b.seconds && isWithin(a.features, b.features);
    this.costly = [...this.costly.filter((other) => !explains(timed, other)), timed];
    if (this.costly.length > KEPT.costly)
      this.costly.splice(this.costly.indexOf(leastBy(this.costly, ({ seconds }) => seconds)), 1);
  }

  /** More than a short step toward a costly case, or so long that even linear time would be too much. */
  private isHopeless(features: readonly number[], { cheap, costly }: Region, lane: Lane): boolean {
    const edgeOf = (at: number): number =>
      Math.min(costly[at] - 1, Math.max(2 * cheap[at] + 2, Math.max(0, cheap[at]) ** STEP_POWER));
    if (features.some((value, at) => costly[at] < Infinity && value > edgeOf(at))) return true;
    if (this.extremes.length === 0 || this.patient || lane !== 'large') return false;
    const longest = leastBy(this.extremes, (timed) => -timed.features[0]);
    const leap = features[0] / longest.features[0];
    return leap > 8 && (leap > LONGEST_LEAP || (longest.seconds - this.floor) * leap > 2 * this.limit(lane));
  }

  /** Starts from all the cheap cases, and shuts out each costly one by the feature that loses the fewest. */
  private regionOf(lane: Lane): Region {
    const known = this.regions[lane];
    if (known) return known;
    const free = this.free(lane);
    let cheap = [...this.recent, ...this.extremes]
      .filter(({ seconds }) => seconds <= free)
      .map(({ features }) => features);
    const highest = (at: number): number => cheap.reduce((most, other) => Math.max(most, other[at]), -1);
    const costly = FEATURES.map(() => Infinity);
    const toShutOut = this.costly.filter(({ seconds }) => seconds > free).sort((a, b) => a.features[0] - b.features[0]);
    for (const { features } of toShutOut) {
      if (features.some((value, at) => value >= costly[at])) continue;
      const losses = FEATURES.map((at) => cheap.filter((other) => other[at] >= features[at]).length);
      // Among features that lose alike, the one in which it stands out most is the likeliest cause.
      const cause = leastBy(
        FEATURES,
        (at) => losses[at] + 1 / (2 + Math.log1p(((at === WIDTH ? WIDTH_BIAS : 1) * features[at]) / (2 + highest(at)))),
      );
      if (losses[cause] > MOST_LOSS * cheap.length && this.credit[lane] > CREDIT.overdrawn) continue;
      costly[cause] = features[cause];
      cheap = cheap.filter((other) => other[cause] < features[cause]);
    }
    const region = { costly, cheap: FEATURES.map(highest) };
    this.regions[lane] = region;
    return region;
  }
}
