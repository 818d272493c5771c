// The climb to the slowest input. Shapes are timed in miniature, where a try costs milliseconds, and a shape that
// stands out is drawn at the problem's bounds if its growth promises a slow run there.

import { Budget } from '../../base/clock.js';
import { growthOf } from '../../explain/growth.js';
import type { Scaler } from '../../format/inputs.js';
import type { Stream } from '../../format/random.js';
import type { Protocol } from '../../judge/protocol.js';
import { type Case, type Recipe, tokensOf } from '../../model/case.js';

const TUNING = {
  /** How long one step goes on before it returns with nothing to scale up. */
  stepSeconds: 0.15,
  /** The miniature's size. It grows when nothing stands out, since a quadratic term may have a tiny constant. */
  size: { first: 2000, last: 16_000, growsAfterTries: 50 },
  /** The chance that a try varies the slowest shape, and does not start anew. */
  varyChance: 0.5,
  /** A run at full size may take seconds, so it waits until this many tries have gained little. Past the most, all starts over. */
  tries: { settled: 24, most: 400 },
  /** How much slower, or how much larger an answer, makes a shape worth drawing at full size again. */
  gain: { seconds: 1.5, magnitude: 4 },
  /** A miniature that takes this share of the limit, and this many times the quickest, does not wait for more tries. */
  glaring: { share: 0.01, times: 5 },
  /** What a shape must promise at the bounds: this share of the limit, and this many times the slowest run so far.
   * At `sure` times the limit, it waits for nothing. */
  promise: { share: 0.1, times: 1.5, sure: 5 },
} as const;

const INT_RANGE = 2 ** 31;

/** What the climb needs to know of its candidate. */
export interface Climber {
  readonly time: NonNullable<Protocol['time']>;
  readonly limit: number;
  readonly slowestSeconds: number;
}

interface Peak {
  recipe?: Recipe;
  score: number;
  /** The score of the shape that was last drawn at full size. */
  scaled: number;
}

const flat = (): Peak => ({ score: 0, scaled: 0 });

/** A large answer is where a sum or a product overflows. */
const magnitudeOf = (output: string): number =>
  tokensOf(output.slice(0, 400) + output.slice(-400)).reduce(
    (most, token) => Math.max(most, Math.abs(Number(token)) || 0),
    0,
  );

/** One candidate's climb, in one worker. */
export class Climb {
  private slowest = flat();
  private largest = flat();
  private size: number = TUNING.size.first;
  private tries = 0;
  private triesAtSize = 0;
  private gainedAt = 0;
  private opened = 0;
  private quickest = Infinity;
  private longest = 0;
  /** What the slowest shape promises at the bounds. */
  private forecast: { recipe: Recipe; seconds: number } | undefined;
  /** A shape that the lanes found slow, to be tried next. */
  lead: Recipe | undefined;

  /** The lanes' longest input stands for the length of one at the bounds. */
  noteLength(length: number): void {
    this.longest = Math.max(this.longest, length);
  }

  /** Returns a case that is worth judging in full, if it has come upon one. */
  async step(scaler: Scaler, climber: Climber, random: Stream, stopped: () => boolean): Promise<Case | undefined> {
    const { time } = climber;
    for (const budget = new Budget(TUNING.stepSeconds); !budget.isSpent && !stopped(); ) {
      const miniature = scaler.draw(random, this.nextRecipe(scaler, random), this.size);
      const recipe = miniature?.recipe;
      if (!miniature || !recipe) continue;
      const timed = await time(miniature.text);
      if (timed === 'fault') return miniature;
      if (timed === 'slow') return scaler.draw(random, recipe) ?? miniature;
      // One timing may be the machine's doing.
      const again = timed.seconds > this.slowest.score ? await time(miniature.text) : timed;
      const seconds = Math.min(timed.seconds, typeof again === 'string' ? Infinity : again.seconds);
      this.quickest = Math.min(this.quickest, seconds);
      if (seconds > TUNING.gain.seconds * this.slowest.score) this.gainedAt = this.triesAtSize;
      if (seconds > this.slowest.score) Object.assign(this.slowest, { recipe, score: seconds });
      const magnitude = magnitudeOf(timed.output);
      const mayOverflow = !this.longest || magnitude * (this.longest / miniature.text.length) ** 2 >= INT_RANGE;
      if (mayOverflow && magnitude > this.largest.score) Object.assign(this.largest, { recipe, score: magnitude });
      const worthy = (await this.takeSlowest(scaler, climber)) ?? this.takeLargest();
      if (worthy) return scaler.draw(random, worthy);
    }
    return undefined;
  }

  private nextRecipe(scaler: Scaler, random: Stream): Recipe {
    if (++this.tries > TUNING.tries.most)
      [this.slowest, this.largest, this.tries, this.size] = [flat(), flat(), 0, TUNING.size.first];
    if (++this.triesAtSize > TUNING.size.growsAfterTries && this.size < TUNING.size.last && this.slowest.recipe) {
      this.size *= 2;
      this.triesAtSize = this.gainedAt = 0;
      this.slowest.scaled *= 2;
      this.largest.scaled *= 2;
      return this.slowest.recipe;
    }
    if (this.opened < scaler.openings.length) return scaler.openings[this.opened++];
    const { lead } = this;
    this.lead = undefined;
    const from = random() < TUNING.varyChance && (random() < 0.8 ? this.slowest : this.largest).recipe;
    return lead ?? (from ? scaler.vary(random, from) : scaler.invent(random));
  }

  private async takeSlowest(scaler: Scaler, { time, limit, slowestSeconds }: Climber): Promise<Recipe | undefined> {
    const { slowest } = this;
    const { gain, glaring, promise, tries } = TUNING;
    const isGlaring = slowest.score > Math.max(glaring.share * limit, glaring.times * this.quickest);
    const isSettled = this.triesAtSize - this.gainedAt >= tries.settled;
    if (!slowest.recipe || slowest.score <= gain.seconds * slowest.scaled || !(isGlaring || isSettled))
      return undefined;
    if (this.forecast?.recipe !== slowest.recipe) {
      const growth = this.longest > 0 ? await growthOf(scaler, time, slowest.recipe, this.longest) : undefined;
      this.forecast = {
        recipe: slowest.recipe,
        seconds: growth?.secondsAtBounds ?? (isGlaring || !this.longest ? Infinity : 0),
      };
    }
    const { seconds } = this.forecast;
    // A run that is slow and still passes costs seconds, which more tries may put to better use.
    if (!isSettled && seconds < promise.sure * limit) return undefined;
    slowest.scaled = slowest.score;
    return seconds > Math.max(promise.share * limit, promise.times * slowestSeconds) ? slowest.recipe : undefined;
  }

  private takeLargest(): Recipe | undefined {
    const { largest } = this;
    if (largest.score <= TUNING.gain.magnitude * largest.scaled || this.tries % TUNING.tries.settled !== 0)
      return undefined;
    largest.scaled = largest.score;
    return largest.recipe;
  }
}
