import { type Origin, originKey } from '../../model/problem.js';
import type { ProblemDescription, ProblemReader, ReaderContext } from '../description.js';
import { withRules } from '../rules.js';
import { readClassic } from './classic.js';
import { readSetterPackage } from './package.js';
import { readTestcaseAc } from './testcase-ac.js';
import { readTypeScript } from './typescript.js';

/** The first that knows the layout reads it. A new layout goes before testcase.ac's, which takes any folder. */
const READERS: readonly ProblemReader[] = [readClassic, readTypeScript, readSetterPackage, readTestcaseAc];

export async function readProblem(origin: Origin, context: ReaderContext): Promise<ProblemDescription> {
  for (const read of READERS) {
    const description = await read(origin, context);
    if (description) return withRules(description, origin);
  }
  throw new Error(`no reader takes ${originKey(origin)}`);
}
