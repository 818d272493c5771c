import type { Inputs } from '../format/inputs.js';
import { withLastNewline } from '../model/case.js';
import type { Sample } from '../model/problem.js';
import { overriding } from './overriding.js';

/** A format prints what it has read in its own layout. A sample keeps its spaces and blank lines, which may be data. */
export function withSamplesAsSaved(inputs: Inputs, samples: readonly Sample[]): Inputs {
  const saved = new Set(samples.map(({ input }) => withLastNewline(input)));
  return overriding(inputs, {
    async accept(given) {
      const [read, text] = [await inputs.accept(given), withLastNewline(given)];
      return saved.has(text) ? { ...read, text } : read;
    },
  });
}
