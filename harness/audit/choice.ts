// Which solutions `--solution` means.

import path from 'node:path';
import picomatch from 'picomatch';
import { present } from '../base/collections.js';
import { suggest, UserError } from '../base/errors.js';
import { slashed } from '../base/files.js';
import type { Session } from '../engine/session.js';
import type { Origin } from '../model/problem.js';
import { readProblem } from '../problem/readers/index.js';

export interface NamedSolution {
  readonly name: string;
  /** The folders that the name may be written under, such as its problem's. */
  readonly under: readonly string[];
}

/** Builds nothing. */
export async function namedSolutionsOf({ preparation }: Session, origin: Origin): Promise<NamedSolution[]> {
  const { contents, oracle, reference } = await readProblem(origin, preparation);
  const own = origin.kind === 'folder' ? [origin.folder, path.join(origin.folder, 'submissions')] : ['submissions'];
  const files = [
    ...present([oracle, reference]).flatMap(({ file, isBruteForce }) => (isBruteForce ? [] : [file])),
    ...(origin.kind === 'registered' ? preparation.project.candidateFiles(origin.name) : []),
  ];
  return (contents?.solutions ?? files.map((file) => ({ name: path.basename(file), file }))).map(({ name, file }) => ({
    name,
    under: [...own, ...(slashed(file).endsWith(`/${name}`) ? [file.slice(0, -name.length - 1)] : [])].map(slashed),
  }));
}

/** Every run of the parts of a solution's paths that ends within its name: its file, its folder, and longer paths to each. */
function spellingsOf({ name, under }: NamedSolution): string[] {
  const own = name.split('/');
  return ['', ...under].flatMap((folder) =>
    own.flatMap((_, last) => {
      const parts = [...(folder ? folder.split('/') : []), ...own.slice(0, last + 1)];
      return parts.map((_, first) => parts.slice(first).join('/'));
    }),
  );
}

/** `wanted` is a name, a folder or a glob, or a path from the folder `here`. */
export function fits(wanted: string, solution: NamedSolution, here: string): boolean {
  const plain = path.posix.normalize(wanted.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
  const isGlobbed = picomatch(plain, { dot: true, nonegate: true });
  const whole = slashed(path.resolve(here, plain));
  return spellingsOf(solution).some((each) => each === plain || each === whole || isGlobbed(each));
}

export function requireEachFits(wanted: readonly string[], solutions: readonly NamedSolution[], here: string): void {
  const stray = wanted.find((each) => !solutions.some((solution) => fits(each, solution, here)));
  if (stray === undefined) return;
  const known = solutions.flatMap(({ name }) => (stray.includes('/') ? [name] : name.split('/')));
  throw new UserError(`--solution: no solution fits ${stray}. ${suggest(stray, [...new Set(known)])}`);
}
