// A package's tests that are no files, but calls of its generators.

import { randomUUID } from 'node:crypto';
import path from 'node:path';
import pLimit from 'p-limit';
import { losslessBytes } from '../base/bytes.js';
import { UserError } from '../base/errors.js';
import { writeAtomic } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { classify } from '../exec/classify.js';
import type { Host, Program } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { HELPER_SECONDS } from '../inputs/programs/generator-program.js';
import type { PackageTest } from './packages/contents.js';
import type { PlannedTest } from './plan.js';
import type { Programs } from './programs.js';

type Built = Program | { readonly failure: string };

/** Prints the `input` that a generator writes, or else what it printed. A written `answer` follows a zero byte. */
export const printing = (program: Program, input?: string, answer?: string): Program =>
  input ? { ...program, warm: [], outputFiles: answer ? [input, answer] : [input] } : program;

export async function buildGenerator(programs: Programs, file: string): Promise<Built> {
  try {
    return { ...(await programs.build(file, 'helper')), outputBytes: LIMITS.inputBytes };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const [first, ...rest] = error.message.replaceAll(path.dirname(file) + path.sep, '').split('\n');
    return { failure: [first, rest.find((line) => /error/i.test(line))].join(' ').trim().slice(0, 300) };
  }
}

/** The files that the first call which works leaves. */
async function written(
  host: Host,
  generator: Program,
  calls: readonly (readonly string[])[],
): Promise<Pick<PlannedTest, 'input' | 'answerFile'>> {
  const runner = new Runner(host, generator);
  let failure = '';
  try {
    for (const words of calls) {
      const ending = await runner.fresh({ input: '', arguments: words, cpuSeconds: HELPER_SECONDS });
      const { verdict, detail, actual } = classify({ ...ending, seconds: 0 }, generator);
      failure = detail;
      if (verdict === 'TLE') break;
      if (verdict !== 'OK') continue;
      const stem = path.join(host.scratch, 'generated', randomUUID());
      const [input, answer] = actual.split('\0');
      writeAtomic(`${stem}.in`, losslessBytes(input));
      if (answer !== undefined) writeAtomic(`${stem}.ans`, losslessBytes(answer));
      return { input: { file: `${stem}.in` }, answerFile: answer === undefined ? undefined : `${stem}.ans` };
    }
  } finally {
    runner.close();
  }
  return { input: { generator: { failure }, words: calls[0] } };
}

/** A generator runs when its test is needed, unless it writes the answer too or may need several tries. */
export function plannedTests(programs: Programs): Promise<PlannedTest[]> {
  const { tests = [], generatorOutputs = {} } = programs.description.contents ?? {};
  const builds = new Map<string, Promise<Built>>();
  const inTurn = pLimit(2);
  const planned = async ({ input, ...test }: PackageTest): Promise<PlannedTest> => {
    if ('file' in input) return { ...test, input };
    const { generator: file, words, retries = [] } = input;
    const building = builds.get(file) ?? buildGenerator(programs, file);
    builds.set(file, building);
    const built = await building;
    if ('failure' in built) return { ...test, input: { generator: built, words } };
    const outputs = generatorOutputs[file];
    const generator = printing(built, input.written ?? outputs?.input, outputs?.answer);
    if (!outputs?.answer && retries.length === 0) return { ...test, input: { generator, words } };
    const made = await inTurn(() => written(programs.preparation.host, generator, [words, ...retries]));
    return { ...test, input: made.input, answerFile: test.answerFile ?? made.answerFile };
  };
  return Promise.all(tests.map(planned));
}
