// The problem of a `check` that names programs, and no problem.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { present, withoutUndefined } from '../base/collections.js';
import { IllegalInput, UserError } from '../base/errors.js';
import { isFolder } from '../base/files.js';
import { shellQuote, wordsOf } from '../build/tools.js';
import type { Session } from '../engine/session.js';
import { recall } from '../findings/remembered.js';
import { readsAll } from '../inputs/guess/guess.js';
import { sameTokens } from '../judge/checker.js';
import type { ClassicOrigin, Rules } from '../model/problem.js';
import { problemNameOf } from '../problem/description.js';
import { requireSamplesMatch } from '../problem/readers/classic.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import type { Invocation } from './invocation.js';
export interface ClassicOptions extends Rules {
  gen?: string;
  oracle?: string[];
  format?: string;
  validator?: string;
  samples?: string;
}

const NOTATION_HELP = `Describe the input with --format, from the statement:
  --format 'n:1..2e5 k:1..n; a[n]:0..1e9'    two numbers, then n numbers on the next line
  s[n]:"a-z"   s[1..50]:".#"                 a word of length n, or of a length that is not stated
  q*(l:1..n r:l..n)                          q lines
  perm(n)   tree(n)   graph(n, m, connected, w:1..1e9)
  t:1..1e4; t*(n:1..2e5; a[n]:0..n); sum(n)<=2e5`;

const WHERE_SAMPLES = 'Put them into test/ beside it, as 1.in and 1.out, or name their folder with --samples DIR';

export const rulesOf = (
  invocation: Invocation,
  { checker, interactor, tolerance, ignoreCase, exact, timeLimit, memoryLimit }: Rules,
): Rules =>
  withoutUndefined({
    checker: checker && invocation.resolve(checker),
    interactor: interactor && invocation.resolve(interactor),
    tolerance,
    ignoreCase,
    exact,
    timeLimit,
    memoryLimit,
  });

function generatorOf(invocation: Invocation, gen: string, samples: string | undefined): Partial<ClassicOrigin> {
  const [program = '', ...words] = existsSync(invocation.resolve(gen)) ? [gen] : wordsOf(gen, '--gen');
  const generator = invocation.resolve(program);
  // `oj download` puts samples into a folder named test.
  const beside = path.join(path.dirname(generator), 'test');
  return {
    generator,
    generatorArguments: words.length > 0 ? words : undefined,
    samples: samples ?? (isFolder(beside) ? beside : undefined),
  };
}

/** What was remembered may be of the problem that the file solved before. */
function rememberedFormat(
  { progress }: Invocation,
  origin: ClassicOrigin,
  format: string | undefined,
): string | undefined {
  try {
    if (format !== undefined) requireSamplesMatch(format, samplesOfOrigin(origin).samples);
    return format;
  } catch (error) {
    if (!(error instanceof IllegalInput)) throw error;
    progress.notice(`the remembered format is not used, since ${error.message.replace(/\. Correct .*/, '')}`);
    return undefined;
  }
}

/** It has neither a generator nor a format if the format is yet to be guessed. */
export function classicOrigin(invocation: Invocation, file: string, options: ClassicOptions): ClassicOrigin {
  const { gen, format, validator } = options;
  const remembered = gen === undefined ? recall(invocation.reports, file) : undefined;
  const recalled = options.oracle ? undefined : remembered;
  const [oracle, ...moreOracles] = new Set(
    options.oracle?.map((each) => invocation.resolve(each)) ??
      present([recalled?.oracle, ...(recalled?.moreOracles ?? [])]),
  );
  const isInteractive = (options.interactor ?? recalled?.interactor) !== undefined;
  if (isInteractive && (gen ?? format ?? remembered?.format ?? 'guess') === 'guess')
    throw new UserError(
      `--interactor needs --format or --gen, for the input that only the interactor sees.\n${NOTATION_HELP}`,
    );
  if (!oracle && !isInteractive && gen !== undefined)
    throw new UserError('a classic stress test needs both --gen <program> and --oracle <program>');
  if (!oracle && !isInteractive)
    throw new UserError(
      `give a problem and a file (check <problem> <file>), or a file and a right program to compare it with: ${invocation.command('check', `${shellQuote(invocation.terminal.path(file))} --oracle brute.py`)}`,
    );
  if (validator !== undefined && gen === undefined)
    throw new UserError(
      '--validator is for the inputs of --gen <program>. With no generator, state the conditions in --format.',
    );
  if (options.samples !== undefined && !isFolder(invocation.resolve(options.samples)))
    throw new UserError(`--samples: there is no folder ${options.samples}`);
  const samples = options.samples && invocation.resolve(options.samples);
  const origin: ClassicOrigin = {
    ...recalled,
    kind: 'classic',
    oracle,
    moreOracles: moreOracles.length > 0 ? moreOracles : undefined,
    validator: validator && invocation.resolve(validator),
    samples: samples ?? recalled?.samples,
    // The samples of an interactive problem are dialogues, and no inputs.
    samplesOf: isInteractive ? undefined : file,
    include: [...new Set([...(recalled?.include ?? []), ...invocation.include])],
    ...rulesOf(invocation, options),
  };
  if (gen !== undefined)
    return { ...origin, ...generatorOf(invocation, gen, samples), ...(isInteractive && { samples }) };
  return {
    ...origin,
    format: format === 'guess' ? undefined : (format ?? rememberedFormat(invocation, origin, remembered?.format)),
  };
}

/** The samples that `--keep` took from a guessed format. */
export function guessedSamples({ reports }: Invocation, origin: ClassicOrigin): string[] {
  const guessed = reports.read(problemNameOf(origin)).findings.filter(({ record }) => record.legality === 'guessed');
  return samplesOfOrigin(origin)
    .samples.map(({ input }) => input)
    .filter((input) => guessed.some((finding) => sameTokens(finding.input, input)));
}

/** `ownInput` is that of --input, which the guess must read too. */
export async function withGuessedFormat(
  invocation: Invocation,
  session: Session,
  origin: ClassicOrigin,
  ownInput?: string,
): Promise<ClassicOrigin> {
  const kept = guessedSamples(invocation, origin);
  const all = [...samplesOfOrigin(origin).samples.map(({ input }) => input), ...present([ownInput])];
  const name = path.basename(origin.samplesOf ?? '');
  if (all.length === 0)
    throw new UserError(
      `no samples of ${name} were found, so its format cannot be guessed. ${WHERE_SAMPLES}.\n${NOTATION_HELP}`,
    );
  // What a guess has made teaches nothing, unless the samples have changed so that it no longer fits.
  const sure = all.filter((input) => !kept.includes(input));
  const first = sure.length > 0 ? await session.guessFormat(origin, sure) : undefined;
  const format = kept.length === 0 || (first && readsAll(first, kept)) ? first : await session.guessFormat(origin, all);
  if (!format)
    throw new UserError(
      `no format was found that fits the samples of ${name} and that ${path.basename(origin.oracle ?? '')} reads.\n${NOTATION_HELP}`,
    );
  return { ...origin, format, isGuessed: true };
}

/** The command that was typed, with the guess in it to be corrected. */
export function correctingCommand(invocation: Invocation, format: string): string {
  const typed = invocation.words
    .slice(1)
    .filter((word, at, all) => !/^--format(=|$)/.test(word) && all[at - 1] !== '--format');
  return invocation.command('check', [...typed, '--format', format].map(shellQuote).join(' '));
}
