// Which size of case each index is. It depends on the index alone, so a seed's cases are the same for any
// number of workers or shards. A run walks the three lanes side by side, each at its own pace.

export const LANES = ['small', 'medium', 'large'] as const;
export type Lane = (typeof LANES)[number];

const STRIDE = 32;
/** The gaps between large cases widen from one stride to this many: early on they are frequent. */
const WIDEST_GAP = 128;

const triangle = (n: number): number => (n * (n + 1)) / 2;

/** How many of the first `strides` strides end in a large case. */
function largeAmong(strides: number): number {
  const widening = triangle(WIDEST_GAP);
  if (strides <= widening) return Math.floor((Math.sqrt(8 * strides + 1) - 1) / 2);
  return WIDEST_GAP + Math.floor((strides - widening) / WIDEST_GAP);
}

/** How many of the cases 1 to `cases` are in `lane`. */
export function laneLength(lane: Lane, cases: number): number {
  const strides = Math.floor(cases / STRIDE);
  if (lane === 'small') return cases - strides;
  return lane === 'large' ? largeAmong(strides) : strides - largeAmong(strides);
}

/** The lane of case `index`, and its place there, from 0. */
export function locate(index: number): { lane: Lane; place: number } {
  const strides = index / STRIDE;
  const lane = index % STRIDE ? 'small' : largeAmong(strides) > largeAmong(strides - 1) ? 'large' : 'medium';
  return { lane, place: laneLength(lane, index) - 1 };
}

/** The inverse of `locate`. */
export function indexAt(lane: Lane, place: number): number {
  if (lane === 'small') return place + 1 + Math.floor(place / (STRIDE - 1));
  if (lane === 'large') {
    return STRIDE * (triangle(Math.min(place + 1, WIDEST_GAP)) + Math.max(0, place + 1 - WIDEST_GAP) * WIDEST_GAP);
  }
  let strides = place + 1;
  while (strides - largeAmong(strides) <= place) strides = place + 1 + largeAmong(strides);
  return STRIDE * strides;
}

export function placesFrom(first: number, count: number): number[] {
  const places: number[] = [];
  for (let at = 0; at + 1 <= count; at++) places.push(first + at);
  return places;
}
