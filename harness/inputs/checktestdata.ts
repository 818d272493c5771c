import { present } from '../base/collections.js';
import { IllegalInput, UserError } from '../base/errors.js';
import { compileChecktestdata } from '../format/checktestdata/format.js';
import type { Inputs } from '../format/inputs.js';
import { caseKey, pick, streamOf } from '../format/random.js';
import { replay } from '../format/replayer.js';
import type { Lane } from '../format/schedule.js';
import { indexAt } from '../format/schedule.js';
import type { Case } from '../model/case.js';
import { resized, withOtherValues } from '../shrink/mutate.js';
import { definedInputs } from './defined.js';

/** One small case in so many is a changed sample, which keeps much of what the validator does not say. */
const VARIED_EVERY = 5;
const LONGEST_VARIED = 5000;

/** The cases that a checktestdata program proposes. Not all are legal, so they go through `withValidators`. */
export function checktestdataInputs(problem: string, name: string, source: string, samples: readonly string[]): Inputs {
  const { format, match, tapeOf } = compileChecktestdata(source, name, samples);
  const defined = definedInputs(problem, { format });
  const tapes = samples
    .filter(({ length }) => length <= LONGEST_VARIED)
    .flatMap((sample) => {
      try {
        return present([tapeOf(sample)]);
      } catch (error) {
        if (error instanceof IllegalInput) return [];
        throw error;
      }
    });

  const varied = (seed: string, place: number): Case | undefined => {
    const random = streamOf(caseKey(seed, problem, indexAt('small', place)));
    const tape = pick(random, tapes);
    return (
      tape &&
      replay(
        format,
        random() < 0.3 ? resized(random, tape, random() < 0.6) : withOtherValues(random, tape, random() / 2),
      )
    );
  };
  const drawAt = async (seed: string, lane: Lane, place: number): Promise<Case | undefined> =>
    (lane === 'small' && place % VARIED_EVERY === VARIED_EVERY - 1 && varied(seed, place)) ||
    defined.draw(seed, lane, [place]).then(
      ([drawn]) => drawn,
      // Its assertions may be too hard to meet by chance.
      (error) => (error instanceof UserError ? varied(seed, place) : Promise.reject(error)),
    );

  return {
    draw: (seed, lane, places) => Promise.all(places.map((place) => drawAt(seed, lane, place))),
    accept: async (text) => ({ text, value: text, ranges: match(text) }),
    editor: { read: async (text) => tapeOf(text), write: async (edits) => edits.map((edit) => replay(format, edit)) },
    scaler: defined.scaler,
  };
}
