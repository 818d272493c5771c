import { oneLine } from '../base/text.js';
import { sameTokens } from '../judge/checker.js';
import type { Result } from '../model/result.js';
import type { SampleStore } from '../problem/samples/store.js';
import type { Invocation } from './invocation.js';
/** Adds a counterexample to the samples of the file that was checked. Returns the line that says so. */
export function keepCounterexample(
  { terminal }: Invocation,
  store: SampleStore,
  { id, input, expected, judgedBy, legality, assumes }: NonNullable<Result['counterexample']>,
): { kept: string | null; line: string } {
  const same = store.samples.find((sample) => sameTokens(sample.input, input));
  if (same) return { kept: null, line: `  It is the sample ${oneLine(same.name)} already.` };
  // A sample's answer is trusted above every oracle, which a copy's or a model's has not earned.
  const kept = store.keep(input, ['none', 'itself', 'model'].includes(judgedBy) ? undefined : expected, id);
  return {
    kept,
    line: `  Kept as a sample in ${terminal.path(kept)}${legality === 'guessed' || assumes.length > 0 ? '. It may be illegal, so delete it if the statement rules it out' : ''}.`,
  };
}
