// What is known of a class beyond verdicts: who handed a program in, which mistakes are shared, and the scores.

import * as z from 'zod';
import type { Verdict } from './verdict.js';

/** Whose a submission is, as the course's site gives it. */
export interface Person {
  readonly student: string;
  readonly id?: string;
  readonly isLate?: boolean;
}

/** Words that a student reads too, so they come in each language of a student's page. */
export const phraseSchema = z.object({ en: z.string(), ko: z.string() });
export type Phrase = z.infer<typeof phraseSchema>;

/** A small case that shows a group's mistake, with what a fresh process of one member printed. */
export const exampleSchema = z.object({
  candidate: z.string(),
  input: z.string(),
  expected: z.string().optional(),
  actual: z.string(),
  /** The members that are not known to fail this input. */
  notShownBy: z.array(z.string()).optional(),
});
export type Example = z.infer<typeof exampleSchema>;

/** The candidates that share one mistake. A candidate with two mistakes is in two groups. */
export const groupSchema = z.object({
  problem: z.string(),
  candidates: z.array(z.string()),
  /** A saved finding of one member. */
  finding: z.string().optional(),
  /** What happens, such as "prints a space at the end of each line". */
  says: phraseSchema.optional(),
  example: exampleSchema.optional(),
  /** A group of another run that has the same line and one of these is of the same mistake. */
  keys: z.array(z.string()).optional(),
});
export type Group = z.infer<typeof groupSchema>;

export const largestFirst = (a: Group, b: Group): number =>
  b.candidates.length - a.candidates.length ||
  a.problem.localeCompare(b.problem) ||
  a.candidates[0].localeCompare(b.candidates[0]);

/** One of the tests that give a score. */
export const scoredTestSchema = z.object({
  name: z.string(),
  by: z.enum(['teacher', 'banrye']),
  input: z.string(),
  /** Undefined where no one can answer the input, and a program only has to end well. */
  expected: z.string().optional(),
});
export type ScoredTest = z.infer<typeof scoredTestSchema>;

/** The tests that everyone in a class is scored on. */
export interface TestSet {
  readonly tests: readonly ScoredTest[];
}

/** The verdict of a fresh process on each test of its problem's set. */
export interface Score {
  readonly verdicts: readonly Verdict[];
}

export const passedIn = ({ verdicts }: Score): number => verdicts.filter((verdict) => verdict === 'OK').length;
