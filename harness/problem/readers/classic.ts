import { DEFAULT_ALLOWANCE, type ProblemReader } from '../description.js';
import { readSamples } from '../layout.js';

/** A generator and a slow solution, named on the command line. */
export const readClassic: ProblemReader = async (origin) => {
  if (origin.kind !== 'classic') return undefined;
  const { generator, oracle, validator, checker, samples } = origin;
  return {
    allowance: DEFAULT_ALLOWANCE,
    samples: samples ? readSamples(samples) : [],
    inputs: { kind: 'programs', generators: [generator], singles: [], validator },
    oracle: { file: oracle, seconds: DEFAULT_ALLOWANCE.seconds, isBruteForce: true },
    checker,
  };
};
