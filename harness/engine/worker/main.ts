// The entry of a worker thread. It does one task at a time.

import path from 'node:path';
import { parentPort, threadId, workerData } from 'node:worker_threads';
import { SYSTEM_CLOCK } from '../../base/clock.js';
import { codeOf, messageOf, UserError } from '../../base/errors.js';
import { withPipes } from '../../exec/piped.js';
import { type Host, type Program, RunnerFailure } from '../../exec/program.js';
import { Runner } from '../../exec/runner.js';
import { confirmDispute } from '../../judge/confirm.js';
import { interactiveProtocol } from '../../judge/interaction/protocol.js';
import { Judges } from '../../judge/judges.js';
import type { Protocol } from '../../judge/protocol.js';
import { programProtocol, referenceProtocol } from '../../judge/protocol.js';
import { inspectModule } from '../../problem/definitions.js';
import { type LoadedProblem, loadProblem } from '../../problem/load.js';
import type { ProblemPlan } from '../../problem/plan.js';
import { HANDLERS } from './handlers.js';
import { RareAnswers } from './rare-answers.js';
import { WorkerStatus } from './status.js';
import { CheckState, type OpenCandidate, type Task } from './task.js';
import type { CandidateSpec, TaskRequest, TaskResult, WorkerReply, WorkerRequest } from './tasks.js';

export interface WorkerSetup {
  readonly host: Host;
  readonly status: Int32Array;
  /** How many programs may have processes waiting. */
  readonly mostOpen: number;
}

const HEARTBEAT_SECONDS = 1;

const { host, status: cells, mostOpen } = workerData as WorkerSetup;
const status = new WorkerStatus(cells);
const plans = new Map<string, ProblemPlan>();
const problems = new Map<string, LoadedProblem & { rareAnswers: RareAnswers }>();
const checkStates = new Map<Runner, CheckState>();
const runners = new Map<string, Runner>();
/** The candidates' runners that may have processes, the least recently used first. */
const open = new Set<Runner>();

function runnerOf(program: Program): Runner {
  const key = JSON.stringify([program.folder, program.allowance, program.command, program.arguments]);
  const runner = runners.get(key) ?? new Runner(host, program);
  runners.set(key, runner);
  return runner;
}

function openRunner(program: Program): Runner {
  const runner = runnerOf(program);
  open.delete(runner);
  open.add(runner);
  for (const oldest of open) if (open.size > mostOpen && open.delete(oldest)) oldest.close();
  return runner;
}

function openCandidate(spec: CandidateSpec, judges: Judges, { interaction }: LoadedProblem): OpenCandidate {
  if (!spec.programs) return { spec, plain: referenceProtocol(judges), checks: new CheckState() };
  const runnerFor = (program: Program): Runner =>
    openRunner(interaction ? withPipes(program, interaction.pipes) : program);
  const protocolOf = (runner: Runner): Protocol =>
    interaction ? interactiveProtocol(runner, judges, interaction) : programProtocol(runner, judges);
  const runner = runnerFor(spec.programs.plain);
  runner.stepDown(spec.level);
  const checks = checkStates.get(runner) ?? new CheckState();
  checkStates.set(runner, checks);
  const sanitized = spec.programs.sanitized && protocolOf(runnerFor(spec.programs.sanitized));
  return { spec, plain: protocolOf(runner), sanitized, checks };
}

function checkpoint(): void {
  status.beat();
  if (status.order === 'cancel') throw new RunnerFailure('the run was stopped');
}

function stopped(): boolean {
  status.beat();
  return status.order !== 'go';
}

async function runTask({ name, given, problem: key, plan: sent, trustReference }: TaskRequest): Promise<TaskResult> {
  for (const runner of runners.values()) runner.resume();
  const plan = sent ?? (plans.get(key) as ProblemPlan);
  plans.set(key, plan);
  const problem = problems.get(key) ?? {
    ...(await loadProblem(plan, {
      runnerOf,
      checkpoint,
      stopped,
      scratch: path.join(host.scratch, `worker-${threadId}`),
    })),
    rareAnswers: new RareAnswers(),
  };
  problems.set(key, problem);
  const judges = new Judges(problem.truth, problem.checker, problem.faults, trustReference);
  const task: Task = {
    plan,
    inputs: problem.inputs,
    rareAnswers: problem.rareAnswers,
    judges,
    open: (spec) => openCandidate(spec, judges, problem),
    openRunner,
    reportShrunk: (failure) => parentPort?.postMessage({ type: 'shrunk', failure } satisfies WorkerReply),
    enter(phase) {
      status.beat();
      status.phase = phase;
    },
    stopped,
  };
  const result = await HANDLERS[name](task, given as never);
  const disputed = trustReference ? judges.disputed : undefined;
  if (disputed !== undefined) task.enter('confirming');
  const dispute = disputed === undefined ? undefined : await confirmDispute(task, disputed);
  return { result, dispute, faults: problem.faults.take() };
}

function replyOf(error: unknown): WorkerReply {
  const message = messageOf(error);
  if (error instanceof RunnerFailure)
    return { type: 'runner-failure', message, folder: error.folder, isLasting: error.isLasting };
  if (error instanceof UserError || codeOf(error) === 'ENOSPC') return { type: 'problem-error', message };
  return { type: 'bug', message: (error as Error).stack ?? message };
}

const reply = (work: Promise<unknown>): Promise<void> =>
  work.then((value): WorkerReply => ({ type: 'done', value }), replyOf).then((said) => parentPort?.postMessage(said));

SYSTEM_CLOCK.every(HEARTBEAT_SECONDS, () => status.beat());
parentPort?.on('message', (request: WorkerRequest) => {
  if (request.type === 'task') return void reply(runTask(request));
  if (request.type === 'inspect') return void reply(inspectModule(request.given));
  for (const runner of runners.values()) runner.cancel();
  if (request.type === 'close') process.exit();
});
