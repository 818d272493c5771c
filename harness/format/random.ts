import seedrandom from 'seedrandom';

/** A stream of numbers in [0, 1). */
export type Stream = () => number;

export const streamOf = (key: string): Stream => seedrandom.alea(key);

export const caseKey = (seed: string, problem: string, index: number): string => `${seed}:${problem}:${index}`;

/** Four letters that stand for a key. Seeding a stream takes time for each letter of its key. */
export function shortKey(key: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < key.length; at++) {
    low = Math.imul(low ^ (low >>> 13) ^ key.charCodeAt(at), 0x2c1b3c6d);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return String.fromCharCode(low, low >>> 16, high, high >>> 16);
}

export function between(random: Stream, min: number, max: number): number {
  const span = max - min + 1;
  // One draw has 32 bits; a wide range needs a second to reach every value.
  const fraction = span > 2 ** 24 ? random() + random() / 2 ** 32 : random();
  return Math.min(max, min + Math.floor(fraction * span));
}

export const pick = <T>(random: Stream, items: readonly T[]): T => items[Math.floor(random() * items.length)];

/** From 0 to `max`, each number of digits being about as likely. */
export const logUniform = (random: Stream, max: number): number => Math.min(max, Math.floor((max + 2) ** random()) - 1);
