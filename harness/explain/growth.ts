// How a program's time grows on one shape of input. Counted work has no noise, so it is asked before the clock.
import type { Scaler } from '../format/inputs.js';
import { streamOf } from '../format/random.js';
import type { Protocol } from '../judge/protocol.js';
import type { Recipe } from '../model/case.js';
import type { Counter } from '../model/work.js';

type Time = NonNullable<Protocol['time']>;

const LONGEST = 300_000;
/** An input that is this short at the bounds is a few numbers, and its length says nothing. */
const FEW_NUMBERS = 100;
/** Sizes rise until a run takes `enoughSeconds`. A timed run under `leastSeconds` is mostly noise. */
const TIMED = { firstSize: 250, factor: 2, enoughSeconds: 0.15, leastSeconds: 0.001 };
/** Counts start small and rise slowly, since exponential work leaves few sizes to measure. */
const COUNTED = { firstSize: 3, factor: Math.SQRT2, enoughSeconds: 0.1, leastSteps: 2000 };
/** A counted run may take this many times the steps of the run before, and some more. */
const MOST = { factor: 8, spareSteps: 1e6, seconds: 1 };
const POWERS: [most: number, words: string][] = [
  [0.5, 'no faster than √n'],
  [1.35, 'about n'],
  [1.7, 'about n√n'],
  [2.5, 'about n²'],
  [3.5, 'about n³'],
  [Infinity, 'faster than n³'],
];
/** A power from this one on is not the work of caches or of a logarithm. */
const STEEP = 1.7;
/** Exponential work shows as a power that is high, and higher at each size. */
const EXPONENTIAL = { earlierPower: 3.5, lastPower: 5.5, rise: 1.2 };

export interface Growth {
  /** "about n²", where n is the input's length, or the largest size in an input of a few numbers. */
  readonly words: string;
  /** What that comes to at the problem's bounds. It is infinite for exponential growth. */
  readonly secondsAtBounds: number;
}

interface Scaled {
  readonly text: string;
  /** Its n, as a share of n at the bounds. */
  readonly scale: number;
}

interface Point extends Scaled {
  /** Seconds or steps. */
  readonly cost: number;
}

interface Fit {
  readonly power: number;
  readonly secondsAtBounds: number;
}

function* longerInputs(
  scaler: Scaler,
  recipe: Recipe,
  fullLength: number,
  { firstSize, factor }: Pick<typeof TIMED, 'firstSize' | 'factor'>,
): Iterable<Scaled> {
  for (let size = firstSize, last = 0; size < LONGEST; size *= factor) {
    const drawn = scaler.draw(streamOf('growth'), recipe, Math.round(size));
    const [text, sizes] = [drawn?.text ?? '', drawn?.recipe?.sizes];
    const scale = fullLength < FEW_NUMBERS && sizes?.most ? sizes.drawn / sizes.most : text.length / fullLength;
    if (scale <= Math.sqrt(factor) * last) continue;
    yield { text, scale };
    last = scale;
    if (Math.sqrt(factor) * scale > 1 || factor * text.length > LONGEST) return;
  }
}

/** Numbers get longer as the size grows, which makes the power look a little lower than it is. */
const powerBetween = (from: Point, to: Point): number =>
  Math.log(to.cost / from.cost) / Math.log(to.scale / from.scale);

const scaledUp = ({ scale, cost }: Point, power: number): number => cost / scale ** Math.max(0, power);

async function timedFit(inputs: Iterable<Scaled>, time: Time): Promise<Fit | undefined> {
  const points: Point[] = [];
  for (const { text, scale } of inputs) {
    const timed = await time(text);
    if (typeof timed === 'string') break;
    points.push({ text, scale, cost: timed.seconds });
    if (timed.seconds > TIMED.enoughSeconds) break;
  }
  const [from, to] = [points.at(-3) ?? points.at(-2), points.at(-1)];
  // A coarse clock gives a quick run no time at all.
  if (!from?.cost || !to || to.cost < TIMED.leastSeconds) return undefined;
  const power = powerBetween(from, to);
  return { power, secondsAtBounds: scaledUp(to, power) };
}

/** The steps beyond those that every input costs, such as a sieve's. If `isCut`, the last point has more than it says. */
async function countedPoints(inputs: Iterable<Scaled>, count: Counter): Promise<{ points: Point[]; isCut: boolean }> {
  const points: Point[] = [];
  let least: { steps: number; seconds: number } | undefined;
  let isCut = false;
  for (const { text, scale } of inputs) {
    const steps = (least?.steps ?? Infinity) + MOST.factor * (points.at(-1)?.cost ?? 0) + MOST.spareSteps;
    const run = await count(text, { steps, seconds: MOST.seconds });
    if (run === 'slow') break;
    if (run === 'fault') continue;
    least ??= { steps: run.work.steps, seconds: run.seconds };
    least.seconds = Math.min(least.seconds, run.seconds);
    if (run.work.steps > least.steps) points.push({ text, scale, cost: run.work.steps - least.steps });
    isCut = run.isCut;
    if (isCut || run.seconds > least.seconds + COUNTED.enoughSeconds) break;
  }
  return { points, isCut };
}

function isExponential(points: readonly Point[], isCut: boolean): boolean {
  if (points.length < 3) return false;
  const [first, second, third] = points.slice(-3);
  const [earlier, last] = [powerBetween(first, second), powerBetween(second, third)];
  return (
    earlier > EXPONENTIAL.earlierPower && (isCut || last > Math.max(EXPONENTIAL.lastPower, EXPONENTIAL.rise * earlier))
  );
}

async function countedFit(inputs: Iterable<Scaled>, count: Counter, time: Time): Promise<Fit | undefined> {
  const { points, isCut } = await countedPoints(inputs, count);
  if (isExponential(points, isCut)) return { power: Infinity, secondsAtBounds: Infinity };
  const [from, to] = [points.at(-5) ?? points.at(-3), points.at(-1)];
  // A sudden jump, as into an endless loop, is no growth.
  if (isCut || !from || !to || to.cost < COUNTED.leastSteps) return undefined;
  const [longest, shortest] = [await time(to.text), await time(points[0].text)];
  if (typeof longest === 'string' || typeof shortest === 'string') return undefined;
  const power = powerBetween(from, to);
  const secondsAStep = Math.max(0, longest.seconds - shortest.seconds) / to.cost;
  return { power, secondsAtBounds: shortest.seconds + secondsAStep * scaledUp(to, power) };
}

/** `fullLength` is that of an input at the bounds. Undefined where the input has no size to vary, or the program is too quick to measure. */
export async function growthOf(
  scaler: Scaler,
  time: Time,
  recipe: Recipe,
  fullLength: number,
  count?: Counter,
): Promise<Growth | undefined> {
  let fit = count && (await countedFit(longerInputs(scaler, recipe, fullLength, COUNTED), count, time));
  // Steps leave out the work of Python's and Java's libraries.
  if (!fit || fit.power < STEEP) {
    const timed = await timedFit(longerInputs(scaler, recipe, fullLength, TIMED), time);
    if (!fit || (timed && timed.power >= STEEP)) fit = timed;
  }
  if (!fit) return undefined;
  const { power, secondsAtBounds } = fit;
  return { words: POWERS.find(([most]) => power < most)?.[1] ?? 'exponentially', secondsAtBounds };
}
