// What a package adds to every solution that it judges: the files of include/, and arguments.

import path from 'node:path';
import { slashed } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import type { Order } from '../../build/build.js';
import { companionsOf } from '../../build/companions.js';
import type { Language } from '../../build/language.js';
import { LANGUAGES, languageOf } from '../../build/languages/index.js';
import { readUserFile } from '../../build/source.js';
import type { Candidate } from '../candidate.js';
import type { PackageContents } from './contents.js';
import { icpcProgram, includedFiles, isCode } from './icpc-program.js';
import { stagedFolder } from './package.js';

/** A Python driver that knows the solution as the module `solution`. */
export const IMPORTS_SOLUTION = /^\s*(?:from|import) solution\b(?!\.)/m;

const idOf = ({ id }: Language): string => (id === 'pypy' ? 'python' : id);

/** The candidate as the package's judge would build it. The package's own solutions are that already. */
export function withIncluded(candidate: Candidate, contents: PackageContents | undefined): Candidate {
  const { file, bytes, language, companions } = candidate;
  const added = includedFiles(contents?.included, idOf(language));
  // A finding of one of those keeps the driver as its source, or a command that names the included files.
  const hasThem = [...added].some(([name, each]) => each.equals(bytes) || language.id.includes(`./${name}`));
  if (!contents || added.size === 0 || hasThem || contents.solutions.some((each) => each.file === file))
    return candidate;
  if (!LANGUAGES.includes(language))
    return { ...candidate, companions: { ...companions, files: new Map([...companions.files, ...added]) } };
  // A driver calls the solution by a fixed name, which the package's own solutions have.
  const drivers = [...added.values()].join('\n');
  const called = contents.solutions
    .map(({ name }) => path.parse(name))
    .find(({ name, ext }) => ext === path.extname(file) && drivers.split(/\W+/).includes(name));
  const own = path.basename(file);
  const name = IMPORTS_SOLUTION.test(drivers) ? 'solution.py' : (called?.base ?? (added.has(own) ? `_${own}` : own));
  const entrypoint = slashed(path.join(companions.home, name));
  const folder = stagedFolder(new Map([...companions.files, [entrypoint, bytes]]));
  const program = icpcProgram(folder, { included: contents.included, language: idOf(language), entrypoint });
  const builtIn = program.language === idOf(language) ? language : languageOf(program.file, program.language);
  return {
    ...candidate,
    bytes: readUserFile(program.file, LIMITS.sourceBytes),
    language: builtIn,
    companions: companionsOf(program.file, builtIn),
  };
}

/** A solution gets the package's arguments, and finds the included data files in its working folder. */
export function givenTo(language: Language, contents: PackageContents | undefined): Order['given'] {
  const data = [...includedFiles(contents?.included, idOf(language))].filter(
    ([name]) => !isCode(name) && !name.includes('/'),
  );
  const words = contents?.solutionArguments;
  const files = data.length > 0 ? Object.fromEntries(data.map(([name, bytes]) => [name, String(bytes)])) : undefined;
  return files || words?.length ? { arguments: words, files } : undefined;
}
