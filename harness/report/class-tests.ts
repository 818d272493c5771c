import { rmSync } from 'node:fs';
import path from 'node:path';
import { groupBy, shareOut } from '../base/collections.js';
import { smallCover } from '../base/cover.js';
import { UserError } from '../base/errors.js';
import { namesIn, writeAtomic } from '../base/files.js';
import { CompileError } from '../build/language.js';
import type { TaskWorker } from '../engine/pool.js';
import { accusedBy } from '../engine/replay.js';
import type { Session } from '../engine/session.js';
import { plainSpecOf } from '../engine/worker/tasks.js';
import { RunnerFailure } from '../exec/program.js';
import { compareInputs } from '../model/case.js';
import type { Finding } from '../model/finding.js';
import { originOfFinding } from '../model/finding.js';
import { REFERENCE } from '../model/run.js';
import type { ReportModel } from '../report/model.js';
import { keyOf } from '../report/model.js';
import type { Invocation } from './invocation.js';
// `report --tests`: few tests that catch every wrong candidate.

export interface WrittenTest {
  readonly problem: string;
  readonly input: string;
  /** Null where no one could answer the input. */
  readonly answer: string | null;
  readonly catches: readonly string[];
}

/** Grouping ran on warm runners, so a fresh process must agree before someone else's input counts against a candidate. */
async function failsFresh(
  { project }: Invocation,
  session: Session,
  worker: TaskWorker,
  own: Finding,
  other: Finding,
): Promise<boolean> {
  try {
    const source = accusedBy(own, project);
    if (source?.hash !== own.record.candidateHash) return false;
    const open = await session.open(originOfFinding(own.record));
    const { plain } = await open.build(source, own.record.timeFactor, [], true);
    const candidate = plainSpecOf(plain.program);
    const { result } = await worker.run('rerun', await open.plan, {
      candidate,
      input: other.input,
      tries: 1,
      needsAnswer: other.record.verdict === 'WA',
    });
    return result.kind === 'fails' && !result.failure.flaky;
  } catch (error) {
    if (error instanceof UserError || error instanceof CompileError || error instanceof RunnerFailure) return false;
    throw error;
  }
}

async function chooseTests(
  invocation: Invocation,
  session: Session,
  findings: readonly Finding[],
  model: ReportModel,
): Promise<Map<Finding, string[]>> {
  const isUnanswered = ({ record }: Finding): number => Number(record.judgedBy === 'none');
  const inputs = findings.toSorted((a, b) => isUnanswered(a) - isUnanswered(b) || compareInputs(a.input, b.input));
  const wrong = [...groupBy(inputs, ({ record }) => record.candidate).values()];
  const isOwn = (own: readonly Finding[], test: Finding): boolean => own.some(({ input }) => input === test.input);
  const failsOn = new Map(model.candidates.map((record) => [keyOf(record), record.failsOn]));
  const seemsToCatch = new Map(
    inputs.map((test) => [
      test,
      wrong.filter((own) => isOwn(own, test) || failsOn.get(keyOf(own[0].record))?.includes(test.record.id)),
    ]),
  );
  const chosen = smallCover(inputs, (test) => seemsToCatch.get(test) ?? []);
  const testOf = async (own: Finding[], worker: TaskWorker): Promise<Finding> => {
    const likely = chosen.filter((test) => seemsToCatch.get(test)?.includes(own));
    const test = likely.find((each) => isOwn(own, each)) ?? likely[0];
    return isOwn(own, test) || (await failsFresh(invocation, session, worker, own[0], test))
      ? test
      : (inputs.find(({ input }) => input === own[0].input) as Finding);
  };
  const tests = await shareOut(session.workers, wrong, testOf);
  const used = inputs.filter((test) => tests.includes(test));
  return new Map(
    used.map((test) => [
      test,
      wrong
        .filter((_, at) => tests[at] === test)
        .map(([{ record }]) => record.candidate)
        .sort(),
    ]),
  );
}

/** With several problems, each gets a folder. */
export function writeTests(invocation: Invocation, model: ReportModel, folder: string): Promise<WrittenTest[]> {
  const findings = model.open
    .map(({ finding }) => finding)
    .filter(({ record }) => record.language !== REFERENCE.language);
  const problems = groupBy(findings, ({ record }) => record.problem);
  return invocation.withSession(async (session) => {
    const written: WrittenTest[] = [];
    for (const [problem, own] of problems) {
      for (const [at, [test, catches]] of [...(await chooseTests(invocation, session, own, model))].entries()) {
        const stem = path.join(folder, problems.size > 1 ? problem : '', String(at + 1));
        const answer = test.record.judgedBy === 'none' ? null : `${stem}.out`;
        writeAtomic(`${stem}.in`, test.input);
        if (answer) writeAtomic(answer, test.expected);
        else rmSync(`${stem}.out`, { force: true });
        written.push({ problem, input: `${stem}.in`, answer, catches });
      }
    }
    for (const place of new Set(written.map(({ input }) => path.dirname(input)))) {
      const older = namesIn(place).filter(
        (name) => /^\d+\.in$/.test(name) && !written.some(({ input }) => input === path.join(place, name)),
      );
      if (older.length > 0)
        invocation.progress.notice(
          `${invocation.terminal.path(place)} also holds ${older.join(', ')} from before, which are no part of this set`,
        );
    }
    return written;
  });
}
