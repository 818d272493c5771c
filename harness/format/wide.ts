// An integer that may pass 2^53 is two values of a tape: its part above 10^15, and its part below. Both have its sign.

import { HIGH_PART, HIGH_UNIT } from './tape.js';

const MOST_LOW = Number(HIGH_UNIT) - 1;

/** The bounds of the two parts of a field. */
export class WideBounds {
  readonly highName: string;
  readonly highMin: number;
  readonly highMax: number;
  private readonly lowOfMin: number;
  private readonly lowOfMax: number;

  constructor(
    readonly name: string,
    readonly min: bigint,
    readonly max: bigint,
  ) {
    this.highName = name + HIGH_PART;
    this.highMin = Number(min / HIGH_UNIT);
    this.highMax = Number(max / HIGH_UNIT);
    this.lowOfMin = Number(min % HIGH_UNIT);
    this.lowOfMax = Number(max % HIGH_UNIT);
  }

  lowMin(high: number): number {
    return Math.max(high > 0 ? 0 : -MOST_LOW, high === this.highMin ? this.lowOfMin : -Infinity);
  }

  lowMax(high: number): number {
    return Math.min(high < 0 ? 0 : MOST_LOW, high === this.highMax ? this.lowOfMax : Infinity);
  }
}

/** A format may compute its names, so that there is no end of them. */
const MOST_KEPT = 64;
const latest = new Map<string, WideBounds>();

/** Dividing bigints is slow, and most fields keep their bounds from one value to the next. */
export function wideBoundsOf(name: string, min: bigint, max: bigint): WideBounds {
  const known = latest.get(name);
  if (known?.min === min && known.max === max) return known;
  const bounds = new WideBounds(name, min, max);
  if (latest.size >= MOST_KEPT) latest.clear();
  latest.set(name, bounds);
  return bounds;
}
