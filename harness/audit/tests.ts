import path from 'node:path';
import { present, shareOut } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { writeAtomic } from '../base/files.js';
import { duration } from '../base/text.js';
import { boundsMissedIn } from '../engine/evidence.js';
import type { TaskWorker } from '../engine/pool.js';
import { joinRanges } from '../engine/tally.js';
import { RUN_TEST } from '../engine/worker/tasks.js';
import type { Audit } from '../model/audit.js';
import { type NoVerdict, UNJUDGED } from '../model/counts.js';
import { faultWarning } from '../model/fault.js';
import type { Sample } from '../model/problem.js';
import type { Outcome } from '../model/verdict.js';
import type { Warning } from '../model/warning.js';
import type { PlannedTest } from '../problem/plan.js';
import type { AuditSetting, BuiltSolution } from './setting.js';
import { STUDY_TEST, type StudiedTest } from './tasks.js';
// A problem's own tests: whether they are sound, and what they make of a program.

export interface TestRun extends Pick<Outcome, 'detail' | 'seconds'> {
  readonly test: StudiedTest;
  /** Undefined where the test could not be judged. `detail` then says why. */
  readonly verdict?: Outcome['verdict'];
}

const causeOf = (why: NoVerdict): string =>
  why === 'discarded' || why === 'illegal' ? 'it was not run' : `${UNJUDGED[why].cause} it`;

let written = 0;
const stemIn = ({ session }: AuditSetting): string => path.join(session.scratch, 'audit', String(written++));

export function testOfTexts(setting: AuditSetting, { name, input, output }: Sample): PlannedTest {
  const stem = stemIn(setting);
  writeAtomic(`${stem}.in`, input);
  if (output !== undefined) writeAtomic(`${stem}.ans`, output);
  return { name, input: { file: `${stem}.in` }, answerFile: output === undefined ? undefined : `${stem}.ans` };
}

/** `warnings` is told of each test that could not be read or generated. */
export async function studyTests(
  setting: AuditSetting,
  tests: readonly PlannedTest[],
  warnings: Warning[],
): Promise<StudiedTest[]> {
  const { session, plan, interrupt } = setting;
  const study = async (test: PlannedTest, worker: TaskWorker): Promise<StudiedTest | undefined> => {
    try {
      const { result, faults } = await worker.run(STUDY_TEST, plan, { test, stem: stemIn(setting) });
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
    const { name, input, answerFile } = test;
    const { result, faults } = await worker.run(RUN_TEST, plan, { program, test: { name, input, answerFile } });
    if (typeof result === 'string') {
      const detail = faults.map(({ who, reason }) => `the ${who} ${reason}`).join('; ') || causeOf(result);
      runs.push({ test, detail, seconds: 0 });
      continue;
    }
    const isLate = withoutMargin && result.verdict === 'OK' && result.seconds > program.allowance.seconds;
    runs.push({ ...result, test, ...(isLate && { verdict: 'TLE', detail: `took ${duration(result.seconds)}` }) });
    if (isLate || (result.verdict !== 'OK' && !(pastWrongAnswers && result.verdict === 'WA'))) break;
  }
  return runs;
}

export const firstFailure = (runs: readonly TestRun[]): TestRun | undefined =>
  runs.find(({ verdict }) => verdict !== undefined && verdict !== 'OK');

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

export const boundsMissedBy = (tests: readonly StudiedTest[]): string[] =>
  boundsMissedIn(joinRanges(tests.flatMap(({ ranges }) => [...ranges])));
