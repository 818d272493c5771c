// The two ways to a new problem: from a template or the user's own files, or from a folder that exists.

import fs from 'node:fs';
import path from 'node:path';
import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isFile, isFolder, isWithin, rename, writing } from '../base/files.js';
import { writeNew } from '../base/own-files.js';
import { discard, disk, packagePath } from '../bundle.js';
import { type Layout, readLayout, testlibFor } from './layout.js';
import { type Files, type KeptRules, keptRules } from './own-problem.js';
import { readPackage } from './packages/index.js';
import { type Project, requireAllowedName } from './registry.js';

export function requireFreeName(project: Project, name: string): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(name)) {
    throw new UserError(
      `${JSON.stringify(name)} cannot name a problem: use letters, digits, - and _, and start with a letter or a digit`,
    );
  }
  requireAllowedName(name, 'Give the problem another name.');
  if (project.problems().includes(name)) throw new UserError(`there is a problem ${name} already`);
}

export function templateFiles(name: string, rules: KeptRules, include: readonly string[]): Files {
  const [generator, oracle] = ['generators', 'oracles'].map((folder) =>
    fs
      .readFileSync(packagePath('harness/problem/template', folder, 'example.ts'), 'utf8')
      .replace('/example.js', `/${name}.js`),
  );
  const { lines, files } = keptRules(name, rules, include);
  const ruled = generator
    .replace(/(?<=timeLimit: )\d+/, (usual) => String(rules.timeLimit ?? usual))
    .replace(/(?<=memoryLimit: )(\d+),\n/, (_, usual) => `${rules.memoryLimit ?? usual},\n${lines}`);
  return [[path.join('generators', `${name}.ts`), ruled], [path.join('oracles', `${name}.ts`), oracle], ...files];
}

/** Writes nothing if one of the files exists. Returns their paths. */
export function writeProblem(project: Project, files: Files): string[] {
  const outputs = files.map(([name, content]) => ({ file: path.join(project.root, name), content }));
  // The generator comes first in `files`, and is written last, since it is what registers the problem.
  writeNew(outputs.toReversed());
  return outputs.map(({ file }) => file);
}

/** What a folder's programs need from outside it, by the names that the copies get. */
function borrowedBy(folder: string, include: readonly string[]): Readonly<Record<string, string>> {
  const found = readPackage(folder);
  if (found?.borrowed) return found.borrowed;
  const programsOf = ({
    solutions,
    generators,
    singles,
    validator,
    checker,
    interactor,
  }: Layout): (string | undefined)[] => [...solutions, ...generators, ...singles, validator, checker, interactor];
  const files = found
    ? [...found.validators, found.checker, found.interactor].map((each) => each?.file)
    : programsOf(readLayout(folder));
  const places = present(files).map((file) => testlibFor(file, [...(found?.include ?? []), ...include]));
  const testlib = present(places).find((place) => !found || !isWithin(folder, place));
  return testlib ? { 'testlib.h': path.join(testlib, 'testlib.h') } : {};
}

/** Copies a problem's folder into the project. Returns the copy, and the names of what was copied from outside. */
export function importFolder(
  project: Project,
  folder: string,
  name: string,
  include: readonly string[],
): { target: string; borrowed: string[] } {
  const borrowed = borrowedBy(folder, include);
  requireFreeName(project, name);
  const target = path.join(project.root, 'generators', name);
  if (isWithin(folder, target))
    throw new UserError(`${folder} holds the folder that it would be copied to; run this from outside it`);

  // The dot hides the copy from the registry until it is whole.
  const draft = path.join(project.root, 'generators', `.${name}.${process.pid}`);
  try {
    writing(target, () => {
      disk.copy(folder, draft, {
        dereference: true,
        filter: (file) => path.basename(file) !== '.git' && (isFile(file) || isFolder(file) || !fs.existsSync(file)),
      });
      for (const [name, place] of Object.entries(borrowed))
        disk.copy(place, path.join(draft, name), { dereference: true });
      rename(draft, target);
    });
  } finally {
    discard(draft);
  }
  return { target, borrowed: Object.keys(borrowed) };
}
