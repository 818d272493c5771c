import { Arbitrary, type Random, Stream, Value } from 'fast-check';
import { CaseRandom } from '../format/case-random.js';
import { type DrawOptions, draw } from '../format/drawer.js';
import type { Format } from '../format/io.js';
import { parse } from '../format/reader.js';
import { replay } from '../format/replayer.js';
import type { Lane } from '../format/schedule.js';
import { type Case, compareInputs } from '../model/case.js';
import { editsOf, PASSES } from '../shrink/passes.js';

/** A format's cases of one size. It shrinks by the engine's passes, so every step is legal. */
export class FormatArbitrary<T> extends Arbitrary<Case<T>> {
  constructor(
    private readonly format: Format<T>,
    private readonly lane: Lane,
    /** Without these, a case holds its text and value alone, as the public API promises. */
    private readonly options?: DrawOptions,
  ) {
    super();
  }

  generate(random: Random): Value<Case<T>> {
    const stream = random instanceof CaseRandom ? random.stream : (): number => random.nextDouble();
    const drawn = draw(this.format, stream, this.lane, this.options);
    return new Value(this.options ? drawn : { text: drawn.text, value: drawn.value }, undefined);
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
