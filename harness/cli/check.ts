import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { readData } from '../build/source.js';
import { shellQuote } from '../build/tools.js';
import { rememberCheck } from '../check/memory.js';
import { selectionOfFile } from '../check/problem.js';
import { withPasteKept } from '../check/statement-file.js';
import { grammarOf } from '../edits/propose.js';
import type { Selection } from '../engine/enter.js';
import { newRun, type RunResult } from '../engine/run.js';
import type { Session } from '../engine/session.js';
import { recall } from '../findings/remembered.js';
import { type Found, lookUp } from '../library/lookup.js';
import { POLICIES } from '../model/policy.js';
import { type Origin, unreadOf } from '../model/problem.js';
import { isReference, type Located } from '../model/result.js';
import { readCandidate } from '../problem/candidate.js';
import { classicOrigin } from '../problem/classic-origin.js';
import { findSamples, samplesOfOneProgram } from '../problem/samples/find.js';
import { type AskOptions, askedFlags } from './ask.js';
import { corrections } from './corrections.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';
import { keepCounterexample } from './keep.js';
import { locateFinding } from './locate.js';
import { randomSeed, requestOf, type SearchOptions } from './options.js';
import { type ClassicOptions, classicFlagsOf, originOf, rulesOf } from './problem-flags.js';
import { resultOfOne, search } from './search.js';
import { watch } from './watch.js';

export interface CheckOptions extends SearchOptions, ClassicOptions, AskOptions {
  command?: string;
  input?: string;
  language?: string;
  unchecked?: boolean;
  watch?: boolean;
  keep?: boolean;
  locate?: boolean;
}

export const CHECK_SECONDS = 10;

export async function check(invocation: Invocation, words: string[], options: CheckOptions): Promise<CommandResult> {
  const { reports, interrupt, progress } = invocation;
  const namesPrograms =
    (options.gen ?? options.oracle ?? options.format ?? options.statement ?? options.require ?? options.samples) !==
    undefined;
  if (words.length > (namesPrograms ? 1 : 2))
    throw new UserError(
      'give a problem and a file (check <problem> <file>), or one file with --oracle <program>, and --format or --gen if you have one',
    );
  const file = invocation.resolve(words[words.length - 1]);
  let flags = words.length === 1 ? await withPasteKept(reports, classicFlagsOf(invocation, options)) : undefined;
  if (options.ask !== undefined) {
    flags = await askedFlags(invocation, file, flags, options);
    if (!flags) return { status: EXIT.interrupted, json: { interrupted: true }, lines: ['Interrupted.'] };
  }
  let origin: Origin = flags
    ? classicOrigin(file, flags, recall(reports, file)?.origin)
    : { ...originOf(invocation, words[0]), ...rulesOf(invocation, options) };
  const candidate = { ...readCandidate(file, invocation.languageOf(file, options)), expect: undefined };
  const inputFile = options.input === undefined ? undefined : invocation.resolve(options.input);
  if (options.watch)
    return watch(invocation, origin, {
      own: present([file, inputFile]),
      statement: flags?.statement?.file,
      keeps: options.keep === true,
    });
  const input = inputFile ? { file: options.input ?? '', text: readData(inputFile, LIMITS.inputBytes) } : undefined;
  const run = newRun(options.seed ?? randomSeed(), requestOf(options, CHECK_SECONDS));
  let found: Found | undefined;
  const select = async (session: Session): Promise<Selection[]> => {
    if (!flags) return [{ origin, candidates: [candidate], input }];
    const say = (line: string): void => invocation.say(line);
    const settling = {
      session: async () => session,
      reports,
      candidate,
      flags,
      input,
      say,
      notice: progress.notice,
    };
    const commandFor = (folder: string): string =>
      invocation.command('check', [folder, words[0]].map(shellQuote).join(' '));
    found = await lookUp({ ...settling, commandFor });
    const selection = found
      ? { origin: found.origin, candidates: [candidate], input }
      : await selectionOfFile(settling);
    origin = selection.origin;
    return [selection];
  };
  let located: Located | undefined;
  const after = async (session: Session, ran: RunResult): Promise<void> => {
    if (origin.kind === 'classic' && ran.run.errors.length + ran.unsaved.length === 0 && ran.results.length > 0)
      await rememberCheck(session, reports, origin, candidate);
    const counterexample = ran.results.find((each) => !isReference(each))?.counterexample;
    const finding = ran.findings.find(({ record }) => record.id === counterexample?.id);
    if (!counterexample || !finding || !options.locate || interrupt.aborted) return;
    located = await locateFinding(invocation, session, finding, candidate, run.request);
    Object.assign(counterexample, located);
  };
  const policy = { ...POLICIES.check, edits: options.unchecked ? 'unchecked' : 'validated' } as const;
  const ran = await search(invocation, options, select, { run, policy }, after);
  let result = resultOfOne(invocation, ran, corrections(invocation, origin, ran));
  result = { ...result, json: { ...result.json, unread: unreadOf(origin), library: found?.problem } };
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
      (found ? samplesOfOneProgram : findSamples)(file, origin.kind === 'classic' ? origin.samples : flags?.samples),
      counterexample,
    );
    return { ...result, json: { ...result.json, kept }, lines: [...result.lines, line] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...result, status: EXIT.unusable, error: `--keep: ${error.message}` };
  }
}
