import { Arbitrary, type Random, Stream, Value } from 'fast-check';
import { editsOf, PASSES } from '../shrink/passes.js';
import { type Case, compareInputs } from './case.js';
import { CaseRandom } from './case-random.js';
import type { Reaches } from './coverage.js';
import { draw } from './drawer.js';
import type { Format } from './io.js';
import { parse } from './reader.js';
import { replay } from './replayer.js';
import type { Lane } from './schedule.js';
import type { Style } from './style.js';

/** A format's cases of one size. It shrinks by the engine's passes, so every step is legal. */
export class FormatArbitrary<T> extends Arbitrary<Case<T>> {
  constructor(
    private readonly format: Format<T>,
    private readonly lane: Lane,
    private readonly reaches?: Reaches,
    private readonly style?: Style,
  ) {
    super();
  }

  generate(random: Random): Value<Case<T>> {
    const stream = random instanceof CaseRandom ? random.stream : (): number => random.nextDouble();
    return new Value(draw(this.format, stream, this.lane, this.reaches, this.style), undefined);
  }

  canShrinkWithoutContext(value: unknown): value is Case<T> {
    try {
      return parse(this.format, (value as Case).text).text === (value as Case).text;
    } catch {
      return false;
    }
  }

  shrink({ text }: Case<T>): Stream<Value<Case<T>>> {
    return new Stream(this.smallerThan(text));
  }

  private *smallerThan(text: string): IterableIterator<Value<Case<T>>> {
    for (const edit of editsOf(PASSES, parse(this.format, text))) {
      const smaller = replay(this.format, edit);
      if (smaller && compareInputs(smaller.text, text) < 0) yield new Value(smaller, undefined);
    }
  }
}
