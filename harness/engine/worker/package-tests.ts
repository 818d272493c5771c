// A package's own tests, as a worker reads or generates them.

import { IllegalInput, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { readData } from '../../build/source.js';
import { classify } from '../../exec/classify.js';
import { placesFrom } from '../../format/schedule.js';
import { HELPER_SECONDS } from '../../inputs/programs/generator-program.js';
import type { Case } from '../../model/case.js';
import type { PlannedTest } from '../../problem/plan.js';
import type { Task } from './task.js';
import type { Tasks } from './tasks.js';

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
  const { plain } = task.open({ programs: { plain: program }, level: 0, strict: false, knownKinds: [] });
  const texts = [
    ...task.plan.tests.map((test) => () => inputOfTest(task, test)),
    ...placesFrom(0, drawn).map((place) => async () => (await task.inputs.draw('', 'large', [place]))[0]?.text),
  ];
  let slowest = 0;
  for (const textOf of texts) {
    task.enter('running');
    const text = await textOf();
    const outcome =
      text === undefined
        ? undefined
        : await plain.judge({ text, value: text, expected: '', judgedBy: 'none', tags: [] });
    // One that hangs is no measure of the problem.
    if (outcome?.verdict === 'TLE') break;
    if (outcome?.verdict === 'OK') slowest = Math.max(slowest, outcome.seconds);
  }
  return slowest;
}
