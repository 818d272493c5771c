// The problem of a file that is checked against programs, from the flags and from what was remembered for the file.

import path from 'node:path';
import { present, withoutUndefined } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isFile, isFolder } from '../base/files.js';
import { shellQuote } from '../build/tools.js';
import { system } from '../exec/system/index.js';
import { type ClassicOrigin, hasModelValidator, isAlone, type Rules } from '../model/problem.js';

export interface StatementFile {
  /** Pasted text has none, unless a copy was kept. */
  readonly file?: string;
  readonly bytes: Buffer;
}

/** What the command line says, with absolute paths. */
export interface ClassicFlags {
  readonly rules: Rules;
  readonly oracles?: readonly string[];
  /** The program, and then its arguments. */
  readonly generator?: readonly string[];
  /** `guess` puts a remembered format aside. */
  readonly format?: string;
  readonly statement?: StatementFile;
  readonly required?: readonly string[];
  readonly samples?: string;
  readonly include: readonly string[];
}

const MARK = system.shell.passesQuotes ? '"' : "'";

export const NOTATION_HELP = `Describe the input with --format, from the statement:
  --format ${shellQuote('n:1..2e5 k:1..n; a[n]:0..1e9')}    two numbers, then n numbers on the next line
  s[n]:${MARK}a-z${MARK}   s[1..50]:${MARK}.#${MARK}                 a word of length n, or of a length that is not stated
  q*(l:1..n r:l..n)                          q lines
  perm(n)   tree(n)   graph(n, m, connected, w:1..1e9)
  t:1..1e4; t*(n:1..2e5; a[n]:0..n); sum(n)<=2e5`;

export const oraclesOf = ({ oracle, moreOracles = [] }: ClassicOrigin): string[] => present([oracle, ...moreOracles]);

type Cases = Pick<ClassicOrigin, 'format' | 'statement' | 'generator' | 'generatorArguments' | 'validator' | 'samples'>;

/** A remembered generator belongs with its oracle. A remembered format or statement also serves another oracle, with its validator. */
function casesOf(flags: ClassicFlags, remembered: ClassicOrigin | undefined, isInteractive: boolean): Cases {
  const { format, samples } = flags;
  const none = { format: undefined, generator: undefined, generatorArguments: undefined };
  if (flags.generator) {
    const [generator, ...words] = flags.generator;
    // `oj download` puts samples into a folder named test.
    const beside = path.join(path.dirname(generator), 'test');
    const found = !isInteractive && isFolder(beside) ? beside : undefined;
    return {
      ...none,
      statement: undefined,
      generator,
      generatorArguments: words.length > 0 ? words : undefined,
      samples: samples ?? found,
    };
  }
  if (format === 'guess') return { ...none, statement: undefined };
  if (format !== undefined || flags.statement) return { ...none, format };
  if (remembered?.generator && !flags.oracles) return {};
  if (!remembered || remembered.generator) return none;
  const { statement } = remembered;
  // A model's validator stays with the model's brute forces, since only there is it known for a model's.
  const isCarried = (remembered.format ?? statement) !== undefined && !hasModelValidator(remembered);
  const validator = isCarried ? remembered.validator : undefined;
  // A statement is read anew, since it or the samples may have changed.
  return {
    ...none,
    format: statement?.reading ? undefined : remembered.format,
    statement,
    ...withoutUndefined({ validator }),
  };
}

/** It has neither a generator nor a format if the format is yet to be read or guessed. It may lack an oracle too. */
export function originWithoutOracle(file: string, flags: ClassicFlags, remembered?: ClassicOrigin): ClassicOrigin {
  const recalled = flags.oracles || (flags.generator && flags.rules.interactor) ? undefined : remembered;
  const [oracle, ...moreOracles] = new Set(flags.oracles ?? (recalled && oraclesOf(recalled)));
  const isInteractive = (flags.rules.interactor ?? recalled?.interactor) !== undefined;
  const required = [
    ...new Set([
      ...(((flags.format ?? flags.statement ?? flags.generator) === undefined && recalled?.required) || []),
      ...(flags.required ?? []),
    ]),
  ];
  return {
    ...recalled,
    required: required.length > 0 ? required : undefined,
    kind: 'classic',
    isGuessed: undefined,
    oracle,
    moreOracles: moreOracles.length > 0 ? moreOracles : undefined,
    samples: flags.samples ?? recalled?.samples,
    // The samples of an interactive problem are dialogues, and no inputs.
    samplesOf: isInteractive ? undefined : file,
    include: [...new Set([...(recalled?.include ?? []), ...flags.include])],
    ...casesOf(flags, remembered, isInteractive),
    ...flags.rules,
  };
}

/** Throws `UserError` unless the flags and what was remembered are enough for a check. */
export function classicOrigin(file: string, flags: ClassicFlags, remembered?: ClassicOrigin): ClassicOrigin {
  const origin = originWithoutOracle(file, flags, remembered);
  const isInteractive = origin.interactor !== undefined;
  if (isInteractive && (origin.generator ?? origin.format) === undefined)
    throw new UserError(
      `--interactor needs --format or --gen, for the input that only the interactor sees.\n${NOTATION_HELP}`,
    );
  if (isAlone(origin) && !isFile(file) && !path.extname(file))
    throw new UserError(
      `there is no file ${path.basename(file)}. To check a file on a problem, give a problem and a file: check <problem> <file>`,
    );
  return origin;
}
