import { existsSync } from 'node:fs';
import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isFolder } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { oneLine } from '../base/text.js';
import { readData } from '../build/source.js';
import { grammarOf } from '../edits/propose.js';
import type { Selection } from '../engine/enter.js';
import type { RunResult } from '../engine/run.js';
import { newRun } from '../engine/run.js';
import type { Session } from '../engine/session.js';
import { rememberOrigin } from '../findings/remembered.js';
import type { Origin } from '../model/problem.js';
import type { Located } from '../model/result.js';
import { isReference } from '../model/result.js';
import { readCandidate } from '../problem/candidate.js';
import { requireSamplesMatch } from '../problem/readers/classic.js';
import { findSamples, samplesOfOrigin } from '../problem/samples/find.js';
import type { ClassicOptions } from './classic.js';
import { classicOrigin, correctingCommand, guessedSamples, rulesOf, withGuessedFormat } from './classic.js';
import type { CommandResult, Invocation } from './invocation.js';
import { EXIT } from './invocation.js';
import { keepCounterexample } from './keep.js';
import { locateFinding } from './locate.js';
import { randomSeed, requestOf, type SearchOptions } from './options.js';
import { resultOfOne, search } from './search.js';
import { watch } from './watch.js';

export interface CheckOptions extends SearchOptions, ClassicOptions {
  command?: string;
  input?: string;
  language?: string;
  unchecked?: boolean;
  watch?: boolean;
  keep?: boolean;
  locate?: boolean;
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

function originOfCheck(invocation: Invocation, words: string[], options: CheckOptions): Origin {
  const { gen, oracle, format, validator } = options;
  const namesPrograms = (gen ?? oracle ?? format ?? validator ?? options.samples) !== undefined;
  if (words.length > (namesPrograms ? 1 : 2))
    throw new UserError(
      'give a problem and a file (check <problem> <file>), or one file with --oracle <program>, and --format or --gen if you have one',
    );
  if (words.length === 1) return classicOrigin(invocation, invocation.resolve(words[0]), options);
  return { ...originOf(invocation, words[0]), ...rulesOf(invocation, options) };
}

export async function check(invocation: Invocation, words: string[], options: CheckOptions): Promise<CommandResult> {
  let origin = originOfCheck(invocation, words, options);
  const file = invocation.resolve(words[words.length - 1]);
  const candidate = { ...readCandidate(file, invocation.languageOf(file, options)), expect: undefined };
  const inputFile = options.input && invocation.resolve(options.input);
  if (options.watch) return watch(invocation, origin, present([file, inputFile]), options.keep === true);
  const input =
    options.input === undefined
      ? undefined
      : { file: options.input, text: readData(invocation.resolve(options.input), LIMITS.inputBytes) };
  const run = newRun(options.seed ?? randomSeed(), requestOf(options, CHECK_SECONDS));
  const select = async (session: Session): Promise<Selection[]> => {
    const selection = { candidates: [candidate], withReference: false, input };
    if (origin.kind !== 'classic' || origin.generator) return [{ ...selection, origin }];
    const stated =
      origin.format === undefined ? await withGuessedFormat(invocation, session, origin, input?.text) : origin;
    const { format = '', isGuessed } = stated;
    origin = stated;
    requireSamplesMatch(format, samplesOfOrigin(stated).samples);
    invocation.say(
      `Format${isGuessed ? ', guessed from the samples' : options.format === undefined ? ', as remembered' : ''}: ${oneLine(format)}`,
    );
    return [{ ...selection, origin, guessedInputs: guessedSamples(invocation, stated) }];
  };
  let located: Located | undefined;
  const locate = async (session: Session, { results, findings }: RunResult): Promise<void> => {
    const counterexample = results.find((each) => !isReference(each))?.counterexample;
    const finding = findings.find(({ record }) => record.id === counterexample?.id);
    if (!counterexample || !finding || !options.locate || invocation.interrupt.aborted) return;
    located = await locateFinding(invocation, session, finding, candidate, run.request);
    Object.assign(counterexample, located);
  };
  const ran = await search(invocation, options, select, { run, loose: true, firstOnly: true }, locate);
  const guess = origin.kind === 'classic' && origin.isGuessed ? origin.format : undefined;
  let result = resultOfOne(
    invocation,
    ran,
    guess && `  The format is guessed. To correct it: ${oneLine(correctingCommand(invocation, guess))}`,
  );
  if (origin.kind === 'classic' && !origin.generator && result.error === undefined)
    rememberOrigin(invocation.reports, file, origin);
  const counterexample = ran.results.find((each) => !isReference(each))?.counterexample;
  if (!counterexample) return result;
  const offer =
    grammarOf(candidate.language.id) && !counterexample.dialogue && !invocation.interrupt.aborted
      ? ['  To look for the faulty line and an edit, add --locate.']
      : [];
  result = {
    ...result,
    status: invocation.interrupt.aborted ? EXIT.interrupted : result.status,
    lines: [...result.lines, ...(located ? invocation.terminal.located(located) : offer)],
  };
  if (!options.keep) return result;
  try {
    const { kept, line } = keepCounterexample(
      invocation,
      findSamples(file, origin.kind === 'classic' ? origin.samples : undefined),
      counterexample,
    );
    return { ...result, json: { ...result.json, kept }, lines: [...result.lines, line] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...result, status: EXIT.unusable, error: `--keep: ${error.message}` };
  }
}
