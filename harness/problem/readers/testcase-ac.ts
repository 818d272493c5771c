import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.js';
import { toolchainOf } from '../../build/languages/index.js';
import { pypy } from '../../build/languages/pypy.js';
import type { ProblemReader } from '../description.js';
import { readLayout } from '../layout.js';
import { chooseJudges } from './judges.js';

const OUTPUT_BYTES = 80 * 2 ** 20;

/** The name of the folder below `testcase/`, such as `boj` or `koi`. Only `boj` gives slower languages more. */
function problemTypeOf(folder: string): string | undefined {
  for (let above = path.dirname(folder); above !== path.dirname(above); above = path.dirname(above)) {
    const isType =
      path.basename(path.dirname(above)) === 'testcase' || existsSync(path.join(above, 'type_metadata.yaml'));
    if (isType) return path.basename(above);
  }
  return undefined;
}

/** A folder as testcase.ac lays it out. It takes any folder, and says what is missing from it. */
export const readTestcaseAc: ProblemReader = async (origin, { project }) => {
  if (origin.kind === 'classic') return undefined;
  const folder = origin.kind === 'folder' ? origin.folder : project.filesOf(origin.name).generator;
  if (origin.author === 'library' && !existsSync(folder))
    throw new UserError(`the library's problem is gone: ${folder}. Bring it back with banrye library add.`);
  const { metadata, samples, solutions, generators, singles, validator, checker, interactor } = readLayout(
    folder,
    origin,
  );
  const [oracle, reference] = await chooseJudges(solutions);
  const inPyPy = Object.entries(metadata.codes ?? {}).filter(([, tag]) => tag === 'pypy3');
  // CPython runs the same programs, only more slowly.
  const hasPyPy = inPyPy.length > 0 && (await toolchainOf(pypy)) !== undefined;
  return {
    // A limit of 0 stands for the default.
    limits: {
      seconds: (metadata.timeLimitMs ?? 0) / 1000 || undefined,
      megabytes: metadata.memoryLimitMb || undefined,
    },
    hasOneAllowance: ![undefined, 'boj'].includes(problemTypeOf(folder)),
    outputBytes: OUTPUT_BYTES,
    samples,
    inputs: { kind: 'programs', generators, singles, validator },
    oracle,
    reference,
    checker,
    interactor,
    checkerConvention: { lastNewline: false, acceptsAnswer: true },
    comparing: { spacing: 'judged' },
    languages: Object.fromEntries(hasPyPy ? inPyPy.map(([name]) => [path.join(folder, name), 'pypy']) : []),
  };
};
