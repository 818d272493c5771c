import { present } from '../../base/collections.js';
import { IllegalInput, UserError } from '../../base/errors.js';
import { compileNotation } from '../../format/notation/compile.js';
import { parse } from '../../format/reader.js';
import type { Sample } from '../../model/problem.js';
import type { ProblemReader } from '../description.js';
import { samplesOfOrigin } from '../samples/find.js';
/** A sample that the format refuses shows a slip in one of them, and nothing is worth running before that is mended. */
export function requireSamplesMatch(notation: string, samples: readonly Sample[]): void {
  const format = compileNotation(notation, '--format');
  for (const { name, input } of samples) {
    try {
      parse(format, input, false);
    } catch (error) {
      throw error instanceof IllegalInput
        ? new IllegalInput(
            `the sample ${name} does not match the format: ${error.message}. Correct --format, or name other samples with --samples DIR.`,
          )
        : error;
    }
  }
}

/** Slow solutions and a generator or a format, named on the command line. */
export const readClassic: ProblemReader = async (origin) => {
  if (origin.kind !== 'classic') return undefined;
  const { generator, generatorArguments, format = '', isGuessed = false, validator, timeLimit, memoryLimit } = origin;
  const { samples, limits = {}, isInteractive, files } = samplesOfOrigin(origin);
  if (isInteractive && !origin.interactor)
    throw new UserError(`${files[0]} says that the problem is interactive. Give its interactor with --interactor.`);
  if (!generator) requireSamplesMatch(format, samples);
  const [oracle, ...moreOracles] = present([origin.oracle, ...(origin.moreOracles ?? [])]).map((file) => ({
    file,
    isBruteForce: true,
  }));
  return {
    // An editor fills in limits of its own where it knows none, so the command line goes first.
    limits: { seconds: timeLimit ?? limits.seconds, megabytes: memoryLimit ?? limits.megabytes },
    samples,
    inputs: generator
      ? { kind: 'programs', generators: [generator], generatorArguments, singles: [], validator }
      : { kind: 'notation', text: format, isGuessed },
    oracle,
    moreOracles,
  };
};
