// Gives a problem its statement: the one that is named, the one that is remembered, or one beside the program.
// A folder may hold many problems, so a statement that was not named must show that it is of this one.

import path from 'node:path';
import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import type { Remembered } from '../findings/remembered.js';
import { type Trial, UNCONFIRMED, usingTrial } from '../inputs/guess/trial.js';
import { checkerOf } from '../judge/value-checker.js';
import { type ClassicOrigin, hasModelValidator, isAlone, signatureOf } from '../model/problem.js';
import type { Stated } from '../model/stated.js';
import { NOTATION_HELP } from '../problem/classic-origin.js';
import { adviceOn } from '../problem/given-answers.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import { statedJudgingOf } from '../problem/stated-judging.js';
import type { Statement } from '../statement/statement.js';
import { withSettledTypes, withStatedFunction } from './function.js';
import { doubtedSamples, programsOf } from './guess.js';
import { objectionToCases, objectionToSamples } from './memory.js';
import { programOfCandidate } from './own-program.js';
import { chooseReading, fits, fittingReadings, readingsFor } from './reading.js';
import type { Settling } from './settling.js';
import { isStatementOf, type OpenStatement, openStatement, statementIn, statementsBeside } from './statement-file.js';

type WithStatement = ClassicOrigin & { readonly statement: Stated };

const shown = (text: string): string => JSON.stringify(text.trim().slice(0, 80));
const oracleOf = ({ oracle, samplesOf = '' }: ClassicOrigin): string => path.basename(oracle ?? samplesOf);
const hasCases = ({ format, generator }: ClassicOrigin): boolean => (format ?? generator) !== undefined;
const ownSamplesOf = (origin: ClassicOrigin) => samplesOfOrigin({ ...origin, statement: undefined }).samples;

/** Nothing is started or built unless there is an oracle to ask, or a file to show that a found statement is its own. */
async function withTrial<T>(
  { session, candidate, flags }: Settling,
  origin: WithStatement,
  work: (trial: Trial | undefined) => Promise<T>,
): Promise<T> {
  if (isAlone(origin) && candidate && !flags.statement && !isStatementOf(origin, origin.statement)) {
    const { preparation } = await session();
    const own = await programOfCandidate(preparation, origin, candidate);
    return own ? usingTrial(preparation.host, own, work) : work(undefined);
  }
  if (!origin.oracle || origin.interactor) return work(undefined);
  const { preparation } = await session();
  const { oracle } = await programsOf(preparation, { ...origin, validator: undefined });
  return oracle?.kind === 'program' ? usingTrial(preparation.host, oracle.program, work) : work(undefined);
}

/** What the oracle makes of the statement's samples. With neither field, it has shown nothing. */
async function trySamples(
  origin: WithStatement,
  trial: Trial | undefined,
): Promise<{ isConfirmed?: boolean; objection?: string; advice?: string }> {
  const editor = samplesOfOrigin(origin);
  const { tolerance = editor.tolerance, ignoreCase, anyOrder } = { ...origin, ...statedJudgingOf(origin) };
  const compare = checkerOf({ tolerance, ignoreCase, anyOrder }, signatureOf(origin));
  const mayDiffer = origin.checker ?? editor.checker ?? origin.statement.judging.manyAnswers;
  let isConfirmed = false;
  for (const { name, input, output } of origin.statement.samples) {
    const outcome = await trial?.run(input);
    if (outcome?.verdict === 'RE' || outcome?.verdict === 'OLE')
      return { objection: `${oracleOf(origin)} fails on the sample ${name} (${outcome.detail})` };
    // A sample may be too much for a brute force.
    if (outcome?.verdict !== 'OK' || output === undefined) continue;
    if ((await compare(input, output, outcome.actual)).kind === 'right') isConfirmed = true;
    else if (!mayDiffer)
      return {
        objection: `${oracleOf(origin)} answers ${shown(outcome.actual)} to the sample ${name}, whose answer is ${shown(output)}`,
        advice: adviceOn(output, outcome.actual),
      };
  }
  return { isConfirmed };
}

/** The origin with the statement's reading, or with no format if that is left to the guess. A string is an objection. */
async function withReading(
  check: Settling,
  origin: WithStatement,
  statement: Statement,
  { trial, isOfProblem }: { trial: Trial | undefined; isOfProblem: boolean },
): Promise<ClassicOrigin | string> {
  const doubted = doubtedSamples(check.reports, origin);
  const sure = samplesOfOrigin(origin).samples.filter(({ name }) => !doubted.some((each) => each.name === name));
  const toRead = { statement, signature: signatureOf(origin) };
  const own = present([check.input]).map(({ text }) => ({ input: text }));
  const readings = await fittingReadings(toRead, { sure, doubted, own }, trial);
  const { chosen, doubt = Infinity } = (await chooseReading(readings, sure, trial)) ?? {};
  const alone = () => readingsFor(toRead, origin.statement.samples);
  const [misfit, unreadByOracle] = [
    sure.length > 0 ? 'no reading of it takes the samples' : 'its input could not be made out',
    `${oracleOf(origin)} does not read the inputs that it describes`,
  ];
  if (!isOfProblem) {
    if (readings.length === 0) return misfit;
    if (doubt >= UNCONFIRMED) return unreadByOracle;
    // Where the samples have filled in, any statement may seem to fit them.
    if (chosen?.guessed.length && !alone().some((reading) => fits(reading, toRead, sure)))
      return 'it does not describe your samples';
  }

  const unread = [...((chosen ?? readings.at(0) ?? alone().at(0))?.unread ?? [])];
  const leftToGuess = (reason: string): ClassicOrigin => {
    const said = `the format is not taken from ${origin.statement.name}, since ${reason}`;
    if (sure.length + doubted.length + own.length === 0)
      throw new UserError(`${said}, and there are no samples to guess it from.\n${NOTATION_HELP}`);
    check.notice(said);
    return { ...origin, statement: { ...origin.statement, unread } };
  };
  if (!chosen) return leftToGuess(readings.length === 0 ? misfit : unreadByOracle);
  const isTied = isOfProblem || isStatementOf(origin, origin.statement);
  if (!isTied)
    check.notice(
      `nothing shows that ${origin.statement.name} is the statement of this program. If it is, name it with --statement.`,
    );
  const guessed = [...chosen.guessed];
  if (guessed.length > 0 && origin.validator && !hasModelValidator(origin) && sure.length > 0)
    return leftToGuess(`it gives no bounds for ${guessed.join(', ')}, and the validator can show them`);
  return {
    ...origin,
    format: chosen.notation,
    isGuessed: guessed.length + unread.length > 0 || !isTied || undefined,
    statement: { ...origin.statement, unread, reading: { guessed } },
  };
}

/** A string says why a statement that was not named is of another problem. */
async function taking(
  check: Settling,
  given: ClassicOrigin,
  { statement, stated }: OpenStatement,
): Promise<ClassicOrigin | string> {
  const { flags } = check;
  const called = withStatedFunction({ ...given, statement: stated }, statement);
  if (typeof called === 'string') return flags.statement ? `${stated.name} does not fit, since ${called}` : called;
  const origin = { ...withSettledTypes(called), statement: stated };
  if (stated.judging.isInteractive && !origin.interactor) {
    if (!flags.statement && ownSamplesOf(origin).length > 0) return 'it is of an interactive problem';
    throw new UserError(`${stated.name} says that the problem is interactive. Give its interactor with --interactor.`);
  }
  const misfit = !flags.statement && objectionToSamples(origin);
  if (misfit) return misfit;
  return withTrial(check, origin, async (trial) => {
    const { isConfirmed = false, objection, advice = '' } = await trySamples(origin, trial);
    if (objection && flags.statement)
      throw new UserError(`${objection}. Is that the statement of this problem?${advice.slice(1)}`);
    if (objection) return origin.signature ? objection + advice.replace(/\.$/, '') : objection;
    if (hasCases(origin) || flags.format === 'guess') return origin;
    // A function is handed its arguments, and the file on trial may crash on legal ones, so neither tells readings apart.
    const reader = origin.signature || !origin.oracle ? undefined : trial;
    return withReading(check, origin, statement, { trial: reader, isOfProblem: isConfirmed || !!flags.statement });
  });
}

const opening = async (check: Settling, file: string): Promise<OpenStatement | UserError> => {
  try {
    return await openStatement(statementIn(file), check.reports);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
};

/** An edited statement may be that of the file's next problem, so the oracle's earlier answers say nothing of it. */
async function takingRemembered(
  check: Settling,
  origin: ClassicOrigin,
  remembered: Remembered,
): Promise<ClassicOrigin | string> {
  const { file = '', hash } = remembered.origin.statement ?? {};
  const opened = await opening(check, file);
  if (opened instanceof UserError) return opened.message;
  const { format, isGuessed, statement, signature } = remembered.origin;
  const earlier = { ...origin, format, isGuessed, statement, signature };
  // New samples may call for another reading, and `taking` sees whether there is one.
  const isSame = opened.stated.hash === hash && format !== undefined && !objectionToSamples(earlier);
  const objection = isSame && (await objectionToCases(check, earlier, remembered));
  return objection || taking(check, origin, opened);
}

/** The origin has a format afterwards if it had one, or if the statement gives one. */
export async function withStatement(
  check: Settling,
  given: ClassicOrigin,
  remembered: Remembered | undefined,
): Promise<ClassicOrigin> {
  const { flags, notice } = check;
  let origin: ClassicOrigin = { ...given, statement: undefined };
  const passOver = (name: string, reason: string): void =>
    notice(`${name} is not used as the statement, since ${reason}`);

  if (flags.statement) {
    const taken = await taking(check, origin, await openStatement(flags.statement, check.reports));
    if (typeof taken === 'string') throw new UserError(taken);
    return taken;
  }
  if (remembered && given.statement) {
    const taken = await takingRemembered(check, origin, remembered);
    if (typeof taken !== 'string') return taken;
    passOver(`${given.statement.name}, which was remembered,`, taken);
    // The rules and the validator went with its reading.
    if (!hasCases(origin)) origin = { ...origin, required: flags.required?.slice(), validator: flags.rules.validator };
  }
  // Remembered rules name the fields of a guess.
  const correctsGuess = origin.required?.some((rule) => !flags.required?.includes(rule));
  if (hasCases(origin) || flags.format === 'guess' || correctsGuess) return origin;
  for (const file of statementsBeside(origin).filter((each) => each !== given.statement?.file)) {
    const opened = await opening(check, file);
    if (opened instanceof UserError) continue;
    const taken = await taking(check, origin, opened);
    if (typeof taken !== 'string') return taken;
    passOver(opened.stated.name, taken);
  }
  return origin;
}
