import { existsSync } from 'node:fs';
import { UserError } from '../base/errors.js';
import { isFolder } from '../base/files.js';
import { counted, oneLine } from '../base/text.js';
import { merge as mergeInto } from '../findings/merge.js';
import { fixScores } from '../findings/scores.js';
import { Reports } from '../findings/store.js';
import { findingsForTests, writeTests } from '../report/class-tests.js';
import { gatherChosen, studentPagesIn, usualPage, writeReport, writeUsualPage } from '../report/documents.js';
import { writeTestSets } from '../report/scores.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';

export interface ReportOptions {
  candidate?: string[];
  examples: boolean;
  out?: string;
  csv?: string;
  each?: string;
  tests?: string;
  scoreTests?: string;
}

export async function report(invocation: Invocation, options: ReportOptions): Promise<CommandResult> {
  const { reports, project, terminal, progress } = invocation;
  if (!existsSync(reports.root))
    throw new UserError(`there are no reports in ${terminal.path(reports.root)} yet; run fuzz first`);
  const { candidate: names, out } = options;
  const isCsv = /\.csv$/i.test(out ?? '');
  if (isCsv && options.csv) throw new UserError('--out names a .csv file, and so does --csv. Give one of them.');
  const choice = { names, withoutExamples: !options.examples };
  const model = gatherChosen(reports, project, choice, progress.notice);
  const [file = usualPage(reports, names), csv, eachFolder, testsFolder, scoreFolder] = [
    isCsv ? undefined : out,
    isCsv ? out : options.csv,
    options.each,
    options.tests,
    options.scoreTests,
  ].map((given) => (given === undefined ? undefined : invocation.resolve(given)));
  if (scoreFolder && model.testSets.size === 0) throw new UserError('--score-tests: no class has been scored yet');
  if (scoreFolder && scoreFolder === testsFolder) throw new UserError('--tests and --score-tests need a folder each');
  if (testsFolder) await invocation.requireSandboxFor(findingsForTests(model));
  const students = eachFolder ? studentPagesIn(eachFolder, model, { reports, project, choice }) : undefined;
  writeReport(reports, model, { page: file, csv, each: students });
  if (csv || students) for (const problem of model.testSets.keys()) fixScores(reports, problem);
  const scoreTests = scoreFolder ? writeTestSets(model.testSets, scoreFolder) : undefined;
  const each = students?.pages.map((page) => page.file);
  for (const page of students?.edited ?? [])
    progress.notice(`${terminal.path(page)} is of no one in the class now, but it was edited, so it is kept`);
  const onOthers = (folder: string, others: readonly string[]): void =>
    progress.notice(
      `${terminal.path(folder)} also holds ${others.join(', ')} from before, which are no part of this set`,
    );
  const tests = testsFolder
    ? await invocation.withSession((session) => writeTests(project, session, model, testsFolder, onOthers))
    : undefined;
  const lines = [
    `The page: ${terminal.path(file)}`,
    csv && `The gradebook: ${terminal.path(csv)}`,
    eachFolder && `${counted(each?.length ?? 0, 'page')} in ${terminal.path(eachFolder)}`,
    ...(students?.removed ?? []).map((page) =>
      oneLine(`Removed ${terminal.path(page)}, which is of no one in the class now`),
    ),
    scoreFolder && `The ${counted(scoreTests?.length ?? 0, 'test')} of the scores: ${terminal.path(scoreFolder)}`,
    tests?.length === 0 && 'No candidate fails on an input, so no tests were written.',
    ...(tests ?? []).map(({ input, answer, catches }) =>
      oneLine(
        `${terminal.path(input)} catches ${catches.join(', ')}${answer ? '' : '. It has no .out, since the oracle cannot answer it'}`,
      ),
    ),
  ];
  return {
    status: EXIT.ok,
    json: { page: file, csv, each, tests, scoreTests },
    lines: lines.filter((line) => typeof line === 'string'),
  };
}

export async function merge(invocation: Invocation, words: string[]): Promise<CommandResult> {
  const folders = invocation.expanded(words);
  const { reports, terminal, progress } = invocation;
  const missing = folders.find((folder) => !isFolder(invocation.resolve(folder)));
  if (missing !== undefined) throw new UserError(`there is no folder ${missing}`);
  const merged = mergeInto(
    reports,
    folders.map((folder) => new Reports(invocation.resolve(folder))),
    progress.notice,
  );
  const file = writeUsualPage(reports, invocation.project);
  const line = `${terminal.path(reports.root)} now holds ${counted(merged.findings, 'finding')} and the state of ${counted(merged.runs, 'run')}.`;
  return { status: EXIT.ok, json: { ...merged, page: file }, lines: [line, `The page: ${terminal.path(file)}`] };
}
