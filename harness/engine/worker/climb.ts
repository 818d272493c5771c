// The climb to the slowest input. Shapes are timed in miniature, where a try costs milliseconds, and a shape that
// stands out is then drawn at the problem's bounds.

import { Budget } from '../../base/clock.js';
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
  tries: { settled: 12, most: 400 },
  /** How much slower, or how much larger an answer, makes a shape worth drawing at full size again. */
  gain: { seconds: 1.5, magnitude: 4 },
} as const;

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
  /** A shape that the lanes found slow, to be tried next. */
  lead: Recipe | undefined;

  /** Returns a case that is worth judging in full, if it has come upon one. */
  async step(
    scaler: Scaler,
    time: NonNullable<Protocol['time']>,
    random: Stream,
    stopped: () => boolean,
  ): Promise<Case | undefined> {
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
      if (seconds > TUNING.gain.seconds * this.slowest.score) this.gainedAt = this.triesAtSize;
      if (seconds > this.slowest.score) Object.assign(this.slowest, { recipe, score: seconds });
      const magnitude = magnitudeOf(timed.output);
      if (magnitude > this.largest.score) Object.assign(this.largest, { recipe, score: magnitude });
      const worthy = this.takeWorthy();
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
    const { lead } = this;
    this.lead = undefined;
    const from = random() < TUNING.varyChance && (random() < 0.8 ? this.slowest : this.largest).recipe;
    return lead ?? (from ? scaler.vary(random, from) : scaler.invent(random));
  }

  private takeWorthy(): Recipe | undefined {
    const { slowest, largest } = this;
    const isSlower = slowest.score > TUNING.gain.seconds * slowest.scaled;
    const isLarger =
      largest.score > TUNING.gain.magnitude * largest.scaled && this.tries % (2 * TUNING.tries.settled) === 0;
    const peak =
      this.triesAtSize - this.gainedAt < TUNING.tries.settled
        ? undefined
        : isSlower
          ? slowest
          : isLarger
            ? largest
            : undefined;
    if (peak) peak.scaled = peak.score;
    return peak?.recipe;
  }
}
