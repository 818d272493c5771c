import type { ProblemReader } from '../description.js';
import { readSamples } from '../layout.js';

/** A generator and a slow solution, named on the command line. */
export const readClassic: ProblemReader = async (origin) => {
  if (origin.kind !== 'classic') return undefined;
  const { generator, generatorArguments, oracle, validator, samples } = origin;
  return {
    limits: {},
    samples: samples ? readSamples(samples) : [],
    inputs: { kind: 'programs', generators: [generator], generatorArguments, singles: [], validator },
    oracle: { file: oracle, isBruteForce: true },
  };
};
