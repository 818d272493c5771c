// The climb to the slowest input. Shapes are tried in miniature, where a try costs milliseconds, and are varied
// toward more work. One that stands out is drawn at the problem's bounds if its growth promises a slow run there.

import { Budget, type Clock, SYSTEM_CLOCK } from '../../../base/clock.js';
import { present } from '../../../base/collections.js';
import { IllegalInput } from '../../../base/errors.js';
import type { Editor, Inputs, Scaler } from '../../../format/inputs.js';
import { type Stream, streamOf } from '../../../format/random.js';
import { caseOrIllegal } from '../../../judge/confirm.js';
import type { Case, Recipe } from '../../../model/case.js';
import { TIME_MARGIN } from '../../../model/verdict.js';
import type { Counter } from '../../../model/work.js';
import { perturbed } from './edits.js';
import { Forecaster, SIZE_STEP } from './forecast.js';
import { LargestAnswer } from './largest-answer.js';
import { type Measured, Meter, type Time } from './meter.js';
import { CLOCK_SITE, type Peak, Peaks } from './peaks.js';
import { atThreshold } from './thresholds.js';

const TUNING = {
  /** How long one step goes on before it returns with nothing to scale up. */
  stepSeconds: 0.15,
  /** The miniatures' sizes, a round each. The clock needs large ones, since a quadratic term may have a tiny constant. */
  sizes: { timed: [2000, 8000, 30_000], counted: [1000, 60, 6000, 200], least: 8 },
  /** A round ends once this many tries, or seconds, have gained little. Its best shapes start the next. */
  round: { tries: 150, seconds: 1, carried: 4 },
  /** A slower miniature is made smaller. One that is short and at the bounds already is worth more time. */
  heavySeconds: { usual: 0.03, whole: 0.25 },
  /** The chances that a try varies a peak and does not start anew, and that it edits a short input's values. */
  chances: { vary: 0.8, edit: 0.6 },
  longestEdited: 3000,
  /** How much slower a shape must promise to be than the last that was drawn at full size for the same line. */
  gain: 1.4,
  /** What a shape must promise at the bounds: this share of the limit, and this many times the slowest run so far.
   * At `likely` times the limit it waits only for the openings, and at `sure` times for nothing. */
  promise: { share: 0.1, times: 1.3, likely: 2.5, sure: 8 },
  /** A run that is slow and still passes costs seconds. So it waits until this many tries, and this share of its time, have gained little. */
  settled: { tries: 24, share: 0.15 },
  /** The chance that a try looks for a threshold, if its run was so quick that dozens more are cheap. */
  threshold: { chance: 0.15, seconds: 0.003 },
  /** A case at the bounds costs as much as hundreds of tries, so the largest answer gets one only this often. */
  largestEverySeconds: 0.5,
  /** After this long, a copy that counts its work is worth a build. */
  uncountedSeconds: 0.9,
} as const;

/** What the climb needs to know of its candidate. */
export interface Climber {
  readonly time: Time;
  readonly count?: Counter;
  readonly limit: number;
  readonly slowestSeconds: number;
  /** Whether the largest answers, and the values at which an answer changes, are looked for too. */
  readonly seeksWrong?: boolean;
}

export type Climbed = Pick<Inputs, 'legalAmong' | 'accept'> & { readonly scaler: Scaler; readonly editor?: Editor };

interface Shape {
  readonly recipe: Recipe;
  readonly seed: string;
}

/** One candidate's climb, in one worker. */
export class Climb {
  private readonly meter = new Meter();
  private readonly forecaster = new Forecaster(this.meter);
  private readonly largest = new LargestAnswer<Shape>();
  private peaks = new Peaks();
  /** The slowest shape of a size that was left in a hurry. */
  private waiting: Peak | undefined;
  /** Shapes to try before any new one. */
  private queue: Shape[] = [];
  private opened = 0;
  private round = 0;
  private size: number = TUNING.sizes.timed[0];
  private wasCounting = false;
  private seconds = 0;
  private largestAt = 0;
  private best = 0;
  /** Since the last gain. */
  private stalled = { tries: 0, seconds: 0 };
  /** By line, what the shape promised that was last drawn at full size. */
  private readonly scaled = new Map<number, number>();
  private readonly taken = new Set<string>();
  /** A shape that the lanes found slow, to be tried next. */
  lead: Recipe | undefined;

  constructor(private readonly clock: Clock = SYSTEM_CLOCK) {}

  get wantsCounter(): boolean {
    return this.seconds > TUNING.uncountedSeconds;
  }

  /** Returns a legal case that is worth judging in full, if it has come upon one. */
  async step(inputs: Climbed, climber: Climber, random: Stream, stopped: () => boolean): Promise<Case | undefined> {
    this.meter.use(climber.time, climber.count);
    for (const budget = new Budget(TUNING.stepSeconds, this.clock); !budget.isSpent && !stopped(); ) {
      const trying = new Budget(Infinity, this.clock);
      this.turnRound();
      const alarming = await this.tryOne(inputs, climber, random);
      this.seconds += trying.used;
      this.stalled.seconds += trying.used;
      this.stalled.tries++;
      const worthy = alarming ?? (await this.takeSlowest(inputs, climber)) ?? (await this.takeLargest(inputs, climber));
      if (worthy) return worthy;
    }
    return undefined;
  }

  private hasOpenings({ openings }: Scaler): boolean {
    return this.opened < openings.length;
  }

  private turnRound(): void {
    const { isCounting } = this.meter;
    const sizes = TUNING.sizes[isCounting ? 'counted' : 'timed'];
    if (isCounting !== this.wasCounting) {
      this.wasCounting = isCounting;
      this.round = this.opened = 0;
      this.resize(sizes[0]);
    }
    const { tries, seconds } = TUNING.round;
    if (this.stalled.tries < tries && (this.stalled.seconds < seconds || this.stalled.tries < tries / 4)) return;
    this.resize(sizes[++this.round % sizes.length]);
    // A promise may have been false, so it does not hold other shapes back for ever.
    for (const [line, seconds] of this.scaled) this.scaled.set(line, seconds / 2);
    // A long run must not stay on one hill.
    if (this.round % (2 * sizes.length) > 0) return;
    this.queue = [];
    this.best = this.opened = 0;
    this.scaled.clear();
    this.taken.clear();
  }

  /** Costs at one size say nothing of those at another, so the best shapes are measured again. */
  private resize(size: number, first: readonly Shape[] = []): void {
    const best = present(this.peaks.ranked.map(shapeOf));
    this.queue = [...first, ...best, ...this.queue].slice(0, TUNING.round.carried);
    this.peaks = new Peaks();
    this.size = Math.max(TUNING.sizes.least, Math.floor(size));
    this.stalled = { tries: 0, seconds: 0 };
  }

  private nextShape({ scaler }: Climbed, random: Stream, from: Peak | undefined): Shape {
    const { lead } = this;
    const seed = String(random());
    const waiting = this.queue.shift();
    if (waiting) return waiting;
    if (this.hasOpenings(scaler)) return { recipe: scaler.openings[this.opened++], seed };
    this.lead = undefined;
    if (lead) return { recipe: lead, seed };
    const parent = random() < 0.1 ? this.largest.shape : from && shapeOf(from);
    if (!parent || random() > TUNING.chances.vary) return { recipe: scaler.invent(random), seed };
    return { recipe: scaler.vary(random, parent.recipe), seed: random() < 0.2 ? seed : parent.seed };
  }

  /** Returns a case that crashes, is slow even in miniature, or lies at a threshold. */
  private async tryOne(inputs: Climbed, { seeksWrong }: Climber, random: Stream): Promise<Case | undefined> {
    const { editor, scaler } = inputs;
    const from = this.peaks.pick(random);
    const isOpening = this.queue.length > 0 || this.hasOpenings(scaler);
    if (
      editor &&
      from &&
      !isOpening &&
      from.input.text.length <= TUNING.longestEdited &&
      random() < TUNING.chances.edit
    ) {
      const tape = await editor.read(from.input.text);
      const [edited] = tape ? await editor.write([perturbed(random, tape)]) : [];
      const measured = edited && edited.text.length <= TUNING.longestEdited && (await this.meter.measure(edited.text));
      if (!measured || typeof measured === 'string') return measured ? edited : undefined;
      return void (await this.keep(inputs, edited, measured));
    }
    const { recipe, seed } = this.nextShape(inputs, random, from);
    const miniature = await drawLegal(inputs, { recipe, seed }, this.size);
    if (!miniature?.recipe) return undefined;
    const shape = { recipe: miniature.recipe, seed };
    const measured = await this.meter.measure(miniature.text);
    if (measured === 'fault') return miniature;
    if (measured === 'slow') {
      this.resize(Math.min(this.size, miniature.recipe.sizes?.drawn ?? Infinity) / SIZE_STEP, [shape]);
      return (await drawLargest(inputs, shape)) ?? miniature;
    }
    this.largest.note(shape, measured.output, (shape.recipe.sizes?.most ?? 0) / this.size);
    await this.keep(inputs, miniature, measured, shape);
    if (!seeksWrong || measured.seconds > TUNING.threshold.seconds || random() > TUNING.threshold.chance)
      return undefined;
    const text = await atThreshold(miniature.text, this.meter.time, random);
    const atEdge = text && (await caseOrIllegal(inputs, text));
    return atEdge && !(atEdge instanceof IllegalInput) ? atEdge : undefined;
  }

  private async keep(inputs: Climbed, input: Case, first: Measured, shape?: Shape): Promise<void> {
    // One timing may be the machine's doing.
    const again = this.peaks.gainsOf(first).includes(CLOCK_SITE) ? await this.meter.measure(input.text) : first;
    const measured = typeof again === 'string' || again.seconds > first.seconds ? first : again;
    const gains = this.peaks.gainsOf(measured);
    if (gains.length === 0) return;
    const redraw = async (size: number): Promise<Case | undefined> => shape && drawLegal(inputs, shape, size);
    const forecast = await this.forecaster.of(input, this.size, measured, redraw, gains.includes(CLOCK_SITE));
    this.peaks.add({ input, seed: shape?.seed, forecast }, measured, gains);
    if (forecast.seconds > TUNING.gain * this.best)
      [this.best, this.stalled] = [forecast.seconds, { tries: 0, seconds: 0 }];
    // An edited input promises no more than it takes, so its gains would otherwise not keep its round going.
    else if (!shape && gains.length > 1) this.stalled.tries = Math.floor(this.stalled.tries / 2);

    const { drawn = 0, most = 0 } = shape?.recipe.sizes ?? {};
    const isWhole = most <= this.size && input.text.length <= TUNING.longestEdited;
    const isHeavy = measured.seconds > TUNING.heavySeconds[isWhole ? 'whole' : 'usual'];
    if (isHeavy && forecast.grows && drawn > TUNING.sizes.least) {
      this.waiting = this.peaks.ranked[0];
      this.resize(Math.min(this.size, drawn) / 2);
    }
  }

  private async takeSlowest(inputs: Climbed, { limit, slowestSeconds }: Climber): Promise<Case | undefined> {
    const { gain, promise, settled } = TUNING;
    const least = Math.max(promise.share * limit, promise.times * slowestSeconds);
    const peak = [...present([this.waiting]), ...this.peaks.ranked]
      .filter((each) => !this.taken.has(keyOf(each)))
      .sort((a, b) => b.forecast.seconds - a.forecast.seconds)
      .find(
        ({ forecast: { seconds, line = CLOCK_SITE } }) =>
          seconds > Math.max(least, gain * (this.scaled.get(line) ?? 0)),
      );
    if (!peak) return undefined;
    const { input, forecast } = peak;
    const isSettled =
      this.stalled.tries >= settled.tries &&
      this.stalled.seconds >= settled.share * Math.min(forecast.seconds, TIME_MARGIN * limit);
    const needed = this.hasOpenings(inputs.scaler) ? promise.sure : isSettled ? 0 : promise.likely;
    if (forecast.seconds < needed * limit) return undefined;
    this.scaled.set(forecast.line ?? CLOCK_SITE, forecast.seconds);
    this.taken.add(keyOf(peak));
    const shape = shapeOf(peak);
    return shape ? drawLargest(inputs, shape) : input;
  }

  private async takeLargest(inputs: Climbed, { seeksWrong }: Climber): Promise<Case | undefined> {
    const isDue = seeksWrong && !this.hasOpenings(inputs.scaler) && this.seconds >= this.largestAt;
    const shape = isDue ? this.largest.take() : undefined;
    if (shape) this.largestAt = this.seconds + TUNING.largestEverySeconds;
    return shape && drawLargest(inputs, shape);
  }
}

const shapeOf = ({ input: { recipe }, seed }: Peak): Shape | undefined =>
  recipe && seed ? { recipe, seed } : undefined;

const keyOf = ({ input, seed }: Peak): string => (seed ? `${seed} ${input.recipe?.shape}` : input.text);

async function drawLegal(
  { scaler, legalAmong }: Climbed,
  { recipe, seed }: Shape,
  size?: number,
): Promise<Case | undefined> {
  const drawn = scaler.draw(streamOf(seed), recipe, size);
  return drawn && legalAmong ? (await legalAmong([drawn]))[0] : drawn;
}

/** A validator may hold a bound that the format does not know of, so a case that it refuses is drawn smaller. */
async function drawLargest(inputs: Climbed, shape: Shape): Promise<Case | undefined> {
  const { most = 0, drawn = 0 } = shape.recipe.sizes ?? {};
  let largest = await drawLegal(inputs, shape);
  for (let size = most / 2; !largest && size > Math.max(drawn, most / 10); size /= 2)
    largest = await drawLegal(inputs, shape, Math.floor(size));
  return largest;
}
