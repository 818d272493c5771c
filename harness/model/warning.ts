// Every warning's code, and what the warning does to a result.

import * as z from 'zod';
import type { Verdict } from './verdict.js';

/**
 * A `gap` makes the evidence for an OK partial. A `problem` is a fault of the problem's own programs. A verdict is what a
 * judge would give the file as it stands.
 */
type Effect = 'gap' | 'remark' | 'problem' | Extract<Verdict, 'RE' | 'CE'>;

/** The gaps stand in order of weight, and a headline names the first that applies. */
const EFFECTS = {
  'no-oracle': 'gap',
  untried: 'gap',
  undecided: 'gap',
  unjudged: 'gap',
  repeats: 'gap',
  'inner-order': 'gap',
  guessed: 'gap',
  'rare-legal': 'gap',
  unanswered: 'gap',
  'few-cases': 'gap',
  'small-cases': 'gap',
  'same-answer': 'gap',
  'tests-untried': 'gap',
  'saved-untried': 'gap',

  'local-file': 'RE',
  package: 'RE',
  'visual-studio': 'CE',
  'odd-spaces': 'CE',

  slow: 'remark',
  sanitizer: 'remark',
  spacing: 'remark',
  'beyond-statement': 'remark',
  flaky: 'remark',
  'debug-output': 'remark',
  'letter-case': 'remark',
  digits: 'remark',
  stretched: 'remark',
  unchecked: 'remark',
  unfinished: 'remark',
  'stale-finding': 'remark',
  'expected-passes': 'remark',
  'not-caught': 'remark',
  'not-followed': 'problem',
  'oracle-unsound': 'problem',
  'oracle-failed': 'problem',
  'reference-failed': 'problem',
  'checker-failed': 'problem',
  'interactor-failed': 'problem',
  'generator-failed': 'problem',
  'validator-failed': 'problem',

  unsearched: 'remark',
  'no-mutants': 'remark',
  'test-skipped': 'remark',
  'passed-over': 'remark',
  'thin-margin': 'remark',
  'add-tests': 'remark',
} as const satisfies Record<string, Effect>;

export type WarningCode = keyof typeof EFFECTS;
export type GapCode = { [Code in WarningCode]: (typeof EFFECTS)[Code] extends 'gap' ? Code : never }[WarningCode];
const WARNING_CODES = Object.keys(EFFECTS) as WarningCode[];

export const warningSchema = z.looseObject({
  code: z.enum(WARNING_CODES),
  message: z.string(),
  line: z.number().optional(),
  /** A file with the input that the warning is about. */
  path: z.string().optional(),
  /** For a sanitizer's report: whether the input had no answer to compare, and the report alone. */
  unanswered: z.boolean().optional(),
  detail: z.string().optional(),
});
export type Warning = z.infer<typeof warningSchema>;

export const isGap = ({ code }: Pick<Warning, 'code'>): boolean => EFFECTS[code] === 'gap';

export const isOfProblem = ({ code }: Pick<Warning, 'code'>): boolean => EFFECTS[code] === 'problem';

/** The faults of each problem's own programs, each once, though every candidate's result has them. */
export function problemWarningsIn(all: readonly { problem: string; warnings: readonly Warning[] }[]): string[] {
  const lines = all.flatMap(({ problem, warnings }) =>
    warnings.filter(isOfProblem).map(({ code, message }) => [`${problem} ${code}`, `${problem}: ${message}`] as const),
  );
  return [...new Map(lines).values()];
}

/** That a judge may say TLE adds nothing to that verdict. */
export const addsTo = (verdict: Verdict, { code }: Pick<Warning, 'code'>): boolean =>
  code !== 'slow' || verdict !== 'TLE';

export const GAP_CODES = WARNING_CODES.filter((code) => isGap({ code })) as GapCode[];

/** What a judge would answer to a file that needed the adaptation with this code, if it would reject the file. */
export function rejectionOf({ code }: { code: string }): Verdict | undefined {
  const effect: Effect | undefined = EFFECTS[code as WarningCode];
  return effect === 'gap' || effect === 'remark' || effect === 'problem' ? undefined : effect;
}

export const isRejection = <T extends { code: string }>(each: T): each is T & { code: WarningCode } =>
  rejectionOf(each) !== undefined;
