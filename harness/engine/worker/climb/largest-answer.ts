// A large answer is where a sum or a product overflows, so the climb also keeps the shape with the largest.

import { tokensOf } from '../../../model/case.js';

const INT_RANGE = 2 ** 31;
/** How much larger an answer makes a shape worth drawing at full size again, and how many tries lie between two. */
const WORTH = { gain: 4, tries: 24 };

const magnitudeOf = (output: string): number =>
  tokensOf(output.slice(0, 400) + output.slice(-400)).reduce(
    (most, token) => Math.max(most, Math.abs(Number(token)) || 0),
    0,
  );

export class LargestAnswer<Shape> {
  shape: Shape | undefined;
  private magnitude = 0;
  private taken = 0;
  private tries = 0;

  /** `room` is how many times larger the case could be. */
  note(shape: Shape, output: string, room: number): void {
    this.tries++;
    // Miniatures of all sizes are compared as if their answers grew with the size.
    const magnitude = magnitudeOf(output) * Math.max(1, room);
    if (magnitude * Math.max(1, room) >= INT_RANGE && magnitude > this.magnitude)
      [this.shape, this.magnitude] = [shape, magnitude];
  }

  take(): Shape | undefined {
    if (this.magnitude <= WORTH.gain * this.taken || this.tries < WORTH.tries) return undefined;
    [this.taken, this.tries] = [this.magnitude, 0];
    return this.shape;
  }
}
