// The page, the gradebook and the page for each person, as files.

import path from 'node:path';
import { suggest, UserError } from '../base/errors.js';
import { ignoredFolder, isWithin, writeAtomic } from '../base/files.js';
import { type Document, writeDocuments } from '../base/own-files.js';
import type { Reports } from '../findings/store.js';
import type { Project } from '../problem/registry.js';
import { gradebook } from './csv.js';
import { type Choice, gather, modelOfOne, type ReportModel } from './model.js';
import { PAGE_MARK, page } from './page/page.js';

export const usualPage = (reports: Reports, names?: readonly string[]): string =>
  path.join(
    ignoredFolder(reports.runFolder),
    names ? `report-${names.join('+').replaceAll('/', '-').slice(0, 60)}.html` : 'report.html',
  );

/** The page that follows a run, which has already mentioned any damage. */
export function writeUsualPage(reports: Reports, project: Project): string {
  const file = usualPage(reports);
  writeAtomic(file, page(gather(reports, project, {}, () => {})));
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

const pageAt = (file: string, model: ReportModel): Document => ({ file, content: page(model), mark: PAGE_MARK });

/** Writes all of the documents, or none if one would replace a file of the user's. Returns the pages in `each`. */
export function writeReport(
  reports: Reports,
  model: ReportModel,
  places: { readonly page: string; readonly csv?: string; readonly each?: string },
): string[] | undefined {
  const { csv, each: folder } = places;
  const names = new Set([...model.candidates, ...model.skipped].map(({ candidate }) => candidate));
  const each = folder
    ? [...names].map((name) => pageAt(path.join(folder, `${path.basename(name)}.html`), modelOfOne(model, name)))
    : undefined;
  // The folder of run state is banrye's own.
  const isInRunFolder = isWithin(reports.runFolder, places.page);
  writeDocuments([
    ...(isInRunFolder ? [] : [pageAt(places.page, model)]),
    ...(csv ? [{ file: csv, content: gradebook(model) }] : []),
    ...(each ?? []),
  ]);
  if (isInRunFolder) writeAtomic(places.page, page(model));
  return each?.map(({ file }) => file);
}
