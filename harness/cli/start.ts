// The two ways to a new problem: from a template, or from a folder that exists.

import fs from 'node:fs';
import path from 'node:path';
import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isFolder, writeAtomic, writing } from '../base/files.js';
import { packagePath } from '../bundle.js';
import type { Layout } from '../problem/layout.js';
import { readLayout, testlibFor } from '../problem/layout.js';
import { readPackage } from '../problem/packages/index.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';
import type { NewOptions } from './own-problem.js';
import { ownProblemFiles } from './own-problem.js';

function requireFreeName({ project }: Invocation, name: string): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(name)) {
    throw new UserError(
      `${JSON.stringify(name)} cannot name a problem: use letters, digits, - and _, and start with a letter or a digit`,
    );
  }
  if (project.problems().includes(name)) throw new UserError(`there is a problem ${name} already`);
}

const templateFiles = (name: string): [string, string][] =>
  ['generators', 'oracles'].map((folder) => [
    path.join(folder, `${name}.ts`),
    fs
      .readFileSync(packagePath('harness/cli/template', folder, 'example.ts'), 'utf8')
      .replace('/example.js', `/${name}.js`),
  ]);

export async function startProblem(invocation: Invocation, name: string, options: NewOptions): Promise<CommandResult> {
  const { project, terminal } = invocation;
  requireFreeName(invocation, name);
  const { from, format, oracle, samples, timeLimit, memoryLimit } = options;
  const isOwn = (from ?? format ?? oracle ?? samples ?? timeLimit ?? memoryLimit) !== undefined;
  const contents = isOwn ? ownProblemFiles(invocation, name, options) : templateFiles(name);
  const files = contents.map(([file]) => path.join(project.root, file));
  const taken = files.find((file) => fs.existsSync(file));
  if (taken) throw new UserError(`${terminal.path(taken)} already exists`);
  for (const [at, file] of files.entries()) writeAtomic(file, contents[at][1]);
  const lines = [
    ...files.map((file) => `Wrote ${terminal.path(file)}`),
    `${isOwn ? 'Next' : 'Edit both, then'}: ${invocation.command('check', `${name} <file>`)}`,
  ];
  return { status: EXIT.ok, json: { problem: name, files }, lines };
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
  const testlib = present(places).find((place) => !found || path.relative(folder, place).startsWith('..'));
  return testlib ? { 'testlib.h': path.join(testlib, 'testlib.h') } : {};
}

export async function importProblem(
  invocation: Invocation,
  given: string,
  options: { name?: string },
): Promise<CommandResult> {
  const { project, terminal } = invocation;
  const folder = invocation.resolve(given);
  if (!isFolder(folder)) throw new UserError(`there is no folder ${given}`);
  const borrowed = borrowedBy(folder, invocation.include);
  const name = options.name ?? path.basename(folder);
  requireFreeName(invocation, name);
  const target = path.join(project.root, 'generators', name);
  if (!path.relative(folder, target).startsWith('..'))
    throw new UserError(`${given} holds the folder that it would be copied to; run this from outside it`);

  // The dot hides it from the registry until it is whole.
  const draft = path.join(project.root, 'generators', `.${name}.${process.pid}`);
  try {
    writing(target, () => {
      fs.cpSync(folder, draft, {
        recursive: true,
        dereference: true,
        filter: (file) => path.basename(file) !== '.git',
      });
      for (const [name, place] of Object.entries(borrowed))
        fs.cpSync(place, path.join(draft, name), { recursive: true, dereference: true });
      fs.renameSync(draft, target);
    });
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
  const lines = [
    `Copied to ${terminal.path(target)}${Object.keys(borrowed)
      .map((each) => `, with your ${each}`)
      .join('')}.`,
    `Put candidates in solvers/${name}/ or use add, then: ${invocation.command('fuzz', name)}`,
  ];
  return { status: EXIT.ok, json: { problem: name, path: target }, lines };
}
