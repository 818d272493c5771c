// The costliest input for each line of a program, and for the clock. A loop that is still cheap in miniature
// keeps its own best input, and is not drowned by the others.

import { pick, type Stream } from '../../../format/random.js';
import type { Case } from '../../../model/case.js';
import type { Forecast } from './forecast.js';
import type { Measured } from './meter.js';

/** No line has this number. */
export const CLOCK_SITE = 0;
/** How much slower a run must be to count as slower. */
const CLOCK_NOISE = 1.15;
/** A line with fewer steps than this, or than this share of all, is in no hot loop. */
const HOT = { steps: 100, share: 0.01 };

export interface Peak {
  readonly input: Case;
  /** Draws its recipe alike at any size. An input that was edited has none. */
  readonly seed?: string;
  readonly forecast: Forecast;
}

function costsOf({ seconds, work }: Measured): [site: number, cost: number][] {
  const hot = [...(work?.lines ?? [])].filter(
    ([, steps]) => steps >= Math.max(HOT.steps, HOT.share * (work?.steps ?? 0)),
  );
  return [[CLOCK_SITE, seconds], ...hot];
}

export class Peaks {
  private readonly sites = new Map<number, { cost: number; peak: Peak }>();

  /** The sites at which this run is the costliest yet. */
  gainsOf(measured: Measured): number[] {
    const isGain = ([site, cost]: [number, number]): boolean =>
      cost > (this.sites.get(site)?.cost ?? 0) * (site === CLOCK_SITE ? CLOCK_NOISE : 1);
    return costsOf(measured)
      .filter(isGain)
      .map(([site]) => site);
  }

  add(peak: Peak, measured: Measured, gains: readonly number[]): void {
    for (const [site, cost] of costsOf(measured)) if (gains.includes(site)) this.sites.set(site, { cost, peak });
  }

  /** The slowest at the bounds first. */
  get ranked(): Peak[] {
    const peaks = new Set([...this.sites.values()].map(({ peak }) => peak));
    return [...peaks].sort((a, b) => b.forecast.seconds - a.forecast.seconds);
  }

  /** Mostly one of the slowest. */
  pick(random: Stream): Peak | undefined {
    const { ranked } = this;
    return random() < 0.3
      ? pick(random, [...this.sites.values()])?.peak
      : ranked[Math.floor(ranked.length * random() ** 3)];
  }
}
