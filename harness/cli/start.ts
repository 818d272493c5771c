import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFile, isFolder } from '../base/files.js';
import { oneLine } from '../base/text.js';
import { languageOfName } from '../build/languages/index.js';
import { problemToKeep } from '../check/kept-problem.js';
import { functionLines, openLines, statedLines } from '../check/source-lines.js';
import { recall } from '../findings/remembered.js';
import { type ClassicOrigin, unreadOf } from '../model/problem.js';
import { readCandidate } from '../problem/candidate.js';
import { classicOrigin } from '../problem/classic-origin.js';
import { ownProblemFiles } from '../problem/own-problem.js';
import { importFolder, requireFreeName, templateFiles, writeProblem } from '../problem/start.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';
import { type ClassicOptions, classicFlagsOf, rulesOf } from './problem-flags.js';

export interface NewOptions extends ClassicOptions {
  from?: string;
}

function originOfNew(invocation: Invocation, options: NewOptions): Promise<ClassicOrigin> {
  const { reports, progress } = invocation;
  const [firstOracle] = options.oracle ?? [];
  const file = invocation.resolve(options.from ?? firstOracle ?? '');
  const remembered = recall(reports, file);
  if (!firstOracle && !remembered)
    throw new UserError(
      options.from
        ? `nothing is remembered for ${options.from}. First check it with --oracle and --format.`
        : 'give your oracle too, as in --oracle brute.py',
    );
  const flags = classicFlagsOf(invocation, options);
  const stated = classicOrigin(file, flags, remembered?.origin);
  const candidate = options.from && isFile(file) && languageOfName(file) ? readCandidate(file) : undefined;
  return invocation.withSessionOnDemand((session) =>
    problemToKeep({ session, reports, candidate, flags, notice: progress.notice }, stated, remembered),
  );
}

export async function startProblem(invocation: Invocation, name: string, options: NewOptions): Promise<CommandResult> {
  const { project, terminal, include } = invocation;
  requireFreeName(project, name);
  const { from, format, statement, oracle, samples } = options;
  const isOwn =
    (from ?? format ?? statement ?? oracle ?? samples) !== undefined ||
    Object.keys(rulesOf(invocation, options)).length > 0;
  const origin = isOwn ? await originOfNew(invocation, options) : undefined;
  const files = writeProblem(project, origin ? ownProblemFiles(name, origin, include) : templateFiles(name));
  const unread = unreadOf(origin);
  const lines = [
    ...(origin ? [...functionLines(origin), ...statedLines(origin)] : []),
    ...(origin?.statement?.reading
      ? [`Format, from the statement: ${oneLine(origin.format ?? '')}`, ...openLines(origin)]
      : []),
    ...(unread.length > 0
      ? [
          `The problem takes every input of its format for legal. If such a sentence limits the input, add its rule in ${terminal.path(files[0])}.`,
        ]
      : []),
    ...files.map((file) => `Wrote ${terminal.path(file)}`),
    `${isOwn ? 'Next' : 'Edit both, then'}: ${invocation.command('check', `${name} <file>`)}`,
  ];
  return {
    status: EXIT.ok,
    json: { problem: name, files, ...(origin?.statement && { format: origin.format, unread }) },
    lines,
  };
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
