// A package's own tests, as a worker reads or generates them.
import { IllegalInput, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { readData } from '../../build/source.js';
import { classify } from '../../exec/classify.js';
import { HELPER_SECONDS } from '../../inputs/programs/generator-program.js';
import type { Case } from '../../model/case.js';
import type { PlannedTest } from '../../problem/plan.js';
import type { Task } from './task.js';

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
