// The gradebook.

import { stringify } from 'csv-stringify/sync';
import { oneLine } from '../base/text.js';
import { VERDICT_NAMES, withOwnName } from '../explain/wording.js';
import { casesSearched, evidenceOf } from '../model/run.js';
import type { ReportModel } from './model.js';
import { groupIndexOf, warningsOf } from './model.js';
import { keyOf } from './roster.js';

const COLUMNS = ['problem', 'candidate', 'verdict', 'result', 'group', 'cases', 'evidence', 'replay', 'notes'];

/** Excel takes a file for UTF-8 only if it starts with the mark, and takes a cell that starts with = for a formula. */
export function gradebook({ candidates, skipped, groups, open }: ReportModel): string {
  const judged = candidates.map((record) => {
    const { problem, candidate, verdict, compileError } = record;
    const finding = open.find((each) => keyOf(each.finding.record) === keyOf(record))?.finding.record;
    const notes = [
      finding?.detail,
      compileError &&
        withOwnName(compileError, candidate)
          .split('\n')
          .find((line) => /error|undefined reference/i.test(line)),
      ...warningsOf(record).map(({ message }) => message),
    ];
    return {
      problem,
      candidate,
      verdict,
      result: VERDICT_NAMES[verdict],
      group: 1 + groupIndexOf(groups, record) || '',
      cases: casesSearched(record),
      evidence: verdict === 'OK' ? evidenceOf(record) : '',
      replay: finding && `banrye replay ${finding.id}`,
      notes: oneLine(notes.filter(Boolean).join('; ')),
    };
  });
  const unjudged = skipped.map(({ problem, candidate, reason }) => ({
    problem,
    candidate,
    verdict: 'skipped',
    result: 'not judged',
    notes: oneLine(reason),
  }));
  const rows = [...judged, ...unjudged].sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
  return stringify(rows, {
    columns: COLUMNS,
    header: true,
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
  });
}
