import type { Recipe } from './case.js';
import type { Turn } from './dialogue.js';

export const VERDICTS = ['OK', 'WA', 'RE', 'TLE', 'MLE', 'OLE', 'CE'] as const;
export type Verdict = (typeof VERDICTS)[number];
export type Judge = 'oracle' | 'reference';
/** `none` is for a case that no one could answer. A crash, or a limit that is passed, needs no answer. */
export type JudgedBy = Judge | 'none';

/** Machines differ, so a run is TLE only past this multiple of the limit. */
export const TIME_MARGIN = 2;

/** The `place` of a TLE in which the candidate and the interactor wait for each other. */
export const DEADLOCK = 'deadlock';

/** How many runs a program whose output changes is given to fail again. */
export const FLAKY_TRIES = 12;

/** One run of a program on one case. */
export interface Outcome {
  readonly verdict: Exclude<Verdict, 'CE'>;
  /** For people: "SIGSEGV at line 12". */
  readonly detail: string;
  /** What tells one crash from another. Empty for other verdicts. */
  readonly place: string;
  readonly line?: number;
  /** It crashed for want of a module, which says nothing about its logic. */
  readonly lacksModule?: boolean;
  /** For a wrong answer: the first token that the checker refuses, from 0, if it compares tokens. */
  readonly firstDifference?: number;
  /** Of an interactive problem. */
  readonly turns?: readonly Turn[];
  readonly actual: string;
  readonly stderr: string;
  readonly seconds: number;
}

/** An outcome other than OK, with the case. */
export interface Failure extends Outcome {
  readonly input: string;
  readonly expected: string;
  readonly judgedBy: JudgedBy;
  readonly tags: readonly string[];
  /** The number of the generated case that it was. */
  readonly index?: number;
  /** Of the case that failed first. */
  readonly recipe?: Recipe;
  /** The program's output changes from run to run. */
  readonly flaky?: boolean;
  /** Only the build with sanitizers shows it. */
  readonly sanitized?: boolean;
}

declare const confirmed: unique symbol;

/** The input is legal, the answer is sure, and fresh processes fail. Only judge/confirm.ts makes one. */
export type ConfirmedFailure = Failure & { readonly [confirmed]: true };

/** What comes of putting one text to a candidate with everything run afresh. */
export type Rerun =
  | { readonly kind: 'fails'; readonly failure: ConfirmedFailure }
  | { readonly kind: 'passes'; readonly seconds: number }
  | { readonly kind: 'unanswered' }
  | { readonly kind: 'illegal'; readonly reason: string };

/** What a judge would answer to a file that needed the adaptation with this code. */
export const REJECTIONS: Record<string, Verdict> = {
  'local-file': 'RE',
  package: 'RE',
  'visual-studio': 'CE',
  'odd-spaces': 'CE',
};

export const isRejection = ({ code }: { code: string }): boolean => code in REJECTIONS;
