// How a program's time grows on one shape of input.
import type { Scaler } from '../format/inputs.js';
import { streamOf } from '../format/random.js';
import type { Protocol } from '../judge/protocol.js';
import type { Recipe } from '../model/case.js';

const FIRST_SIZE = 250;
/** Sizes double until a run takes this long, or the input is this long. A shorter run is mostly noise. */
const ENOUGH = { seconds: 0.15, length: 300_000 };
const LEAST_SECONDS = 0.001;
const POWERS: [most: number, words: string][] = [
  [0.5, 'no faster than √n'],
  [1.35, 'about n'],
  [1.7, 'about n√n'],
  [2.5, 'about n²'],
  [3.5, 'about n³'],
  [Infinity, 'faster than n³'],
];

export interface Growth {
  /** "about n²", where n is the input's length. */
  readonly words: string;
  /** What that comes to at the problem's bounds. */
  readonly secondsAtBounds: number;
}

/** `fullLength` is that of an input at the bounds. Undefined where the input has no size to vary, or the program is too quick to time. */
export async function growthOf(
  scaler: Scaler,
  time: NonNullable<Protocol['time']>,
  recipe: Recipe,
  fullLength: number,
): Promise<Growth | undefined> {
  const points: { length: number; seconds: number }[] = [];
  for (let size = FIRST_SIZE; size < ENOUGH.length; size *= 2) {
    const text = scaler.draw(streamOf('growth'), recipe, size)?.text ?? '';
    if (text.length < 1.5 * (points.at(-1)?.length ?? 1)) continue;
    const timed = await time(text);
    if (typeof timed === 'string') break;
    points.push({ length: text.length, seconds: timed.seconds });
    if (timed.seconds > ENOUGH.seconds || 2 * text.length > Math.min(ENOUGH.length, 1.4 * fullLength)) break;
  }
  const [from, to] = [points.at(-3) ?? points.at(-2), points.at(-1)];
  if (!from || !to || to.seconds < LEAST_SECONDS) return undefined;
  // Numbers get longer as the size grows, which makes the power look a little lower than it is.
  const power = Math.log(to.seconds / from.seconds) / Math.log(to.length / from.length);
  const [, words] = POWERS.find(([most]) => power < most) ?? POWERS[0];
  return { words, secondsAtBounds: to.seconds * (fullLength / to.length) ** Math.max(0, power) };
}
