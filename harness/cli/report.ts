import { existsSync } from 'node:fs';
import path from 'node:path';
import { suggest, UserError } from '../base/errors.js';
import { ignoredFolder, isFolder, writeAtomic } from '../base/files.js';
import { counted, oneLine } from '../base/text.js';
import { merge as mergeInto } from '../findings/merge.js';
import { Reports } from '../findings/store.js';
import { gradebook } from '../report/csv.js';
import type { ReportModel } from '../report/model.js';
import { gather, modelOfOne } from '../report/model.js';
import { page } from '../report/page/page.js';
import { writeTests } from './class-tests.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';

export interface ReportOptions {
  candidate?: string[];
  examples: boolean;
  out?: string;
  csv?: string;
  each?: string;
  tests?: string;
}

const usualPage = ({ reports }: Invocation, names?: readonly string[]): string =>
  path.join(
    ignoredFolder(reports.runFolder),
    names ? `report-${names.join('+').replaceAll('/', '-').slice(0, 60)}.html` : 'report.html',
  );

/** The page of the latest run. A run has already mentioned any damage. */
export function writePage(invocation: Invocation): string {
  const file = usualPage(invocation);
  writeAtomic(file, page(gather(invocation.reports, invocation.project, {}, () => {})));
  return file;
}

function writeEach(model: ReportModel, folder: string): string[] {
  const names = new Set([...model.candidates, ...model.skipped].map(({ candidate }) => candidate));
  return [...names].map((name) => {
    const file = path.join(folder, `${path.basename(name)}.html`);
    writeAtomic(file, page(modelOfOne(model, name)));
    return file;
  });
}

export async function report(invocation: Invocation, options: ReportOptions): Promise<CommandResult> {
  const { reports, project, terminal, progress } = invocation;
  if (!existsSync(reports.root))
    throw new UserError(`there are no reports in ${terminal.path(reports.root)} yet; run fuzz first`);
  const { candidate: names, out } = options;
  const isCsv = /\.csv$/i.test(out ?? '');
  if (isCsv && options.csv) throw new UserError('--out names a .csv file, and so does --csv. Give one of them.');
  const model = gather(reports, project, { names, withoutExamples: !options.examples }, progress.notice);
  if (names && model.candidates.length + model.references.length + model.skipped.length === 0) {
    const everyone = gather(reports, project, {}, () => {}).candidates.map(({ candidate }) => candidate);
    throw new UserError(`the reports say nothing of ${names[0]}. ${suggest(names[0], everyone)}`);
  }
  const [file = usualPage(invocation, names), csv, eachFolder, testsFolder] = [
    isCsv ? undefined : out,
    isCsv ? out : options.csv,
    options.each,
    options.tests,
  ].map((given) => (given === undefined ? undefined : invocation.resolve(given)));
  writeAtomic(file, page(model));
  if (csv) writeAtomic(csv, gradebook(model));
  const each = eachFolder ? writeEach(model, eachFolder) : undefined;
  const tests = testsFolder ? await writeTests(invocation, model, testsFolder) : undefined;
  const lines = [
    `The page: ${terminal.path(file)}`,
    csv && `The gradebook: ${terminal.path(csv)}`,
    eachFolder && `${counted(each?.length ?? 0, 'page')} in ${terminal.path(eachFolder)}`,
    tests?.length === 0 && 'No candidate fails on an input, so no tests were written.',
    ...(tests ?? []).map(({ input, answer, catches }) =>
      oneLine(
        `${terminal.path(input)} catches ${catches.join(', ')}${answer ? '' : '. It has no .out, since the oracle cannot answer it'}`,
      ),
    ),
  ];
  return {
    status: EXIT.ok,
    json: { page: file, csv, each, tests },
    lines: lines.filter((line) => typeof line === 'string'),
  };
}

export async function merge(invocation: Invocation, folders: string[]): Promise<CommandResult> {
  const { reports, terminal, progress } = invocation;
  const missing = folders.find((folder) => !isFolder(invocation.resolve(folder)));
  if (missing !== undefined) throw new UserError(`there is no folder ${missing}`);
  const merged = mergeInto(
    reports,
    folders.map((folder) => new Reports(invocation.resolve(folder))),
    progress.notice,
  );
  const file = writePage(invocation);
  const line = `${terminal.path(reports.root)} now holds ${counted(merged.findings, 'finding')} and the state of ${counted(merged.runs, 'run')}.`;
  return { status: EXIT.ok, json: { ...merged, page: file }, lines: [line, `The page: ${terminal.path(file)}`] };
}
