// The words and flags that say which problem is meant.

import { existsSync } from 'node:fs';
import { isatty } from 'node:tty';
import { withoutUndefined } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isFile, isFolder, slashed } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { wordsOf } from '../build/tools.js';
import { statementIn } from '../check/statement-file.js';
import { system } from '../exec/system/index.js';
import type { Origin, Rules } from '../model/problem.js';
import type { ClassicFlags, StatementFile } from '../problem/classic-origin.js';
import { isZippedPackage } from '../problem/zip/package.js';
import type { Invocation } from './invocation.js';

export interface ClassicOptions extends Rules {
  gen?: string;
  oracle?: string[];
  format?: string;
  statement?: string;
  require?: string[];
  samples?: string;
}

export function rulesOf(invocation: Invocation, options: Rules): Rules {
  const { tolerance, ignoreCase, exact, anyOrder, timeLimit, memoryLimit, subtask } = options;
  const [validator, checker, interactor] = [options.validator, options.checker, options.interactor].map(
    (file) => file && invocation.resolve(file),
  );
  const programs = { validator, checker, interactor, function: options.function };
  return withoutUndefined({ ...programs, tolerance, ignoreCase, exact, anyOrder, timeLimit, memoryLimit, subtask });
}

/** A pipe, such as that of `<(pbpaste)`, cannot be read again, and so counts as pasted text. */
function statementFileOf(invocation: Invocation, given: string): StatementFile {
  if (given === '-') {
    if (isatty(0)) invocation.progress.notice(`paste the statement, then press ${system.desktop.endingKeys}`);
    const bytes = system.desktop.readInput();
    if (bytes.length > LIMITS.statementBytes)
      throw new UserError(`the pasted text is larger than the limit of ${LIMITS.statementBytes / 2 ** 20} MB`);
    return { bytes };
  }
  const file = invocation.resolve(given);
  return { ...statementIn(file), file: isFile(file) ? file : undefined };
}

export function classicFlagsOf(invocation: Invocation, options: ClassicOptions): ClassicFlags {
  const { gen, oracle, format } = options;
  const samples = options.samples && invocation.resolve(options.samples);
  if (samples !== undefined && !isFolder(samples))
    throw new UserError(`--samples: there is no folder ${options.samples}`);
  const [program = '', ...words] =
    gen === undefined ? [] : existsSync(invocation.resolve(gen)) ? [gen] : wordsOf(gen, '--gen');
  return {
    rules: rulesOf(invocation, options),
    oracles: oracle?.map((file) => invocation.resolve(file)),
    generator: gen === undefined ? undefined : [invocation.resolve(program), ...words],
    format,
    statement: options.statement === undefined ? undefined : statementFileOf(invocation, options.statement),
    required: options.require,
    samples,
    include: invocation.include,
  };
}

/** A problem's name, or else the path of a problem folder or of a zipped package. */
export function originOf(invocation: Invocation, problem: string): Origin {
  const folder = invocation.resolve(problem);
  const isKnown = invocation.project.problems().includes(problem);
  if (!isKnown && (isFolder(folder) || isZippedPackage(folder)))
    return { kind: 'folder', folder, include: invocation.include };
  if (!isKnown && (slashed(problem).includes('/') || existsSync(folder)))
    throw new UserError(`${problem} is neither a problem nor a folder. The problem comes first, then the file.`);
  invocation.project.filesOf(problem);
  return { kind: 'registered', name: problem };
}
