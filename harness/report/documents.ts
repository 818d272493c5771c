// The page, the gradebook and the page for each person, as files.

import path from 'node:path';
import { suggest, UserError } from '../base/errors.js';
import { ignoredFolder, isWithin, writeAtomic } from '../base/files.js';
import { type Document, leftoversIn, writeDocuments } from '../base/own-files.js';
import { digest } from '../bundle.js';
import { system } from '../exec/system/index.js';
import type { Reports } from '../findings/store.js';
import type { ContestAudit } from '../model/contest.js';
import type { Project } from '../problem/registry.js';
import { gradebook } from './csv.js';
import { type Choice, gather, type ReportModel } from './model.js';
import { auditPage } from './page/audit.js';
import { PAGE_MARK } from './page/frame.js';
import { page } from './page/page.js';
import { studentMark, studentPage } from './page/student.js';
import { keyOf } from './roster.js';
import { type Student, studentsOf } from './students.js';

export const usualPage = (reports: Reports, names?: readonly string[]): string =>
  path.join(
    ignoredFolder(reports.runFolder),
    names
      ? system.files.allowedName(`report-${names.join('+').replaceAll('/', '-').slice(0, 60)}.html`)
      : 'report.html',
  );

/** The page that follows a run, which has already mentioned any damage. */
export function writeUsualPage(reports: Reports, project: Project): string {
  const file = usualPage(reports);
  writeAtomic(file, page(gather(reports, project, {}, () => {})));
  return file;
}

/** `key` tells this audit from those of other folders of the same name. */
export function writeAuditPage(reports: Reports, contest: ContestAudit, key: string): string {
  const name = `audit-${contest.name.slice(0, 40)}-${digest(key).slice(0, 6)}.html`;
  const file = path.join(ignoredFolder(reports.runFolder), name);
  writeAtomic(file, auditPage(contest));
  return file;
}

/** Throws `UserError` if the chosen names fit no one. */
export function gatherChosen(
  reports: Reports,
  project: Project,
  choice: Choice,
  notice: (message: string) => void,
): ReportModel {
  const model = gather(reports, project, choice, notice);
  if (!choice.names || model.candidates.length + model.references.length + model.skipped.length > 0) return model;
  const everyone = gather(reports, project, {}, () => {}).candidates.map(({ candidate }) => candidate);
  throw new UserError(`the reports say nothing of ${choice.names[0]}. ${suggest(choice.names[0], everyone)}`);
}

/** The students' pages in one folder. */
export interface StudentPages {
  readonly pages: readonly Document[];
  /** The pages of students who have left. Those that the teacher edited are kept. */
  readonly removed: readonly string[];
  readonly edited: readonly string[];
}

/** A chosen candidate's page also has the rest of that student's work. */
function chosenStudents(chosen: ReportModel, everyone: ReportModel): Student[] {
  const keys = new Set([...chosen.candidates, ...chosen.skipped].map(keyOf));
  const inClass = studentsOf(everyone).filter(({ works }) => works.some((work) => keys.has(keyOf(work))));
  const files = new Set(inClass.flatMap((student) => student.files));
  const known = new Set(inClass.flatMap(({ works }) => works).map(keyOf));
  // A file that was only given to `check` is no part of the class.
  const others = studentsOf(chosen).filter(
    (student) =>
      !student.works.some((work) => known.has(keyOf(work))) && !student.files.some((file) => files.has(file)),
  );
  return [...inClass, ...others];
}

/** Only a report of the whole class can tell who has left. */
export function studentPagesIn(
  folder: string,
  model: ReportModel,
  { reports, project, choice }: { reports: Reports; project: Project; choice: Choice },
): StudentPages {
  const owner = digest(project.root).slice(0, 10);
  const students = choice.names
    ? chosenStudents(
        model,
        gather(reports, project, { ...choice, names: undefined }, () => {}),
      )
    : studentsOf(model);
  const pages = students.flatMap((student) => {
    const content = studentPage(student, owner);
    return student.files.map((name) => ({ file: path.join(folder, name), content, mark: PAGE_MARK }));
  });
  const { unchanged, edited } = choice.names
    ? { unchanged: [], edited: [] }
    : leftoversIn(folder, studentMark(owner), pages);
  return { pages, removed: unchanged, edited };
}

/** Writes all of the documents, or none if one would replace a file of the user's. */
export function writeReport(
  reports: Reports,
  model: ReportModel,
  places: { readonly page: string; readonly csv?: string; readonly each?: StudentPages },
): void {
  const { csv, each } = places;
  // The folder of run state is banrye's own.
  const isInRunFolder = isWithin(reports.runFolder, places.page);
  writeDocuments([
    ...(isInRunFolder ? [] : [{ file: places.page, content: page(model), mark: PAGE_MARK }]),
    ...(csv ? [{ file: csv, content: gradebook(model) }] : []),
    ...(each?.pages ?? []),
    ...(each?.removed ?? []).filter((file) => file !== places.page && file !== csv).map((file) => ({ file })),
  ]);
  if (isInRunFolder) writeAtomic(places.page, page(model));
}
