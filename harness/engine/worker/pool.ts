import { totalmem } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { ProblemError, UserError } from '../../base/errors.js';
import { bundle, packagePath } from '../../bundle.js';
import { type Host, RunnerFailure } from '../../exec/program.js';
import type { ProblemPlan } from '../../problem/plan.js';
import type { WorkerSetup } from './main.js';
import type { Done, Message, Order, Tasks } from './tasks.js';

/** About what one waiting program holds. Together they get half of the machine's memory. */
const OPEN_PROGRAM_BYTES = 100 * 2 ** 20;
// With no cap, V8 lets garbage pile up to a share of the machine's memory.
const HEAP = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024 };
const CLOSE_MS = 500;

/** One worker thread, seen from the run. */
export class Hand {
  private busy = false;
  private closed = false;
  /** Its latest task was cancelled, so what broke in it is no one's fault. */
  wasCancelled = false;
  /** It is confirming or shrinking, which does not count against the search's time. */
  offTheClock = false;
  private readonly worker: Worker;
  private readonly hurryFlag = new Int32Array(new SharedArrayBuffer(4));
  private readonly sent = new Set<string>();
  private settle: ((message: Message) => void) | undefined;

  constructor(script: string, host: Host, jobs: number) {
    const mostOpen = Math.max(8, Math.floor(totalmem() / 2 / jobs / OPEN_PROGRAM_BYTES));
    const workerData: WorkerSetup = { host, hurry: this.hurryFlag, mostOpen };
    // What a user's generator or oracle prints must not get into the JSON on standard output.
    this.worker = new Worker(script, { workerData, resourceLimits: HEAP, stdout: true });
    this.worker.stdout.on('data', (printed) => process.stderr.write(printed));
    this.worker.on('message', (message: Message) => {
      if (message.type === 'confirming') this.offTheClock = true;
      else this.settle?.(message);
    });
    const died = (why: string): void => {
      this.closed = true;
      this.settle?.({
        type: 'failed',
        cause: 'worker',
        message: `a generator, oracle or reference ended its worker: ${why}`,
      });
    };
    this.worker.on('error', (error) => died(error.message)).on('exit', () => died('it called process.exit'));
  }

  async ask<Name extends keyof Tasks>(
    name: Name,
    plan: ProblemPlan,
    given: Tasks[Name]['given'],
    trustReference = true,
  ): Promise<Done<Name>> {
    if (this.closed) throw new RunnerFailure('the run was stopped');
    const problem = JSON.stringify(plan.origin);
    const order: Order<Name> = {
      name,
      given,
      trustReference,
      problem,
      plan: this.sent.has(problem) ? undefined : plan,
    };
    this.sent.add(problem);
    Atomics.store(this.hurryFlag, 0, 0);
    this.busy = true;
    this.wasCancelled = false;
    this.offTheClock = name === 'investigate' || name === 'recheck';
    const message = await new Promise<Message>((resolve) => {
      this.settle = resolve;
      this.worker.postMessage(order);
    });
    this.busy = this.offTheClock = false;
    if (message.type !== 'failed') return message as Done<Name>;
    throw new { user: ProblemError, worker: UserError, runner: RunnerFailure, bug: Error }[message.cause](
      message.message,
    );
  }

  /** Asks the task to return what it has after the case that it is on. */
  hurry(): void {
    Atomics.store(this.hurryFlag, 0, 1);
  }

  /** Ends the task's processes too. */
  cancel(): void {
    this.hurry();
    if (this.busy && !this.wasCancelled) this.worker.postMessage('cancel');
    this.wasCancelled = true;
  }

  /** A worker that is stuck in a user's function is terminated, which closes its programs' lifelines. */
  async close(): Promise<void> {
    this.cancel();
    this.settle?.({ type: 'failed', cause: 'runner', message: 'the run was stopped' });
    if (this.closed) return;
    this.closed = true;
    const timer = setTimeout(() => this.worker.terminate(), CLOSE_MS);
    await new Promise((resolve) => this.worker.once('exit', resolve).postMessage('close'));
    clearTimeout(timer);
  }
}

export async function hire(host: Host, jobs: number): Promise<Hand[]> {
  // Left alone, V8 lets the heap grow to four times what is live, so the peak creeps up as a run goes on.
  setFlagsFromString('--heap-growing-percent=30');
  const script = await bundle(packagePath('harness/engine/worker/main.ts'));
  return Array.from({ length: jobs }, () => new Hand(script, host, jobs));
}
