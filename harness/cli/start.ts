import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFolder } from '../base/files.js';
import { recall } from '../findings/remembered.js';
import type { ClassicOrigin } from '../model/problem.js';
import { classicOrigin } from '../problem/classic-origin.js';
import { ownProblemFiles } from '../problem/own-problem.js';
import { importFolder, requireFreeName, templateFiles, writeProblem } from '../problem/start.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';
import { type ClassicOptions, classicFlagsOf } from './problem-flags.js';

export interface NewOptions extends ClassicOptions {
  from?: string;
}

function originOfNew(invocation: Invocation, options: NewOptions): ClassicOrigin {
  const [firstOracle] = options.oracle ?? [];
  const file = invocation.resolve(options.from ?? firstOracle ?? '');
  if (!firstOracle && !recall(invocation.reports, file))
    throw new UserError(
      options.from
        ? `nothing is remembered for ${options.from}. First check it with --oracle and --format.`
        : 'give your oracle too, as in --oracle brute.py',
    );
  return classicOrigin(file, classicFlagsOf(invocation, options), recall(invocation.reports, file)?.origin);
}

export async function startProblem(invocation: Invocation, name: string, options: NewOptions): Promise<CommandResult> {
  const { project, terminal, include } = invocation;
  requireFreeName(project, name);
  const { from, format, oracle, validator, samples, timeLimit, memoryLimit } = options;
  const isOwn = (from ?? format ?? oracle ?? validator ?? samples ?? timeLimit ?? memoryLimit) !== undefined;
  const contents = isOwn ? ownProblemFiles(name, originOfNew(invocation, options), include) : templateFiles(name);
  const files = writeProblem(project, contents);
  const lines = [
    ...files.map((file) => `Wrote ${terminal.path(file)}`),
    `${isOwn ? 'Next' : 'Edit both, then'}: ${invocation.command('check', `${name} <file>`)}`,
  ];
  return { status: EXIT.ok, json: { problem: name, files }, lines };
}

export async function importProblem(
  invocation: Invocation,
  given: string,
  options: { name?: string },
): Promise<CommandResult> {
  const { project, terminal } = invocation;
  const folder = invocation.resolve(given);
  if (!isFolder(folder)) throw new UserError(`there is no folder ${given}`);
  const name = options.name ?? path.basename(folder);
  const { target, borrowed } = importFolder(project, folder, name, invocation.include);
  const lines = [
    `Copied to ${terminal.path(target)}${borrowed.map((each) => `, with your ${each}`).join('')}.`,
    `Put candidates in solvers/${name}/ or use add, then: ${invocation.command('fuzz', name)}`,
  ];
  return { status: EXIT.ok, json: { problem: name, path: target }, lines };
}
