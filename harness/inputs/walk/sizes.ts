// Where a validator refuses a large draw, some other shape is often legal, or the same shape at a smaller size.

import { present } from '../../base/collections.js';
import type { Scaler } from '../../format/inputs.js';
import { pick, type Stream } from '../../format/random.js';
import { placesFrom } from '../../format/schedule.js';
import type { Case } from '../../model/case.js';

/** Shapes are first tried at the first size, and each legal one then at the next. Undefined stands for the bounds. */
const SIZES = { medium: [40, 400], large: [100, 2000, 40_000, undefined] } as const;
const SHAPES = { tried: 16, grown: 4 };
/** Of the length of a usual miniature. */
const SHORTEST_SHARE = 0.5;
const BISECTIONS = 3;
/** Stands for the size of a case at the bounds, when a size is sought below that. */
const FULL_SIZE = 1_000_000;

type Cases = (Case | undefined)[];

/** The longest legal case that a few shapes give, and whether it is as large as the lane's cases should be. */
export async function legalShape(
  scaler: Scaler,
  legalAmong: (cases: Cases) => Promise<Cases>,
  random: Stream,
  lane: keyof typeof SIZES,
  stopped: () => boolean,
): Promise<{ input: Case; isFull: boolean } | undefined> {
  const [first, ...sizes] = SIZES[lane];
  const recipes = placesFrom(0, SHAPES.tried).map((at) =>
    at % 4 === 3 ? pick(random, scaler.openings) : scaler.invent(random),
  );
  const drawn = present(recipes.map((recipe) => scaler.draw(random, recipe, first)));
  const lengths = drawn.map(({ text }) => text.length).sort((a, b) => a - b);
  // A shape with next to nothing in it is legal at every size, and tries nothing.
  const isLong = ({ text }: Case): boolean => SHORTEST_SHARE * lengths[lengths.length >> 1] <= text.length;
  const miniatures = present(await legalAmong(drawn.filter(isLong)));
  const grow = async (from: Case, size: number | undefined): Promise<Case | undefined> =>
    from.recipe && !stopped() ? (await legalAmong([scaler.draw(random, from.recipe, size)]))[0] : undefined;

  let best: { input: Case; size: number; refused: number } | undefined;
  for (let input of miniatures.slice(0, SHAPES.grown)) {
    let [size, refused]: number[] = [first];
    for (const next of sizes) {
      const grown = await grow(input, next);
      refused = next ?? FULL_SIZE;
      if (!grown) break;
      [input, size] = [grown, refused];
    }
    if (size === refused) return { input, isFull: true };
    if (!best || input.text.length > best.input.text.length) best = { input, size, refused };
  }
  for (let step = 0; best && step < BISECTIONS; step++) {
    const size = Math.round(Math.sqrt(best.size * best.refused));
    const input = await grow(best.input, size);
    best = input ? { ...best, input, size } : { ...best, refused: size };
  }
  return best && { input: best.input, isFull: false };
}
