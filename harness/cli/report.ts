import { existsSync } from 'node:fs';
import path from 'node:path';
import { suggest, UserError } from '../base/errors.js';
import { ignoredFolder, isFolder, writeAtomic } from '../base/files.js';
import { counted } from '../base/text.js';
import { merge as mergeInto } from '../findings/merge.js';
import { Reports } from '../findings/store.js';
import { answersTo } from '../problem/registry.js';
import { gather } from '../report/model.js';
import { page } from '../report/page/page.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';

export interface ReportOptions {
  candidate?: string[];
  out?: string;
}

/** Returns the page's path. Damage is only mentioned when `notice` is given, since a run has done so already. */
export function writePage(
  invocation: Invocation,
  { candidate: names, out }: ReportOptions = {},
  notice = (_: string): void => {},
): string {
  const { reports, project } = invocation;
  const model = gather(
    reports,
    project,
    names && ((candidate) => names.some((name) => answersTo(candidate, name))),
    notice,
  );
  if (names && model.candidates.length + model.skipped.length === 0) {
    const everyone = gather(
      reports,
      project,
      () => true,
      () => {},
    ).candidates.map(({ candidate }) => candidate);
    throw new UserError(`the reports say nothing of ${names[0]}. ${suggest(names[0], everyone)}`);
  }
  const name = names ? `report-${names.join('+').replaceAll('/', '-').slice(0, 60)}.html` : 'report.html';
  const file = out === undefined ? path.join(ignoredFolder(reports.runFolder), name) : invocation.resolve(out);
  writeAtomic(file, page(model));
  return file;
}

export async function report(invocation: Invocation, options: ReportOptions): Promise<CommandResult> {
  const { reports, terminal, progress } = invocation;
  if (!existsSync(reports.root))
    throw new UserError(`there are no reports in ${terminal.path(reports.root)} yet; run fuzz first`);
  const file = writePage(invocation, options, progress.notice);
  return { status: EXIT.ok, json: { page: file }, lines: [`The page: ${terminal.path(file)}`] };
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
