import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isFolder } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { readData } from '../build/source.js';
import { wordsOf } from '../build/tools.js';
import { newRun } from '../engine/run.js';
import type { Origin, Rules } from '../model/problem.js';
import { readCandidate } from '../problem/candidate.js';
import type { CommandResult, Invocation } from './invocation.js';
import { randomSeed, requestOf, type SearchOptions } from './options.js';
import { resultOfOne, search } from './search.js';

export interface CheckOptions extends SearchOptions, Rules {
  command?: string;
  input?: string;
  language?: string;
  gen?: string;
  oracle?: string;
  validator?: string;
  samples?: string;
  unchecked?: boolean;
}

export const CHECK_SECONDS = 10;

/** A problem's name, or else the path of a problem folder. */
export function originOf(invocation: Invocation, problem: string): Origin {
  const folder = invocation.resolve(problem);
  const isKnown = invocation.project.problems().includes(problem);
  if (!isKnown && isFolder(folder)) return { kind: 'folder', folder, include: invocation.include };
  if (!isKnown && (problem.includes('/') || existsSync(folder))) {
    throw new UserError(`${problem} is neither a problem nor a folder. The problem comes first, then the file.`);
  }
  invocation.project.filesOf(problem);
  return { kind: 'registered', name: problem };
}

function classicOrigin(invocation: Invocation, { gen, oracle, validator, samples }: CheckOptions): Origin {
  if (gen === undefined || oracle === undefined)
    throw new UserError('a classic stress test needs both --gen <program> and --oracle <program>');
  const [program = '', ...words] = existsSync(invocation.resolve(gen)) ? [gen] : wordsOf(gen, '--gen');
  const generator = invocation.resolve(program);
  if (samples !== undefined && !isFolder(invocation.resolve(samples)))
    throw new UserError(`--samples: there is no folder ${samples}`);
  // `oj download` puts samples into a folder named test.
  const beside = path.join(path.dirname(generator), 'test');
  return {
    kind: 'classic',
    generator,
    generatorArguments: words.length > 0 ? words : undefined,
    oracle: invocation.resolve(oracle),
    validator: validator && invocation.resolve(validator),
    samples: samples === undefined ? (isFolder(beside) ? beside : undefined) : invocation.resolve(samples),
    include: invocation.include,
  };
}

const rulesOf = (
  invocation: Invocation,
  { checker, tolerance, ignoreCase, exact, timeLimit, memoryLimit }: Rules,
): Rules => ({
  checker: checker && invocation.resolve(checker),
  tolerance,
  ignoreCase,
  exact,
  timeLimit,
  memoryLimit,
});

export async function check(invocation: Invocation, words: string[], options: CheckOptions): Promise<CommandResult> {
  const isClassic = (options.gen ?? options.oracle ?? options.validator ?? options.samples) !== undefined;
  if (words.length !== (isClassic ? 1 : 2)) {
    throw new UserError(
      'give a problem and a file (check <problem> <file>), or a file with --gen <program> and --oracle <program>',
    );
  }
  const origin = {
    ...(isClassic ? classicOrigin(invocation, options) : originOf(invocation, words[0])),
    ...rulesOf(invocation, options),
  };
  const file = invocation.resolve(words[words.length - 1]);
  const candidate = {
    ...readCandidate(file, invocation.languageOf(file, options)),
    expect: undefined,
  };
  const input =
    options.input === undefined
      ? undefined
      : { file: options.input, text: readData(invocation.resolve(options.input), LIMITS.inputBytes) };
  const run = newRun(options.seed ?? randomSeed(), requestOf(options, CHECK_SECONDS));
  const selection = { origin, candidates: [candidate], withReference: false, input };
  return resultOfOne(invocation, await search(invocation, options, [selection], { run, loose: true, firstOnly: true }));
}
