// The folders are the registry: the user's first, then the package's for the built-in problems.

import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { present } from '../base/collections.js';
import { messageOf, suggest, UserError } from '../base/errors.js';
import { isFile, isFolder, namesIn, parseWith } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { languageByExtension } from '../build/languages/index.js';
import { readData } from '../build/source.js';
import { digest, packagePath } from '../bundle.js';
import { system } from '../exec/system/index.js';
import { VERDICTS } from '../model/verdict.js';
import { finishSwapsIn } from './swap.js';

const SIDECAR_VERSION = 1;
/** The settings of an ICPC, a Polygon and a Library Checker package. */
export const PACKAGE_FILES: readonly string[] = ['problem.yaml', 'problem.xml', 'info.toml'];

const sidecarSchema = z.strictObject({
  version: z.literal(SIDECAR_VERSION).optional(),
  expect: z.enum(VERDICTS).optional(),
  language: z.string().optional(),
  /** It comes with banrye, and is no one's submission. */
  example: z.boolean().optional(),
});
export type Sidecar = z.infer<typeof sidecarSchema>;

export function readSidecar(file: string): Sidecar {
  const sidecar = `${file}.json`;
  if (!existsSync(sidecar)) return {};
  try {
    return parseWith(sidecarSchema, JSON.parse(readData(sidecar, LIMITS.sourceBytes)));
  } catch (error) {
    throw new UserError(`${sidecar}: ${messageOf(error)}`);
  }
}

const isHidden = (name: string): boolean => /^[_.]|\.test\.ts$/.test(name);
export const namesReference = (name: string): boolean => path.parse(name).name === 'reference';

/** Whether a file of this name in a problem's folder of solvers would be a candidate. */
export const isCandidateName = (name: string): boolean =>
  !isHidden(name) && !namesReference(name) && !/\.(json|md|txt|h|hh|hpp)$/i.test(name);

export function requireAllowedName(name: string, advice: string): void {
  if (system.files.allowedName(name) !== name)
    throw new UserError(`no file can be named ${name} on this system. ${advice}`);
}

/** A candidate answers to its file's name, with or without the extension. */
export const answersTo = (candidate: string, name: string): boolean =>
  candidate === name || path.parse(candidate).name === name;

export interface ProblemFiles {
  /** A TypeScript file, or the folder of an imported problem. */
  readonly generator: string;
  readonly oracle?: string;
  readonly reference?: string;
}

export class Project {
  constructor(readonly root: string) {}

  private get roots(): string[] {
    return [...new Set([this.root, packagePath()])];
  }

  private generators(): Map<string, string> {
    const files = this.roots
      .toReversed()
      .flatMap((root) => namesIn(path.join(root, 'generators')).map((name) => path.join(root, 'generators', name)));
    const problems = files.filter(
      (file) => !isHidden(path.basename(file)) && (/(?<!\.d)\.ts$/.test(file) || isFolder(file)),
    );
    return new Map(problems.map((file) => [path.basename(file, '.ts'), file]));
  }

  problems(): string[] {
    return [...this.generators().keys()].sort();
  }

  filesOf(problem: string): ProblemFiles {
    const generator = this.generators().get(problem);
    if (!generator)
      throw new UserError(
        `there is no problem ${problem}, which \`new\` would make. ${suggest(problem, this.problems())}`,
      );
    // A user's own generator may share its name with a built-in one, but not its input.
    const roots = path.dirname(path.dirname(generator)) === this.root ? [this.root] : this.roots;
    const find = (folder: string, stem: string): string | undefined => {
      for (const root of roots) {
        const found = namesIn(path.join(root, folder)).filter(
          (name) => path.parse(name).name === stem && languageByExtension(name),
        );
        if (found.length > 1)
          throw new UserError(`${path.join(root, folder)} has both ${found.join(' and ')}; keep one`);
        if (found.length > 0) return path.join(root, folder, found[0]);
      }
      return undefined;
    };
    return { generator, oracle: find('oracles', problem), reference: find(path.join('solvers', problem), 'reference') };
  }

  /** Changes when one of the problem's own files does. Line ends do not count, since git may change them. */
  hashOf(problem: string): string {
    const { generator, oracle, reference } = this.filesOf(problem);
    const own = isFolder(generator) ? namesIn(generator).map((name) => path.join(generator, name)) : [generator];
    const beside = namesIn(path.dirname(generator))
      .filter((name) => name.startsWith(`_${problem}-checker.`))
      .map((name) => path.join(path.dirname(generator), name));
    const files = present([...own, oracle, reference, ...beside]).filter(
      (file) => isFile(file) && !isHidden(path.basename(file)),
    );
    return digest(...files.map((file) => readFileSync(file, 'latin1').replaceAll('\r\n', '\n'))).slice(0, 20);
  }

  solversFolder(problem: string): string {
    return path.join(this.root, 'solvers', problem);
  }

  candidateFiles(problem: string): string[] {
    const folder = this.solversFolder(problem);
    finishSwapsIn(folder);
    return namesIn(folder)
      .filter(isCandidateName)
      .map((name) => path.join(folder, name))
      .filter((file) => isFile(file) || !existsSync(file)); // A broken link is kept, to be reported.
  }

  /** The folder of the setter's package that the project's root is in, unless that root is a project of its own. */
  get enclosingPackage(): string | undefined {
    if (['solvers', 'oracles'].some((name) => isFolder(path.join(this.root, name)))) return undefined;
    for (let folder = this.root, last = ''; folder !== last; last = folder, folder = path.dirname(folder))
      if (PACKAGE_FILES.some((name) => existsSync(path.join(folder, name)))) return folder;
    return undefined;
  }
}
