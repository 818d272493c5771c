import { MissingToolchain } from '../../build/build.js';
import { languageOf, toolchainOf } from '../../build/languages/index.js';
import { DEFAULT_ALLOWANCE, type ProblemReader, timedAsCandidate } from '../description.js';
import { readLayout } from '../layout.js';

/** The first two right solutions that can run here. The second is a check on the first. */
async function runnable(solutions: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  for (const file of solutions) if (found.length < 2 && (await toolchainOf(languageOf(file)))) found.push(file);
  if (found.length === 0) throw new MissingToolchain(languageOf(solutions[0]));
  // A slow second opinion would set the pace of the whole search.
  return found.filter((file, at) => at === 0 || languageOf(file).sanitizable || !languageOf(found[0]).sanitizable);
}

/** A folder as testcase.ac lays it out. It takes any folder, and says what is missing from it. */
export const readTestcaseAc: ProblemReader = async (origin, { project }) => {
  if (origin.kind === 'classic') return undefined;
  const folder = origin.kind === 'folder' ? origin.folder : project.filesOf(origin.name).generator;
  const { metadata, samples, solutions, generators, singles, validator, checker } = readLayout(folder);
  const allowance = {
    seconds: metadata.timeLimitMs ? metadata.timeLimitMs / 1000 : DEFAULT_ALLOWANCE.seconds,
    megabytes: metadata.memoryLimitMb ?? DEFAULT_ALLOWANCE.megabytes,
  };
  const [oracle, reference] = (await runnable(solutions)).map((file) => timedAsCandidate(file, allowance));
  const inPyPy = Object.entries(metadata.codes ?? {}).filter(([, tag]) => tag === 'pypy3');
  return {
    allowance,
    samples,
    inputs: { kind: 'programs', generators, singles, validator },
    oracle,
    reference,
    checker,
    languages: Object.fromEntries(inPyPy.map(([name]) => [name, 'pypy'])),
  };
};
