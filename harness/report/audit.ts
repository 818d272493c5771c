import { counted, oneLine } from '../base/text.js';
import { headline, proviso } from '../explain/wording.js';
import type { Audit, AuditedSolution, Caught } from '../model/audit.js';
import { auditFails } from '../model/audit.js';
import type { Terminal } from './terminal.js';

// An audit, for the terminal.

const ISSUES: Record<NonNullable<AuditedSolution['issue']>, string> = {
  'let-through': 'THE TESTS LET IT THROUGH',
  'never-caught': 'nothing catches it',
  fails: 'IT FAILS',
  unjudged: 'NOT JUDGED ON EVERY TEST',
  'other-verdict': 'it fails in another way than expected',
};
const MOST_MUTANTS_SHOWN = 8;

function caughtLines(terminal: Terminal, caught: Caught): string[] {
  const { sides, path: folder } = caught;
  const [right, wrong] = sides ? [sides.passing, sides.failing].map((names) => names.join(', ') || 'none') : [];
  return [
    ...terminal.preview({ ...caught, judgedBy: caught.expected ? 'oracle' : 'none' }),
    ...(sides
      ? [
          oneLine(`  Of the accepted solutions, it is passed by ${right}, and failed by ${wrong}.`),
          ...(sides.failing.length > 1 ? ['  If the statement rules this input out, the validator is too lax.'] : []),
        ]
      : []),
    ...(folder ? [`  Saved in ${terminal.path(folder)}`] : []),
  ];
}

function solutionLines(
  terminal: Terminal,
  { name, issue, onTests, failedTest, counterexample }: AuditedSolution,
): string[] {
  if (issue !== 'let-through' && issue !== 'fails') return [];
  const how = failedTest
    ? `gets ${onTests} on ${failedTest.name}${failedTest.detail && ` (${failedTest.detail})`}`
    : 'passes every test';
  const found = counterexample ? `, and the search finds: ${headline(counterexample)}` : '';
  return ['', oneLine(`${name} ${how}${found}`), ...(counterexample ? caughtLines(terminal, counterexample) : [])];
}

function mutantLines({ total, killedByTests, killedBySearch, of, survivors }: Audit['mutants']): string[] {
  if (total === 0) return [];
  const missed = survivors.filter(({ counterexample }) => counterexample);
  return [
    '',
    oneLine(
      `${counted(total, 'mutant')} of ${of}: the tests catch ${killedByTests}, only the search catches ${killedBySearch}, and nothing catches ${total - killedByTests - killedBySearch}.`,
    ),
    ...missed
      .slice(0, MOST_MUTANTS_SHOWN)
      .map(({ line, after, counterexample }) =>
        oneLine(
          `  line ${line}: ${after.trim().slice(0, 100) || '(taken out)'}    ${counterexample?.verdict}${proviso(counterexample)}`,
        ),
      ),
    ...(missed.length > MOST_MUTANTS_SHOWN
      ? [`  … and ${missed.length - MOST_MUTANTS_SHOWN} more, which --json lists`]
      : []),
  ];
}

export async function auditLines(terminal: Terminal, audit: Audit): Promise<string[]> {
  const {
    problem,
    tests,
    timeLimit,
    solutions,
    illegalTests,
    wrongAnswerFiles,
    boundsMissed,
    skipped,
    warnings,
    written,
  } = audit;
  const rows = solutions.map(({ name, expect, onTests, onSearch, failedTest, cases, issue }) => [
    name,
    expect,
    failedTest ? `${onTests} on ${failedTest.name}` : onTests,
    onSearch === 'OK' ? `OK in ${counted(cases, 'case')}` : onSearch,
    issue ? ISSUES[issue] : '',
  ]);
  const remarks = [
    ...illegalTests.map(({ name, reason }) => `Illegal test ${name}: ${reason}`),
    ...wrongAnswerFiles.map(({ name, reason }) => `Wrong answer file for ${name}: ${reason}`),
    ...solutions.flatMap(({ name, unjudgedTests }) =>
      unjudgedTests.slice(0, 1).map((test) => `${name} could not be judged on ${test.name}: ${test.reason}`),
    ),
    ...(boundsMissed.length > 0 ? [`No test reaches ${boundsMissed.join('; ')}`] : []),
    ...skipped.map(({ name, reason }) => `Skipped ${name}: ${reason}`),
    ...written.map(({ path: file, catches, slowestFor }) => {
      const why = [
        catches.length > 0 && `catches ${catches.join(', ')}`,
        slowestFor.length > 0 && `is the slowest found for ${slowestFor.join(', ')}`,
      ];
      return `Wrote ${terminal.path(file)}, which ${why.filter(Boolean).join(', and ')}`;
    }),
    ...warnings.map(({ message }) => `Note: ${message}`),
  ];
  return [
    '',
    oneLine(`${problem}: ${counted(tests, 'test')}, with a time limit of ${+timeLimit.toFixed(3)} s`),
    ...(await terminal.table([['solution', 'expected', 'on the tests', 'under the search', ''], ...rows])),
    ...solutions.flatMap((each) => solutionLines(terminal, each)),
    ...mutantLines(audit.mutants),
    ...(remarks.length > 0 ? ['', ...remarks.map(oneLine)] : []),
    '',
    auditFails(audit)
      ? 'The audit found faults.'
      : `The audit found no fault in the tests${warnings.some(({ code }) => code === 'unsearched') ? ', but its search was thin' : ''}.`,
  ];
}
