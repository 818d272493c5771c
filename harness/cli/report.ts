import { existsSync } from 'node:fs';
import path from 'node:path';
import { suggest, UserError } from '../errors.js';
import { gather } from '../page/morning.js';
import { page } from '../page/page.js';
import { answersTo } from '../project/registry.js';
import { counted } from '../show/text.js';
import { ignoredFolder, isFolder, writeAtomic } from '../store/files.js';
import { merge as mergeInto } from '../store/merge.js';
import { Reports } from '../store/reports.js';
import { EXIT, type Invocation, type Outcome } from './invocation.js';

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
  const morning = gather(
    reports,
    project,
    names && ((candidate) => names.some((name) => answersTo(candidate, name))),
    notice,
  );
  if (names && morning.entrants.length + morning.skipped.length === 0) {
    const everyone = gather(
      reports,
      project,
      () => true,
      () => {},
    ).entrants.map(({ candidate }) => candidate);
    throw new UserError(`the reports say nothing of ${names[0]}. ${suggest(names[0], everyone)}`);
  }
  const name = names ? `report-${names.join('+').replaceAll('/', '-').slice(0, 60)}.html` : 'report.html';
  const file = out === undefined ? path.join(ignoredFolder(reports.runFolder), name) : invocation.resolve(out);
  writeAtomic(file, page(morning));
  return file;
}

export async function report(invocation: Invocation, options: ReportOptions): Promise<Outcome> {
  const { reports, terminal, progress } = invocation;
  if (!existsSync(reports.root))
    throw new UserError(`there are no reports in ${terminal.path(reports.root)} yet; run fuzz first`);
  const file = writePage(invocation, options, progress.notice);
  return { status: EXIT.ok, json: { page: file }, lines: [`The page: ${terminal.path(file)}`] };
}

export async function merge(invocation: Invocation, folders: string[]): Promise<Outcome> {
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
