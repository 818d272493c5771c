// The gradebook.

import { stringify } from 'csv-stringify/sync';
import { groupBy } from '../base/collections.js';
import { oneLine, runOn } from '../base/text.js';
import { headline, proviso, VERDICT_NAMES, withOwnName } from '../explain/wording.js';
import { type Person, passedIn } from '../model/class.js';
import { evidenceOf, generatedCasesOf } from '../model/run.js';
import type { ReportModel } from './model.js';
import { warningsOf } from './model.js';
import { findingsOf, provisoOfVerdict } from './questions.js';
import { keyOf } from './roster.js';

const COLUMNS = [
  'problem',
  'candidate',
  'verdict',
  'result',
  'group',
  'cases',
  'evidence',
  'replay',
  'notes',
  'student',
  'id',
  'passed',
  'tests',
  'mistakes',
];

const personCells = (person: Person | undefined, notes: string): { student: string; id: string; notes: string } => ({
  student: oneLine(person?.student ?? ''),
  id: person?.id ?? '',
  notes: [person?.isLate && 'handed in late', notes].filter(Boolean).join('; '),
});

/** Excel takes a file for UTF-8 only if it starts with the mark, and takes a cell that starts with = for a formula. */
export function gradebook(model: ReportModel): string {
  const { candidates, skipped, groups, people, testSets } = model;
  const mistakesOf = groupBy(
    groups.flatMap(({ problem, candidates, says }, at) =>
      candidates.map((candidate) => ({ problem, candidate, says, number: at + 1 })),
    ),
    keyOf,
  );
  const judged = candidates.map((record) => {
    const { problem, candidate, verdict, compileError } = record;
    const finding = findingsOf(model, record).at(0);
    const mistakes = mistakesOf.get(keyOf(record)) ?? [];
    const notes = [
      finding && (proviso(finding) ? headline(finding) : finding.detail),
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
      result: oneLine(VERDICT_NAMES[verdict] + provisoOfVerdict(model, record)),
      group: mistakes[0]?.number,
      mistakes: oneLine(mistakes.flatMap(({ number, says }) => (says ? [`${number}: ${says.en}`] : [])).join('; ')),
      passed: record.score && passedIn(record.score),
      cases: generatedCasesOf(record),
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
    notes: runOn(reason),
  }));
  const rows = [...judged, ...unjudged]
    .map((row) => ({
      ...row,
      ...personCells(people.get(keyOf(row)), row.notes),
      tests: testSets.get(row.problem)?.tests.length,
    }))
    .sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
  return stringify(rows, {
    columns: COLUMNS,
    header: true,
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
  });
}
