// Counts distinct texts in a fixed room, by keeping the least of their hashes.

const KEPT = 128;
/** From this many on, a count is an estimate. */
export const COUNTED_EXACTLY: number = KEPT;
/** Of a longer text, letters are sampled evenly. */
const MOST_HASHED = 4096;

function hashOf(text: string): number {
  const step = Math.ceil(text.length / MOST_HASHED);
  let hash = text.length;
  for (let at = 0; at < text.length; at += step)
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193) ^ (hash >>> 15);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35) >>> 0;
}

function leastOf(hashes: Uint32Array): number[] {
  const least: number[] = [];
  for (const hash of hashes.sort()) if (hash !== least.at(-1) && least.push(hash) === KEPT) break;
  return least;
}

export const joinSketches = (...sketches: (readonly number[])[]): number[] =>
  leastOf(new Uint32Array(([] as number[]).concat(...sketches)));

export const sketchOf = (texts: readonly string[]): number[] => leastOf(new Uint32Array(texts.map(hashOf)));

/** Exact below 128, and mostly within a tenth above. */
export const distinctIn = (sketch: readonly number[]): number =>
  sketch.length < KEPT ? sketch.length : Math.round(((KEPT - 1) * 2 ** 32) / sketch[KEPT - 1]);
