import type { Program } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import type { Judging } from '../../judge/confirm.js';
import type { Protocol } from '../../judge/protocol.js';
import type { ConfirmedFailure } from '../../model/verdict.js';
import type { ProblemPlan } from '../../problem/plan.js';
import { Climb } from './climb.js';
import type { RareAnswers } from './rare-answers.js';
import type { Phase } from './status.js';
import type { CandidateSpec } from './tasks.js';

/** What a worker keeps about one program from batch to batch. */
export class CheckState {
  /** Seconds owed to each check. They start in credit, so that the first cases are not held up. */
  readonly owed = { fresh: -0.01, sanitized: -0.03 };
  /** How often a case that was slow when warm was quick when fresh. */
  falseAlarms = 0;
  readonly climb = new Climb();
}

/** A candidate with its runners. */
export interface OpenCandidate {
  readonly spec: CandidateSpec;
  readonly plain: Protocol;
  readonly sanitized?: Protocol;
  readonly checks: CheckState;
}

/** What a task has to work with. */
export interface Task extends Judging {
  readonly plan: ProblemPlan;
  readonly rareAnswers: RareAnswers;
  open(spec: CandidateSpec): OpenCandidate;
  openRunner(program: Program): Runner;
  reportShrunk(failure: ConfirmedFailure): void;
  enter(phase: Phase): void;
  /** Whether the run wants the task to return what it has. */
  stopped(): boolean;
}
