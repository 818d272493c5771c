// A package's own tests, as a worker reads or generates them.

import { IllegalInput, UserError } from '../../base/errors.js';
import { writeAtomic } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { grouped } from '../../base/text.js';
import { readData } from '../../build/source.js';
import { classify } from '../../exec/classify.js';
import { placesFrom } from '../../format/schedule.js';
import { HELPER_SECONDS } from '../../inputs/programs/generator-program.js';
import { objectionTo, validatorOf } from '../../inputs/validators.js';
import { caseOrIllegal } from '../../judge/confirm.js';
import { answeredOf } from '../../judge/known-case.js';
import type { Case } from '../../model/case.js';
import { tokensOf } from '../../model/case.js';
import type { FieldRanges } from '../../model/coverage.js';
import type { PlannedTest } from '../../problem/plan.js';
import type { Task } from './task.js';
import type { Tasks } from './tasks.js';
import { plainSpecOf } from './tasks.js';

/** Throws `UserError` for a test that is missing or too large, or whose generator fails. */
export async function inputOfTest({ openRunner }: Task, { name, input }: PlannedTest): Promise<string> {
  if ('file' in input) return readData(input.file, LIMITS.inputBytes);
  const runner = openRunner({ ...input.generator, outputBytes: LIMITS.inputBytes });
  const ending = await runner.fresh({ input: '', arguments: input.words, cpuSeconds: HELPER_SECONDS });
  const { verdict, detail, actual, stderr } = classify({ ...ending, seconds: 0 }, runner.program);
  if (verdict !== 'OK')
    throw new UserError(`the generator of ${name} failed: ${detail} ${stderr.trim().slice(0, 200)}`.trim());
  return actual;
}

/** A test that cannot be had or is not legal is reported, and judges no one. */
export async function caseOfTest(task: Task, test: PlannedTest): Promise<Case | undefined> {
  let input = '';
  try {
    input = await inputOfTest(task, test);
    return await task.inputs.accept(input);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    task.judges.faults.add(
      error instanceof IllegalInput
        ? { who: 'validator', code: 'refused-sample', reason: `refuses ${test.name}: ${error.message}`, input }
        : { who: 'generator', code: 'failed', reason: error.message, input },
    );
    return undefined;
  }
}

export async function slowestRun(task: Task, { program, drawn }: Tasks['slowest']['given']): Promise<number> {
  const { plain } = task.open(plainSpecOf(program));
  const texts = [
    ...task.plan.tests.map((test) => () => inputOfTest(task, test)),
    ...placesFrom(0, drawn).map((place) => async () => (await task.inputs.draw('', 'large', [place]))[0]?.text),
  ];
  let slowest = 0;
  for (const textOf of texts) {
    task.enter('running');
    const text = await textOf();
    const outcome = text === undefined ? undefined : await plain.judge(answeredOf({ input: text }));
    // One that hangs is no measure of the problem.
    if (outcome?.verdict === 'TLE') break;
    if (outcome?.verdict === 'OK') slowest = Math.max(slowest, outcome.seconds);
  }
  return slowest;
}

/** A test whose input and answer lie in files, since they may be too large to pass between threads for each run. */
export interface StudiedTest {
  readonly name: string;
  readonly inputFile: string;
  /** Absent if it has none, and the oracle gives none. */
  readonly answerFile?: string;
  readonly bytes: number;
  /** Why it is not legal just as it stands. */
  readonly objection?: string;
  readonly ranges: FieldRanges;
}

async function objectionToTest(
  task: Task,
  { validatorArguments }: PlannedTest,
  text: string,
): Promise<string | undefined> {
  const { plan, inputs, openRunner } = task;
  if (!plan.validators) {
    const read = await caseOrIllegal(inputs, text);
    return read instanceof IllegalInput ? read.message : undefined;
  }
  const validators = plan.validators.map((each) =>
    validatorOf(
      each.kind === 'program'
        ? {
            ...each,
            program: { ...each.program, arguments: validatorArguments?.[each.name] ?? each.program.arguments },
          }
        : each,
      openRunner,
    ),
  );
  return objectionTo(text, validators);
}

export async function studyTest(task: Task, { test, stem }: Tasks['studyTest']['given']): Promise<StudiedTest> {
  const { inputs, judges } = task;
  task.enter('drawing');
  const text = await inputOfTest(task, test);
  const inputFile = 'file' in test.input ? test.input.file : `${stem}.in`;
  if (!('file' in test.input)) writeAtomic(inputFile, text);
  const studied = { name: test.name, inputFile, bytes: text.length, ranges: new Map() };
  const objection = await objectionToTest(task, test, text);
  if (objection !== undefined) return { ...studied, objection };
  // A test's own arguments, or a guessed format, may make it one that the search's inputs do not read.
  const read = await caseOrIllegal(inputs, text);
  const input = read instanceof IllegalInput ? { text, value: text } : read;
  const ranges =
    read instanceof IllegalInput ? studied.ranges : (read.ranges ?? (await inputs.measure?.(text)) ?? studied.ranges);
  if (test.answerFile) return { ...studied, ranges, answerFile: test.answerFile };
  task.enter('answering');
  const [answered] = await judges.answerAll([input], 'sample', { fresh: true });
  if (!answered || answered.judgedBy === 'none') return { ...studied, ranges };
  writeAtomic(`${stem}.ans`, answered.expected);
  return { ...studied, ranges, answerFile: `${stem}.ans` };
}

/** Undefined where the checker or the interactor could not say. */
export async function runTest(
  task: Task,
  { program, inputFile, answerFile }: Tasks['runTest']['given'],
): Promise<Tasks['runTest']['result']> {
  task.enter('running');
  const known = answeredOf({
    input: readData(inputFile, LIMITS.inputBytes),
    expected: answerFile && readData(answerFile, Math.max(LIMITS.outputBytes, program.outputBytes)),
  });
  const outcome = await task.open(plainSpecOf(program)).plain.judge(known);
  if (!outcome) return undefined;
  const { verdict, seconds, firstDifference: at } = outcome;
  const tokenOf = (whole: string): string => tokensOf(whole)[at ?? 0]?.slice(0, 40) ?? 'the end';
  const detail =
    at === undefined
      ? outcome.detail
      : `token ${grouped(at + 1)} is ${tokenOf(outcome.actual)}, and ${tokenOf(known.expected)} in the answer`;
  return { verdict, seconds, detail };
}
