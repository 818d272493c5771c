import { totalmem } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { Worker as Thread } from 'node:worker_threads';
import pLimit from 'p-limit';
import { SYSTEM_CLOCK } from '../base/clock.js';
import { ProblemError } from '../base/errors.js';
import { type Bundle, packagePath, scriptOf } from '../bundle.js';
import { type Host, RunnerFailure } from '../exec/program.js';
import { system } from '../exec/system/index.js';
import { clamp } from '../format/tape.js';
import { originKey, titleOf } from '../model/problem.js';
import type { ConfirmedFailure } from '../model/verdict.js';
import type { ModuleFacts, UserModule } from '../problem/definitions.js';
import type { ProblemPlan } from '../problem/plan.js';
import { referenceOf } from '../problem/plan.js';
import { type Phase, WorkerStatus } from './worker/status.js';
import type { TaskKind, TaskResult } from './worker/task.js';
import type { WorkerReply, WorkerRequest, WorkerSetup } from './worker/thread.js';

/** About what one waiting program holds. Together they get half of the machine's memory. */
const OPEN_PROGRAM_BYTES = 100 * 2 ** 20;
const OPEN_PROGRAMS = { least: 8, most: 48 };
// With no cap, V8 lets garbage pile up to a share of the machine's memory.
const HEAP = { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 1024 };
/** A solver is stopped after 12 s, so a thread that is silent for this long is stuck in other code of the problem. */
const SILENT_SECONDS = 20;
const CLOSE_MS = 500;
const STARTED_MS = 3000;

/** The problem's code ended the worker's thread, or never returned. */
export class WorkerLost extends ProblemError {}

/** How many candidates' programs each of so many workers may keep waiting. */
export const mostOpenPrograms = (workers: number): number =>
  clamp(Math.floor(totalmem() / 2 / workers / OPEN_PROGRAM_BYTES), OPEN_PROGRAMS.least, OPEN_PROGRAMS.most);

/** One worker, seen from the run. It takes requests in turn, and starts a new thread when it has lost one. */
export class TaskWorker {
  /** How many requests it has yet to answer. */
  waiting = 0;
  private thread: Thread | undefined;
  private closed = false;
  private isSearching = false;
  private readonly oneAtATime = pLimit(1);
  private onShrunk: ((failure: ConfirmedFailure) => void) | undefined;
  private current: { resolve(value: unknown): void; reject(error: Error): void } | undefined;
  private readonly status = new WorkerStatus();
  private readonly sentPlans = new Set<string>();

  constructor(
    private readonly script: Bundle,
    private readonly setup: Omit<WorkerSetup, 'status'>,
  ) {
    this.thread = this.startThread();
  }

  get phase(): Phase {
    return this.status.phase;
  }

  run<Given, Result>(
    { name, isStoppable = false }: TaskKind<Given, Result>,
    plan: ProblemPlan,
    given: Given,
    onShrunk?: (failure: ConfirmedFailure) => void,
  ): Promise<TaskResult<Result>> {
    const key = `${originKey(plan.origin)} ${plan.isPartial} ${referenceOf(plan)?.hash}`;
    return this.inTurn(`a generator, judge or checker of ${titleOf(plan)}`, () => {
      [this.onShrunk, this.isSearching] = [onShrunk, isStoppable];
      const isSent = this.sentPlans.has(key);
      this.sentPlans.add(key);
      return { type: 'task', name, given, key, plan: isSent ? { isDisputed: plan.isDisputed } : plan };
    });
  }

  inspect(given: UserModule): Promise<ModuleFacts> {
    return this.inTurn(given.file, () => {
      this.isSearching = false;
      return { type: 'inspect', given };
    });
  }

  /** Asks the task to return what it has after the case that it is on. */
  stop(): void {
    if (this.isSearching && this.status.order === 'go') this.status.order = 'stop';
  }

  /** Ends the task's processes too. */
  cancel(): void {
    if (this.isSearching) this.abandon();
  }

  private abandon(): void {
    if (this.current && this.status.order !== 'cancel') this.thread?.postMessage({ type: 'cancel' });
    this.status.order = 'cancel';
  }

  /** A thread that is stuck in a user's function is terminated, which ends its programs too. */
  async close(): Promise<void> {
    const { thread } = this;
    this.abandon();
    [this.closed, this.thread] = [true, undefined];
    this.current?.reject(new RunnerFailure('the run was stopped'));
    if (!thread) return;
    const timer = setTimeout(() => thread.terminate(), CLOSE_MS);
    // A thread that waits in a system call cannot be terminated, and must not hold the run up.
    await Promise.race([
      new Promise((resolve) => thread.once('exit', resolve).postMessage({ type: 'close' })),
      sleep(4 * CLOSE_MS),
    ]);
    clearTimeout(timer);
  }

  private startThread(): Thread {
    const setup: WorkerSetup = { ...this.setup, status: this.status.cells };
    // What a user's generator or oracle prints must not get into the JSON on standard output.
    // Sockets close the pipes of interactive runs, which the tracking of descriptors would not see.
    const thread = new Thread(packagePath('harness/start-worker.js'), {
      workerData: { ...setup, script: this.script },
      resourceLimits: HEAP,
      stdout: true,
      trackUnmanagedFds: false,
    });
    thread.stdout.on('data', (printed) => process.stderr.write(printed));
    const { threadId } = thread;
    thread.once('exit', () => system.processes.endThoseOf(threadId));
    this.sentPlans.clear();
    return thread
      .on('message', (reply: WorkerReply) => thread === this.thread && this.receive(reply))
      .on('error', (error) => this.lose(thread, `ended its worker: ${error.message}`))
      .on('exit', () => this.lose(thread, 'ended its worker: it called process.exit'));
  }

  private receive(reply: WorkerReply): void {
    if (reply.type === 'shrunk') this.onShrunk?.(reply.failure);
    else if (reply.type === 'done') this.current?.resolve(reply.value);
    else if (reply.type === 'runner-failure')
      this.current?.reject(new RunnerFailure(reply.message, reply.folder, reply.isLasting));
    else this.current?.reject(reply.type === 'bug' ? new Error(reply.message) : new ProblemError(reply.message));
  }

  private lose(thread: Thread, how: string): void {
    if (thread !== this.thread) return;
    this.thread = undefined;
    void thread.terminate();
    this.current?.reject(new WorkerLost(how));
  }

  /** `who` names the user's code that the request runs. */
  private inTurn<T>(who: string, requestOf: () => WorkerRequest): Promise<T> {
    this.waiting++;
    return this.oneAtATime(() => this.send(requestOf) as Promise<T>)
      .catch((error) => Promise.reject(error instanceof WorkerLost ? new WorkerLost(`${who} ${error.message}`) : error))
      .finally(() => this.waiting--);
  }

  private async send(requestOf: () => WorkerRequest): Promise<unknown> {
    if (this.closed) throw new RunnerFailure('the run was stopped');
    this.thread ??= this.startThread();
    const { thread, status } = this;
    [status.order, status.phase] = ['go', 'drawing'];
    // Ticks are counted, not seconds, so a process that was suspended is not taken for a stuck one.
    let silent = 0;
    const stopWatching = SYSTEM_CLOCK.every(1, () => {
      silent = status.takeBeat() ? 0 : silent + 1;
      if (silent >= SILENT_SECONDS) this.lose(thread, `did not return in ${SILENT_SECONDS} s`);
    });
    try {
      return await new Promise((resolve, reject) => {
        this.current = { resolve, reject };
        thread.postMessage(requestOf());
      });
    } finally {
      this.current = undefined;
      stopWatching();
    }
  }
}

export async function startWorkers(host: Host, count: number): Promise<TaskWorker[]> {
  // Left alone, V8 lets the heap grow to four times what is live, so the peak creeps up as a run goes on.
  // A change of flags makes V8 refuse all compiled code that was kept, Node's own too, so the workers start first.
  setTimeout(() => setFlagsFromString('--heap-growing-percent=30'), STARTED_MS).unref();
  const script = await scriptOf(packagePath('harness/worker.ts'));
  return Array.from({ length: count }, () => new TaskWorker(script, { host, mostOpen: mostOpenPrograms(count) }));
}
