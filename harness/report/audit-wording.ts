// What an audit says, in the words that the terminal and the page share.

import { present } from '../base/collections.js';
import { counted, runOn } from '../base/text.js';
import { headline, proviso } from '../explain/wording.js';
import type { Audit, AuditedSolution, Caught, Mutant, SubtaskResult } from '../model/audit.js';
import { auditFails } from '../model/audit.js';
import { auditsOf, type ContestAudit, refusalsOf } from '../model/contest.js';

const ISSUES: Record<NonNullable<AuditedSolution['issue']>, string> = {
  'let-through': 'THE TESTS LET IT THROUGH',
  'never-caught': 'NO TEST CATCHES IT',
  fails: 'IT FAILS',
  unjudged: 'NOT JUDGED ON EVERY TEST',
  'other-verdict': 'it fails in another way than expected',
};

/** One thing that is amiss with a problem. */
export interface Concern {
  readonly says: string;
  readonly caught?: Caught;
  /** Nothing says which of the two outputs in `caught` is right, so neither is the expected one. */
  readonly isSplit?: boolean;
  /** What follows the input. */
  readonly notes?: readonly string[];
}

const listed = (names: readonly string[] = []): string => names.join(', ') || 'none';

export const limitText = (seconds: number): string => `${+seconds.toFixed(3)} s`;

export const pointsText = (points: number): string => String(+points.toFixed(2));

/** A run that is too slow is stopped, so its own time says little. */
export function slowestText({ seconds, tests }: AuditedSolution, timeLimit: number): string {
  if (tests.length === 0) return '';
  return tests.some(({ verdict }) => verdict === 'TLE')
    ? `over ${limitText(timeLimit)}`
    : `${seconds.toFixed(2)} of ${limitText(timeLimit)}`;
}

export function issueText({ issue, onTests, brokenRule }: AuditedSolution): string {
  if (brokenRule && issue !== 'other-verdict') return 'IT BREAKS A RULE';
  if (issue === 'let-through' && onTests !== 'OK') return 'IT PASSES TOO MANY SUBTASKS';
  return issue ? ISSUES[issue] : '';
}

export const searchText = ({ onSearch, cases }: AuditedSolution): string =>
  onSearch !== 'OK' ? onSearch : cases > 0 ? `OK in ${counted(cases, 'case')}` : 'no cases';

export const subtaskText = ({ onTests, onSearch }: SubtaskResult): string =>
  onTests === 'OK' && onSearch && onSearch !== 'OK' ? `OK, search ${onSearch}` : onTests;

function found(says: string, caught: Caught | null): Concern {
  if (!caught) return { says };
  const { sides } = caught;
  return {
    says: `${says}, and the search finds: ${headline(caught)}`,
    caught,
    notes: sides && [
      `Of the accepted solutions, it is passed by ${listed(sides.passing)}, and failed by ${listed(sides.failing)}.`,
      'If the statement rules this input out, the validator is too lax.',
    ],
  };
}

function inSubtask(solution: string, { name, issue, onTests, counterexample }: SubtaskResult): Concern[] {
  if (!issue) return [];
  const says =
    issue === 'let-through'
      ? `passes subtask ${name}, which it should not`
      : `gets ${onTests} in subtask ${name}, which it should pass`;
  return [
    {
      says: `${solution} ${says}`,
      ...(counterexample && {
        caught: counterexample,
        notes: [`In that subtask, the search finds: ${headline(counterexample)}`],
      }),
    },
  ];
}

/** What is amiss with a solution beyond its single subtasks. */
function ofWhole(solution: AuditedSolution): Concern | undefined {
  const { name, expect, issue, onTests, failedTest, counterexample, cases, points, subtasks = [] } = solution;
  if (solution.brokenRule) return { says: `${name} ${solution.brokenRule}` };
  const isInSubtask = subtasks.some((each) => each.issue === issue);
  const score = points === undefined ? '' : `${pointsText(points)} points`;
  if (issue === 'never-caught')
    return {
      says: `${name} should fail, but passes every test`,
      notes: [`The search did not catch it in ${counted(cases, 'case')}. Either a test is missing, or it is right.`],
    };
  if (issue !== 'let-through' && issue !== 'fails') return undefined;
  if (!failedTest && counterexample) return found(`${name} passes every test`, counterexample);
  if (isInSubtask && expect !== 'OK') return undefined;
  if (!failedTest) return undefined;
  const detail = failedTest.detail && ` (${failedTest.detail})`;
  return found(
    `${name} gets ${onTests} on ${failedTest.name}${detail}${score && `, with ${score} in all`}`,
    counterexample,
  );
}

const ofSolution = (solution: AuditedSolution): Concern[] => [
  ...present([ofWhole(solution)]),
  ...(solution.subtasks ?? []).flatMap((each) => inSubtask(solution.name, each)),
];

const ofSplit = (caught: Caught): Concern => ({
  says: 'The accepted solutions split evenly on an input, which therefore judges no one',
  caught,
  isSplit: true,
  notes: [
    `Side 1 is ${listed(caught.sides?.passing)}. Side 2 is ${listed(caught.sides?.failing)}${caught.verdict === 'WA' ? '' : ` (${headline(caught)})`}.`,
    'One side is wrong, or the input should be illegal, or several answers are right.',
  ],
});

const ofSuspectInput = (caught: Caught): Concern => ({
  says:
    caught.legality === 'guessed'
      ? 'Accepted solutions fail on an input that may be illegal, since its format was guessed'
      : 'The validator is the suspect: it allows an input on which accepted solutions fail',
  caught,
  notes: [
    `It is failed by ${listed(caught.sides?.failing)} (${headline(caught)}), and passed by ${listed(caught.sides?.passing)}.`,
    'The input judges no one. If the statement rules it out, the validator should too.',
  ],
});

/** All but the mutants, which have a list of their own. */
export const concernsOf = (audit: Audit): Concern[] => [
  ...audit.solutions.flatMap(ofSolution),
  ...audit.splits.map(ofSplit),
  ...audit.suspectInputs.map(ofSuspectInput),
  ...[
    ...audit.illegalTests.map(({ name, reason }) => `Illegal test ${name}: ${reason}`),
    ...audit.wrongAnswerFiles.map(({ name, reason }) => `Wrong answer file for ${name}: ${reason}`),
    ...audit.validatorFaults.map(({ name, reason }) => `A validator misjudges ${name}: ${reason}`),
    ...audit.solutions.flatMap(({ name, unjudgedTests }) =>
      unjudgedTests.slice(0, 1).map((test) => `${name} could not be judged on ${test.name}: ${test.reason}`),
    ),
  ].map((says) => ({ says })),
];

export const mutantsText = ({ total, killedByTests, killedBySearch, of }: Audit['mutants']): string =>
  `${counted(total, 'mutant')} of ${of}: the tests catch ${killedByTests}, only the search catches ${killedBySearch}, and nothing catches ${total - killedByTests - killedBySearch}.`;

export const mutantText = ({ line, after, counterexample }: Mutant): string =>
  `line ${line}: ${after.trim().slice(0, 100) || '(taken out)'}    ${counterexample?.verdict}${proviso(counterexample)}`;

/** What is worth knowing and is no fault. `pathOf` shows a file's path. */
export const remarksOf = (
  { boundsMissed, skipped, written, warnings }: Audit,
  pathOf: (file: string) => string,
): string[] => [
  ...(boundsMissed.length > 0 ? [`No test reaches ${boundsMissed.join('; ')}`] : []),
  ...skipped.map(({ name, reason }) => `Skipped ${name}: ${runOn(reason)}`),
  ...written.map(({ path: file, catches, slowestFor, subtask }) => {
    const why = [
      catches.length > 0 && `catches ${catches.join(', ')}`,
      slowestFor.length > 0 && `is the slowest found for ${slowestFor.join(', ')}`,
    ];
    return `Wrote ${pathOf(file)}${subtask ? ` for subtask ${subtask}` : ''}, which ${why.filter(Boolean).join(', and ')}`;
  }),
  ...warnings.map(({ message }) => `Note: ${message}`),
];

/** Why finding no fault does not clear the tests. */
export function reservationsOf(audits: readonly Audit[]): string {
  const skipped = audits.flatMap((audit) => audit.skipped).length;
  const reservations = [
    audits.some(({ splits, suspectInputs }) => splits.length + suspectInputs.length > 0) &&
      'the accepted solutions do not all pass an input',
    skipped > 0 && `it skipped ${counted(skipped, 'solution')}`,
    audits.some(({ warnings }) => warnings.some(({ code }) => code === 'test-skipped')) && 'some tests were left out',
    audits.some(({ warnings }) => warnings.some(({ code }) => code === 'unsearched')) && 'its search was thin',
  ].filter(Boolean);
  return reservations.length > 0 ? `, but ${reservations.join(', and ')}` : '';
}

/** The last line, and the page's title. */
export function conclusionOf(contest: ContestAudit): string {
  const { entries, unreached, isNarrowed } = contest;
  const audits = auditsOf(contest);
  const [faulty, refused] = [audits.filter(auditFails).length, refusalsOf(contest).length];
  const all = entries.length + unreached.length;
  const clear = `The audit found no fault ${isNarrowed ? 'with the chosen solutions' : 'in the tests'}`;
  const findings =
    audits.length === 0
      ? 'No problem was audited.'
      : faulty > 0
        ? `The audit found faults${all > 1 ? ` in ${faulty} of ${counted(audits.length, 'audited problem')}` : ''}.`
        : `${clear}${all > 1 ? ` ${isNarrowed ? 'in' : 'of'} ${counted(audits.length, 'problem')}` : ''}${reservationsOf(audits)}.`;
  return [
    findings,
    refused > 0 && `${counted(refused, 'problem')} could not be audited.`,
    unreached.length > 0 && `It stopped with ${counted(unreached.length, 'problem')} left.`,
  ]
    .filter(Boolean)
    .join(' ');
}
