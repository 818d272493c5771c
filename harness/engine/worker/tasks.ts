// What the run asks of a worker, and what comes back. All of it is plain data.

import type { Program, RunnerFailure } from '../../exec/program.js';
import type { Behaviour, Mark } from '../../findings/alike.js';
import type { Shrunk } from '../../findings/draft.js';
import type { FailureKind } from '../../findings/kind.js';
import type { Lane } from '../../format/schedule.js';
import type { KnownCase } from '../../judge/known-case.js';
import type { FieldRanges } from '../../model/coverage.js';
import type { Fault } from '../../model/fault.js';
import type { ConfirmedFailure, Outcome, Rerun } from '../../model/verdict.js';
import type { UserModule } from '../../problem/definitions.js';
import type { PlannedTest, ProblemPlan } from '../../problem/plan.js';
import type { EditResult } from './edit-trials.js';
import type { StudiedTest } from './package-tests.js';
import type { CommonAnswer } from './rare-answers.js';

/** A candidate, as much as a worker needs to know of it. */
export interface CandidateSpec {
  /** The reference is loaded with the problem, and has none. */
  readonly programs?: { readonly plain: Program; readonly sanitized?: Program };
  /** How many of its warm runners it has been taken off. */
  readonly level: number;
  /** Whether a sanitizer's report is a failure. */
  readonly strict: boolean;
  readonly knownKinds: readonly FailureKind[];
  /** Whether it has a large case still to meet, and has met none. */
  readonly awaitsLarge?: boolean;
  /** Its slowest run so far. Only the input of a slower one is sent back. */
  readonly slowestSeconds?: number;
  /** Whether the sanitizers have reported on a case with an answer, so that only one without would be news. */
  readonly hasSanitizerWarning?: boolean;
}

/** A program that is run on its own, outside any search. */
export const plainSpecOf = (plain: Program): CandidateSpec => ({
  programs: { plain },
  level: 0,
  strict: false,
  knownKinds: [],
});

export type CaseSource =
  | {
      readonly kind: 'drawn';
      readonly seed: string;
      readonly lane: Lane;
      readonly places: readonly number[];
      readonly beyond?: boolean;
    }
  /** These two steer by what they have seen, so a seed does not repeat them. */
  | { readonly kind: 'varied' | 'climb'; readonly seed: string; readonly count: number }
  | { readonly kind: 'tests'; readonly places: readonly number[] }
  | { readonly kind: 'saved'; readonly texts: readonly string[] };

/** What one candidate did with a batch of cases. */
export interface BatchResult {
  /** How many of the cases, from the first, it is done with. */
  done: number;
  /** How many of those it ran, and how many of these had no answer to compare. */
  judged: number;
  unanswered: number;
  /** The values of the fields in the cases that it passed with an answer, and without. */
  ranges: { compared: FieldRanges; onlyRan: FieldRanges };
  /** The longest of those inputs. */
  lengths: { compared: number; onlyRan: number };
  tags: string[];
  /** For counting the distinct inputs. */
  sketch: number[];
  slowest?: { input: string; seconds: number; shape?: string; growth?: string };
  /** A failure on a generated case that the statement rules out. */
  beyondStatement?: { failure: ConfirmedFailure; why: string };
  seconds: number;
  /** The part of `seconds` spent on sanitizers and fresh repeats. */
  checkSeconds: number;
  level: number;
  failure?: ConfirmedFailure;
  sanitizerReport?: ConfirmedFailure;
  /** Fresh runs that passed: the input's bytes and the CPU seconds. */
  timings: [number, number][];
  /** A case that was slow when warm, and is put off until a large case has run. */
  deferred?: string;
  /** An input whose output passed, though its spacing is not the answer's. */
  misspaced?: string;
  /** Why the candidate's own runner broke. */
  runnerFailure?: Pick<RunnerFailure, 'message' | 'isLasting'>;
}

/** The tasks that are about one built problem. */
export interface Tasks {
  /** Only loads the problem, which is worth doing while compilers run. */
  load: { given: null; result: null };
  samples: {
    given: { candidate: CandidateSpec };
    result: {
      result: BatchResult;
      declaredTags: string[];
      canScale: boolean;
      hasHints: boolean;
      hasStatedBounds: boolean;
    };
  };
  /** `thorough` gives every case to the sanitizers. `sharedSeconds` went to making and answering the cases. */
  batch: {
    given: { source: CaseSource; candidates: CandidateSpec[]; fresh: boolean; withChecks: boolean; thorough: boolean };
    result: { results: BatchResult[]; sharedSeconds: number; commonAnswer?: CommonAnswer };
  };
  rerun: { given: { candidate: CandidateSpec; input: string; tries: number; needsAnswer?: boolean }; result: Rerun };
  /** `others` are failures of other kinds that turned up. */
  shrink: {
    given: {
      candidate: CandidateSpec;
      failure: ConfirmedFailure;
      seed: string;
      seconds: number;
      /** Whether to report smaller failures on the way. */
      isWatched?: boolean;
      faster?: { title: string; program: Program };
    };
    result: Shrunk & { others: ConfirmedFailure[]; level: number };
  };
  /** The longest that a program takes on a package's tests or, with `drawn`, on so many large cases too. */
  slowest: { given: { program: Program; drawn: number }; result: number };
  /** What has to be written goes to files whose paths start with `stem`. */
  studyTest: { given: { test: PlannedTest; stem: string }; result: StudiedTest };
  runTest: {
    given: { program: Program; inputFile: string; answerFile?: string };
    result: Pick<Outcome, 'verdict' | 'detail' | 'seconds'> | undefined;
  };
  around: { given: { inputs: readonly string[]; seed: string }; result: KnownCase[] };
  mark: { given: { candidate: CandidateSpec; cases: readonly KnownCase[] }; result: Behaviour };
  markLarge: { given: { candidate: CandidateSpec; known: KnownCase }; result: Mark };
  gather: {
    given: { candidate: CandidateSpec; seed: string; near?: string };
    result: { failing: KnownCase[]; passing: KnownCase[] };
  };
  /** `program` holds edits behind switches, and each run of it gets `millis`. It returns after `seconds` with what it has. */
  tryEdits: {
    given: {
      program: Program;
      switches: number[];
      cases: readonly KnownCase[];
      millis: number;
      mostFailures: number;
      seconds: number;
    };
    result: EditResult[][];
  };
  generate: {
    given: { seed: string; indices: number[] };
    result: ({ input: string; expected?: string } | undefined)[];
  };
}

export interface TaskRequest {
  readonly type: 'task';
  readonly name: keyof Tasks;
  readonly given: unknown;
  readonly problem: string;
  /** Sent with the first request for its problem. */
  readonly plan?: ProblemPlan;
  readonly trustReference: boolean;
}

export type WorkerRequest =
  TaskRequest | { readonly type: 'inspect'; readonly given: UserModule } | { readonly type: 'cancel' | 'close' };

export interface TaskResult<Name extends keyof Tasks = keyof Tasks> {
  readonly result: Tasks[Name]['result'];
  readonly faults: Fault[];
  /** A failure of the reference that the task came upon. */
  readonly dispute?: ConfirmedFailure;
}

export type WorkerReply =
  /** The task goes on after this one. */
  | { readonly type: 'shrunk'; readonly failure: ConfirmedFailure }
  | { readonly type: 'done'; readonly value: unknown }
  | { readonly type: 'problem-error' | 'bug'; readonly message: string }
  | {
      readonly type: 'runner-failure';
      readonly message: string;
      readonly folder?: string;
      readonly isLasting: boolean;
    };
