// The entry of a worker thread. It takes one order at a time.
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf, UserError } from '../../base/errors.js';
import { type Host, type Program, RunnerFailure } from '../../exec/program.js';
import { Runner } from '../../exec/runner.js';
import { Examinee } from '../../judge/examinee.js';
import { Minutes } from '../../judge/panel.js';
import { loadProblem, type Problem } from '../../problem/load.js';
import type { ProblemPlan } from '../../problem/plan.js';
import { HANDLERS } from './handlers.js';
import { type Context, type Seat, Standing } from './sitting.js';
import type { Message, Order, Subject } from './tasks.js';

export interface WorkerSetup {
  readonly host: Host;
  /** Nonzero when the current task should return what it has. */
  readonly hurry: Int32Array;
  /** How many programs may have processes waiting. */
  readonly mostOpen: number;
}

const { host, hurry, mostOpen } = workerData as WorkerSetup;
const post = (message: Message): void => parentPort?.postMessage(message);

const plans = new Map<string, ProblemPlan>();
const problems = new Map<string, Problem>();
const standings = new Map<Runner, Standing>();
/** The least recently used first. */
const runners = new Map<string, Runner>();

function runnerOf(program: Program): Runner {
  const key = `${program.folder} ${program.allowance.seconds} ${program.allowance.megabytes}`;
  const runner = runners.get(key) ?? new Runner(host, program);
  runners.delete(key);
  runners.set(key, runner);
  return runner;
}

function seatOf(problem: Problem, subject: Subject): Seat | undefined {
  if (!subject.program) return undefined;
  const runner = runnerOf(subject.program);
  runner.stepDown(subject.level);
  const standing = standings.get(runner) ?? new Standing();
  standings.set(runner, standing);
  const sanitized = subject.sanitized && new Examinee(runnerOf(subject.sanitized), problem.panel);
  return { subject, examinee: new Examinee(runner, problem.panel), sanitized, standing };
}

async function carryOut(order: Order): Promise<Message> {
  for (const runner of runners.values()) runner.resume();
  for (const runner of [...runners.values()].slice(0, -mostOpen)) runner.close();
  if (order.plan) plans.set(order.problem, order.plan);
  const problem = problems.get(order.problem) ?? (await loadProblem(plans.get(order.problem) as ProblemPlan, runnerOf));
  problems.set(order.problem, problem);
  const minutes = new Minutes();
  Object.assign(problem.panel, { minutes, trustReference: order.trustReference });
  const context: Context = {
    problem,
    desk: { hurried: () => Atomics.load(hurry, 0) !== 0, confirming: () => post({ type: 'confirming' }) },
    seatOf: (subject) => seatOf(problem, subject),
  };
  const result = await HANDLERS[order.name](context, order.given as never);
  return { type: 'done', result, faults: minutes.faults, dispute: minutes.dispute };
}

parentPort?.on('message', (order: Order | 'cancel' | 'close') => {
  if (typeof order === 'string') {
    for (const runner of runners.values()) runner.cancel();
    if (order === 'close') process.exit();
    return;
  }
  carryOut(order).then(post, (error) => {
    const isOutOfRoom = /ENOSPC/.test(messageOf(error));
    const cause =
      error instanceof UserError || isOutOfRoom ? 'user' : error instanceof RunnerFailure ? 'runner' : 'bug';
    post({ type: 'failed', cause, message: cause === 'bug' ? (error.stack ?? String(error)) : messageOf(error) });
  });
});
