// What the run asks of a worker, and what comes back. All of it is plain data.

import type { Program } from '../../exec/program.js';
import type { FieldRanges } from '../../format/coverage.js';
import type { Lane } from '../../format/schedule.js';
import type { Explanation } from '../../model/explanation.js';
import type { JudgeFault } from '../../model/fault.js';
import type { Sample } from '../../model/problem.js';
import type { Failure, Kind } from '../../model/verdict.js';
import type { ProblemPlan } from '../../problem/plan.js';

/** A kind of failure that is known. Only an input smaller than `input` is news; with no `input`, nothing is. */
export interface KnownKind extends Kind {
  readonly input?: string;
}

export interface Subject {
  /** Absent for the reference. */
  readonly program?: Program;
  readonly sanitized?: Program;
  /** How far down its ladder of runners it is. */
  readonly level: number;
  /** Whether a sanitizer's report is a failure. */
  readonly strict: boolean;
  readonly known: readonly KnownKind[];
  /** Whether it has a large case still to meet, and has met none. */
  readonly awaitsLarge?: boolean;
}

/** What one subject did with some cases. */
export interface Sitting {
  /** How many of the cases, from the first, it is done with. */
  done: number;
  /** How many of those could be judged. */
  judged: number;
  seconds: number;
  /** The part of `seconds` spent on sanitizers and fresh repeats. */
  checkSeconds: number;
  level: number;
  failure?: Failure;
  sanitizerReport?: Failure;
  /** Fresh runs that passed: the input's bytes and the CPU seconds. */
  timings: [number, number][];
  runnerFailure?: string;
}

export type Recheck = Failure | 'passes' | 'unjudged' | { illegal: string };

export interface Investigation {
  readonly failure: Failure;
  readonly finished: boolean;
  readonly kindTags: string[];
  readonly explanation: Explanation;
  /** Failures of other kinds that turned up. */
  readonly others: Failure[];
  readonly level: number;
}

export interface Tasks {
  /** Only loads the problem, which is worth doing while compilers run. */
  load: { given: null; result: null };
  search: {
    given: { seed: string; lane: Lane; places: number[]; subjects: Subject[]; thorough: boolean };
    result: { sittings: Sitting[]; reaches: FieldRanges; tags: string[]; sharedSeconds: number };
  };
  /** The samples and saved counterexamples, before any generated case. */
  known: {
    given: { subject: Subject; samples: readonly Sample[]; saved: readonly string[]; thorough: boolean };
    result: { sitting: Sitting; declaredTags: string[] };
  };
  recheck: { given: { subject: Subject; input: string; tries: number }; result: Recheck };
  investigate: { given: { subject: Subject; failure: Failure; seed: string; seconds: number }; result: Investigation };
  generate: {
    given: { seed: string; indices: number[] };
    result: ({ input: string; expected?: string } | undefined)[];
  };
}

export interface Order<Name extends keyof Tasks = keyof Tasks> {
  readonly name: Name;
  readonly problem: string;
  /** Sent with the first order for its problem. */
  readonly plan?: ProblemPlan;
  readonly trustReference: boolean;
  readonly given: Tasks[Name]['given'];
}

export interface Done<Name extends keyof Tasks = keyof Tasks> {
  readonly result: Tasks[Name]['result'];
  readonly faults: JudgeFault[];
  readonly dispute?: Failure;
}

export type Message =
  | ({ readonly type: 'done' } & Done)
  | { readonly type: 'failed'; readonly message: string; readonly cause: 'user' | 'worker' | 'runner' | 'bug' }
  /** The task has stopped searching, to confirm a failure. */
  | { readonly type: 'confirming' };

/** What a task can ask of the worker that it runs in. */
export interface Desk {
  /** Whether the run wants the task to return what it has. */
  hurried(): boolean;
  confirming(): void;
}
