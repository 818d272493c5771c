// A checker that is a program, called as testlib's are or as an ICPC output validator.

import { classify } from '../exec/classify.js';
import { type Call, type Ending, endsWell, type Program } from '../exec/program.js';
import { outputsOf } from '../exec/quickest.js';
import type { Runner } from '../exec/runner.js';
import { trimLines } from '../model/case.js';
import { blamingOutputs, type Checker, type CheckerResult, type Comparison } from './checker.js';
import { asTestlibEnding, GIVES_UP, icpcCall } from './icpc-validator.js';

const CHECKER_SECONDS = 20;
const WARM_CHECKER_SECONDS = 2;
/** How testlib says that an output earns points, and not a plain yes or no. */
const SCORE = /^(?:points |partially correct \()(-?[\d.]+)/;

/** testlib's statuses for text left over and for an early end, with its words for them. */
const BAD_FORMAT: Readonly<Record<number, RegExp>> = { 4: /^wrong output format/, 8: /^unexpected eof/ };

const NONSENSE = '#?!\n';
const ACCEPTS_ANYTHING: CheckerResult = {
  kind: 'failed',
  reason: 'it accepts an empty output and nonsense alike. It must exit with 1 for a wrong answer',
  isCrash: false,
};

/** How a judge calls its checkers. */
export interface CheckerConvention {
  /** Whether the output and the answer end in a line break. Trailing white space is taken off, unless it `isExact`. */
  readonly lastNewline: boolean;
  /** Whether the answer is a whole solution's output, which a sound checker must accept. */
  readonly acceptsAnswer: boolean;
  /** Whether it gets only the input and the output, and refuses with any status but 0, as cph's checkers do. */
  readonly omitsAnswer?: boolean;
  /** Whether it gets the output and the answer byte for byte. */
  readonly isExact?: boolean;
  /** Whether a test's answer file may hold anything, and so need not pass as an output. */
  readonly hasFreeAnswers?: boolean;
  /** Whether it is called as an ICPC output validator. Its program must have no warm runner. */
  readonly isIcpc?: boolean;
}

export interface CheckerPlan {
  readonly program: Program;
  /** A package's further output validators. Each is asked in turn, until one does not accept. */
  readonly more?: readonly Program[];
  readonly convention: CheckerConvention;
}

/** How a checker is called for one group of a package's inputs. */
export interface CheckerCalling {
  /** They follow the files. */
  readonly words?: readonly string[];
  /** Whether the answers are the package's own files, and not a right solution's outputs. */
  readonly hasAnswerFile?: boolean;
  /** Makes an answer file of a right solution's output. */
  answerFrom?(output: string): string;
}

export const USUAL_CONVENTION: CheckerConvention = { lastNewline: true, acceptsAnswer: false };

type Files = Record<'input' | 'output', string> & { answer?: string };

const hasEnded = ({ stop, signal }: Ending): boolean => stop === 'none' && !signal;

/** Infinite for an output that is simply accepted, and undefined for one that earns nothing. */
function scoreOf(ending: Ending): number | undefined {
  const score = hasEnded(ending) ? SCORE.exec(ending.stderr)?.[1] : undefined;
  if (score !== undefined) return Number(score);
  return hasEnded(ending) && ending.code === 0 ? Infinity : undefined;
}

async function askOutputValidators(
  runners: readonly Runner[],
  { output, ...files }: Files,
  words: readonly string[],
): Promise<Ending> {
  const [runner, ...rest] = runners;
  const call = icpcCall(words);
  const job = { ...call, input: output, files: { ...call.files, ...files }, cpuSeconds: CHECKER_SECONDS };
  const ending = asTestlibEnding(await runner.fresh(job));
  return endsWell(ending) && rest.length > 0 ? askOutputValidators(rest, { output, ...files }, words) : ending;
}

export const plannedChecker = (
  { program, more = [], convention }: CheckerPlan,
  runnerOf: (program: Program) => Runner,
  calling?: CheckerCalling,
): Checker => programChecker(runnerOf(program), convention, calling, more.map(runnerOf));

/** `more` run the programs of that name in a `CheckerPlan`. */
export function programChecker(
  runner: Runner,
  convention: CheckerConvention,
  calling: CheckerCalling = {},
  more: readonly Runner[] = [],
): Checker {
  const { words = [], hasAnswerFile, answerFrom = (output: string): string => output } = calling;
  const isAnswerFree = convention.hasFreeAnswers && hasAnswerFile;
  const filesOf = (...[input, answer, output]: Comparison): Files => {
    const tidy = (text: string): string =>
      convention.isExact ? text : trimLines(text).slice(0, convention.lastNewline ? undefined : -1);
    return { input, output: tidy(output), ...(!convention.omitsAnswer && { answer: tidy(answerFrom(answer)) }) };
  };
  const callOf = (...comparison: Comparison): Call => {
    const files = filesOf(...comparison);
    return { input: '', files, arguments: [...Object.keys(files), ...words] };
  };
  const run = (...comparison: Comparison): Promise<Ending> =>
    convention.isIcpc
      ? askOutputValidators([runner, ...more], filesOf(...comparison), words)
      : runner.fresh({ ...callOf(...comparison), cpuSeconds: CHECKER_SECONDS });

  let isLax: boolean | undefined;
  /** A checker that prints its verdict, and always exits with 0, would pass every program. */
  const acceptsAnything = async (input: string, answer: string): Promise<boolean> => {
    const accepts = async (output: string): Promise<boolean> => scoreOf(await run(input, answer, output)) === Infinity;
    if (answer.trim() !== '') isLax ??= (await accepts('')) && (await accepts(NONSENSE));
    return isLax === true;
  };

  const check = async (...[input, answer, output]: Comparison): Promise<CheckerResult> => {
    const ending = await run(input, answer, output);
    const score = scoreOf(ending);
    if (score === Infinity) return (await acceptsAnything(input, answer)) ? ACCEPTS_ANYTHING : { kind: 'right' };
    const said = (ending.stderr.trim() || ending.stdout.trim()).slice(0, 300);
    const isVerdict =
      hasEnded(ending) &&
      (ending.code <= 2 || BAD_FORMAT[ending.code]?.test(ending.stderr) || convention.omitsAnswer) &&
      !runner.program.crash.what.test(ending.stderr);
    if (score === undefined && !isVerdict) {
      const { detail } = classify(ending, runner.program);
      const reason = said && !runner.program.crash.what.test(ending.stderr) ? `${detail}: ${said}` : detail;
      return { kind: 'failed', reason, isCrash: ending.code !== GIVES_UP };
    }
    if (isAnswerFree) return { kind: 'wrong', reason: said };
    if (score === undefined && !convention.acceptsAnswer && output !== answer) return { kind: 'wrong', reason: said };
    const onAnswer = await run(input, answer, answer);
    const full = scoreOf(onAnswer);
    if (full === undefined) {
      const why = onAnswer.stderr.trim().slice(-300);
      return { kind: 'failed', reason: `it refuses the right answer too${why && `: ${why}`}` };
    }
    return score !== undefined && score >= full && score > 0 ? { kind: 'right' } : { kind: 'wrong', reason: said };
  };

  let hasAcceptedWarm = false;
  const screen: Checker['screen'] = async (comparisons) => {
    if (comparisons.length > 0 && (await acceptsAnything(comparisons[0][0], comparisons[0][1])))
      return comparisons.map(() => false);
    const calls = comparisons.map((comparison) => callOf(...comparison));
    const outputs = await outputsOf(runner, calls, { seconds: WARM_CHECKER_SECONDS }, () => !runner.isWarm);
    const accepted = outputs.map((output) => output !== undefined);
    hasAcceptedWarm ||= accepted.includes(true);
    // A checker that cannot work on this runner refuses everything there.
    if (!hasAcceptedWarm && accepted.length > 0 && (await check(...comparisons[0])).kind === 'right') runner.stepDown();
    return accepted;
  };
  return Object.assign(blamingOutputs(check), { screen });
}
