import path from 'node:path';
import { present, shareOut } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { writeAtomic } from '../base/files.js';
import { duration } from '../base/text.js';
import type { TaskWorker } from '../engine/pool.js';
import { joinRanges } from '../engine/tally.js';
import type { StudiedTest } from '../engine/worker/package-tests.js';
import type { Tasks } from '../engine/worker/tasks.js';
import { labelOf } from '../format/tape.js';
import type { Audit } from '../model/audit.js';
import { printed } from '../model/coverage.js';
import { faultWarning } from '../model/fault.js';
import type { Sample } from '../model/problem.js';
import type { Warning } from '../model/run.js';
import type { PlannedTest } from '../problem/plan.js';
import type { AuditSetting, BuiltSolution } from './setting.js';
// A problem's own tests: whether they are sound, and what they make of a program.

export type TestRun = NonNullable<Tasks['runTest']['result']> & {
  readonly test: StudiedTest;
  /** Why the checker or the interactor could not say. The verdict then means nothing. */
  readonly fault?: string;
};

let written = 0;
const stemIn = ({ session }: AuditSetting): string => path.join(session.scratch, 'audit', String(written++));

export function testOfTexts(setting: AuditSetting, { name, input, output }: Sample): PlannedTest {
  const stem = stemIn(setting);
  writeAtomic(`${stem}.in`, input);
  if (output !== undefined) writeAtomic(`${stem}.ans`, output);
  return { name, input: { file: `${stem}.in` }, answerFile: output === undefined ? undefined : `${stem}.ans` };
}

/** `warnings` is told of those that could not be had. */
export async function studyTests(
  setting: AuditSetting,
  tests: readonly PlannedTest[],
  warnings: Warning[],
): Promise<StudiedTest[]> {
  const { session, plan, interrupt } = setting;
  const study = async (test: PlannedTest, worker: TaskWorker): Promise<StudiedTest | undefined> => {
    try {
      const { result, faults } = await worker.run('studyTest', plan, { test, stem: stemIn(setting) });
      warnings.push(...faults.map((fault) => faultWarning({ ...fault, reason: `${fault.reason} (${test.name})` })));
      return result;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      warnings.push({ code: 'test-skipped', message: `${test.name} was left out: ${error.message}` });
      return undefined;
    }
  };
  return present(await shareOut(session.workers, tests, study, interrupt));
}

export interface Strictness {
  /** Whether to go on after a wrong answer. */
  readonly pastWrongAnswers?: boolean;
  /** Whether any time past the limit is a TLE, as on a judge. That gives the tests the benefit of the doubt. */
  readonly withoutMargin?: boolean;
}

export async function runOnTests(
  { plan, interrupt }: AuditSetting,
  worker: TaskWorker,
  { built }: BuiltSolution,
  tests: readonly StudiedTest[],
  { pastWrongAnswers, withoutMargin }: Strictness = {},
): Promise<TestRun[]> {
  const { program } = built.plain;
  const runs: TestRun[] = [];
  for (const test of tests) {
    if (interrupt.aborted) break;
    const { result, faults } = await worker.run('runTest', plan, {
      program,
      inputFile: test.inputFile,
      answerFile: test.answerFile,
    });
    if (!result) {
      runs.push({
        test,
        verdict: 'OK',
        detail: '',
        seconds: 0,
        fault: faults.map(({ who, reason }) => `the ${who} ${reason}`).join('; '),
      });
      continue;
    }
    const isLate = withoutMargin && result.verdict === 'OK' && result.seconds > program.allowance.seconds;
    runs.push({ ...result, test, ...(isLate && { verdict: 'TLE', detail: `took ${duration(result.seconds)}` }) });
    if (isLate || (result.verdict !== 'OK' && !(pastWrongAnswers && result.verdict === 'WA'))) break;
  }
  return runs;
}

export const firstFailure = (runs: readonly TestRun[]): TestRun | undefined =>
  runs.find(({ verdict }) => verdict !== 'OK');

/** `accepted` are the runs of each accepted solution. An answer is wrong if all that came to its test contradict it. */
export function wrongAnswersIn(
  tests: readonly StudiedTest[],
  accepted: readonly (readonly TestRun[])[],
): Audit['wrongAnswerFiles'] {
  return tests.flatMap((test) => {
    const runs = accepted.flat().filter((run) => run.test === test);
    const isWrong = runs.length > 0 && runs.every(({ verdict }) => verdict === 'WA');
    return isWrong ? [{ name: test.name, reason: `no accepted solution gives it: ${runs[0].detail}` }] : [];
  });
}

export function boundsMissedBy(tests: readonly StudiedTest[]): string[] {
  const joined = joinRanges(tests.flatMap(({ ranges }) => [...ranges]));
  const missed = Object.entries(joined).flatMap(([field, { min, max, lowest, highest, places }]) =>
    [
      [min, lowest],
      [max, highest],
    ]
      .filter(([bound, nearest]) => bound !== nearest && Number.isFinite(bound))
      .map(([bound, nearest]) => `${labelOf(field)} = ${printed(bound, places)} (nearest ${printed(nearest, places)})`),
  );
  return [...new Set(missed)];
}
