// A worker thread's side of its conversation with the run. It does one request at a time.

import path from 'node:path';
import { parentPort, threadId, workerData } from 'node:worker_threads';
import { SYSTEM_CLOCK } from '../../base/clock.js';
import { codeOf, messageOf, UserError } from '../../base/errors.js';
import { type Host, RunnerFailure } from '../../exec/program.js';
import { Runner } from '../../exec/runner.js';
import type { ConfirmedFailure } from '../../model/verdict.js';
import { inspectModule, type UserModule } from '../../problem/definitions.js';
import type { ProblemPlan } from '../../problem/plan.js';
import { Performer } from './performer.js';
import { WorkerStatus } from './status.js';
import type { TaskKind } from './task.js';

export interface WorkerSetup {
  readonly host: Host;
  readonly status: Int32Array;
  readonly mostOpen: number;
}

export type WorkerRequest =
  /** A plan is large, so only the first request for its `key` has all of it. */
  | { type: 'task'; name: string; given: unknown; key: string; plan: Partial<ProblemPlan> }
  | { type: 'inspect'; given: UserModule }
  | { type: 'cancel' | 'close' };

export type WorkerReply =
  /** The task goes on after this reply. */
  | { type: 'shrunk'; failure: ConfirmedFailure }
  | { type: 'done'; value: unknown }
  | { type: 'problem-error' | 'bug'; message: string }
  | { type: 'runner-failure'; message: string; folder?: string; isLasting: boolean };

const HEARTBEAT_SECONDS = 1;

function replyOf(error: unknown): WorkerReply {
  const message = messageOf(error);
  if (error instanceof RunnerFailure)
    return { type: 'runner-failure', message, folder: error.folder, isLasting: error.isLasting };
  if (error instanceof UserError || codeOf(error) === 'ENOSPC') return { type: 'problem-error', message };
  return { type: 'bug', message: (error as Error).stack ?? message };
}

export function serve(kinds: readonly TaskKind<unknown>[]): void {
  const { host, status: cells, mostOpen } = workerData as WorkerSetup;
  const status = new WorkerStatus(cells);
  const send = (reply: WorkerReply): void => parentPort?.postMessage(reply);
  const answer = (work: Promise<unknown>): void =>
    void work.then((value): WorkerReply => ({ type: 'done', value }), replyOf).then(send);
  const plans = new Map<string, ProblemPlan>();
  const performer = new Performer({
    status,
    mostOpen,
    scratch: path.join(host.scratch, `worker-${threadId}`),
    newRunner: (program) => new Runner(host, program),
    reportShrunk: (failure) => send({ type: 'shrunk', failure }),
  });
  SYSTEM_CLOCK.every(HEARTBEAT_SECONDS, () => status.beat());
  parentPort?.on('message', (request: WorkerRequest) => {
    if (request.type === 'inspect') return answer(inspectModule(request.given));
    if (request.type === 'task') {
      const plan = { ...plans.get(request.key), ...request.plan } as ProblemPlan;
      plans.set(request.key, plan);
      const kind = kinds.find(({ name }) => name === request.name) as TaskKind<unknown>;
      return answer(performer.perform(kind, request.key, plan, request.given));
    }
    performer.cancel();
    if (request.type === 'close') process.exit();
  });
}
