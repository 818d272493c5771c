// Performs one worker's tasks, and keeps its problems and runners from one task to the next.

import { counterOf } from '../../exec/counter.js';
import { withPipes } from '../../exec/piped.js';
import { type Program, RunnerFailure } from '../../exec/program.js';
import type { Runner } from '../../exec/runner.js';
import { confirmDispute } from '../../judge/confirm.js';
import { interactiveProtocol } from '../../judge/interaction/protocol.js';
import { againstItself } from '../../judge/itself/protocol.js';
import { Judges } from '../../judge/judges.js';
import { type Protocol, programProtocol, referenceProtocol } from '../../judge/protocol.js';
import { distrustingReference } from '../../judge/truth.js';
import type { ConfirmedFailure } from '../../model/verdict.js';
import type { Counter } from '../../model/work.js';
import { type LoadedProblem, loadProblem } from '../../problem/load.js';
import type { ProblemPlan } from '../../problem/plan.js';
import { RareAnswers } from './rare-answers.js';
import type { WorkerStatus } from './status.js';
import {
  type CandidateSpec,
  CheckState,
  type OpenCandidate,
  type Task,
  type TaskKind,
  type TaskResult,
} from './task.js';

export interface PerformerSetup {
  readonly status: WorkerStatus;
  /** How many programs may have processes waiting. */
  readonly mostOpen: number;
  /** A folder that only this worker uses. */
  readonly scratch: string;
  newRunner(program: Program): Runner;
  reportShrunk(failure: ConfirmedFailure): void;
}

export class Performer {
  private readonly problems = new Map<string, LoadedProblem & { rareAnswers: RareAnswers }>();
  private readonly checkStates = new Map<Runner, CheckState>();
  private readonly runners = new Map<string, Runner>();
  /** The candidates' runners that may have processes, the least recently used first. */
  private readonly open = new Set<Runner>();

  constructor(private readonly setup: PerformerSetup) {}

  /** Plans that have the same `key` are loaded once. */
  async perform<Given>(kind: TaskKind<Given>, key: string, plan: ProblemPlan, given: Given): Promise<TaskResult> {
    const { runnerOf, openRunner, checkpoint, stopped } = this;
    const { status, scratch, reportShrunk } = this.setup;
    for (const runner of this.runners.values()) runner.resume();
    const problem = this.problems.get(key) ?? {
      ...(await loadProblem(plan, { runnerOf, checkpoint, stopped, scratch })),
      rareAnswers: new RareAnswers(),
    };
    this.problems.set(key, problem);
    const { inputs, truth, checker, faults, ownTests, rareAnswers } = problem;
    const judges = new Judges(plan.isDisputed ? distrustingReference(truth) : truth, checker, faults);
    const enter: Task['enter'] = (phase) => {
      status.beat();
      status.phase = phase;
    };
    const open: Task['open'] = (spec) => this.openCandidate(spec, judges, problem, plan);
    const task: Task = { plan, inputs, ownTests, rareAnswers, judges, open, openRunner, reportShrunk, enter, stopped };
    const result = await kind.perform(task, given);
    const disputed = plan.isDisputed ? undefined : judges.disputed;
    if (disputed !== undefined) enter('confirming');
    const dispute = disputed === undefined ? undefined : await confirmDispute(task, disputed);
    return { result, dispute, faults: faults.take() };
  }

  cancel(): void {
    for (const runner of this.runners.values()) runner.cancel();
  }

  private runnerOf = (program: Program): Runner => {
    const key = JSON.stringify([
      program.folder,
      program.allowance,
      program.command,
      program.arguments,
      program.outputFiles,
    ]);
    const runner = this.runners.get(key) ?? this.setup.newRunner(program);
    this.runners.set(key, runner);
    return runner;
  };

  private openRunner = (program: Program): Runner => {
    const { open } = this;
    const runner = this.runnerOf(program);
    open.delete(runner);
    open.add(runner);
    for (const oldest of open) if (open.size > this.setup.mostOpen && open.delete(oldest)) oldest.close();
    return runner;
  };

  private openCandidate(
    spec: CandidateSpec,
    judges: Judges,
    { interaction, inputs }: LoadedProblem,
    plan: ProblemPlan,
  ): OpenCandidate {
    if (!spec.programs) return { spec, plain: referenceProtocol(judges), checks: new CheckState() };
    const runnerFor = (program: Program): Runner =>
      this.openRunner(interaction ? withPipes(program, interaction.pipes) : program);
    const protocolOf = (runner: Runner): Protocol =>
      interaction ? interactiveProtocol(runner, judges, interaction) : programProtocol(runner, judges);
    const runner = runnerFor(spec.programs.plain);
    runner.stepDown(spec.level ?? 0);
    const checks = this.checkStates.get(runner) ?? new CheckState();
    this.checkStates.set(runner, checks);
    const sanitized = spec.programs.sanitized && protocolOf(runnerFor(spec.programs.sanitized));
    const { itself } = spec.programs;
    const given = { judges, inputs, samples: plan.samples, hasChecker: !!plan.checker, open: this.openRunner };
    const plain = itself
      ? againstItself(protocolOf(runner), { ...given, plain: runner, itself, state: checks.itself })
      : protocolOf(runner);
    const { counting } = spec.programs;
    const count: Counter | undefined = counting && ((...given) => counterOf(this.openRunner(counting))(...given));
    return { spec, plain, sanitized, count, checks };
  }

  private checkpoint = (): void => {
    if (this.stopped() && this.setup.status.order === 'cancel') throw new RunnerFailure('the run was stopped');
  };

  private stopped = (): boolean => {
    this.setup.status.beat();
    return this.setup.status.order !== 'go';
  };
}
