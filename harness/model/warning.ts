// Every warning's code, and what the warning does to a result.

import * as z from 'zod';
import type { Verdict } from './verdict.js';

/** A `gap` makes the evidence for an OK partial. A verdict is what a judge would give the file as it stands. */
type Effect = 'gap' | 'remark' | Extract<Verdict, 'RE' | 'CE'>;

/** The gaps stand in order of weight, and a headline names the first that applies. */
const EFFECTS = {
  'no-oracle': 'gap',
  untried: 'gap',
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
  'not-followed': 'remark',
  'oracle-unsound': 'remark',
  'oracle-failed': 'remark',
  'reference-failed': 'remark',
  'checker-failed': 'remark',
  'interactor-failed': 'remark',
  'generator-failed': 'remark',
  'validator-failed': 'remark',

  unsearched: 'remark',
  'no-mutants': 'remark',
  'test-skipped': 'remark',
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

export const GAP_CODES = WARNING_CODES.filter((code) => isGap({ code })) as GapCode[];

/** What a judge would answer to a file that needed the adaptation with this code, if it would reject the file. */
export function rejectionOf({ code }: { code: string }): Verdict | undefined {
  const effect: Effect | undefined = EFFECTS[code as WarningCode];
  return effect === 'gap' || effect === 'remark' ? undefined : effect;
}

export const isRejection = <T extends { code: string }>(each: T): each is T & { code: WarningCode } =>
  rejectionOf(each) !== undefined;
