import { UserError } from '../base/errors.js';
import { blobsOf } from './channel.js';
import { runWithOutputFiles } from './output-files.js';
import {
  type Call,
  type Ending,
  type FreshRunner,
  type Host,
  type Job,
  type Program,
  RunnerFailure,
} from './program.js';
import { changedFile, type Stamps } from './stamps.js';
import { system } from './system/index.js';
import { WARM_INPUT_BYTES, type WarmResult, WarmServer } from './warm.js';

function requireUnchanged(stamps: Stamps | undefined): void {
  const file = changedFile(stamps);
  if (file) throw new UserError(`the built file ${file} was deleted or changed during the run. Run the command again.`);
}

const sizeOf = (call: Call): number =>
  call.arguments || call.files ? blobsOf(call).reduce((sum, blob) => sum + 4 + blob.length, 0) : 4 + call.input.length;

/** Runs one program: warm where it can, stepping down to ever safer runners, and fresh for the truth. */
export class Runner {
  private readonly freshRunner: FreshRunner;
  private server: WarmServer | undefined;
  private current = 0;
  private cancelled = false;

  constructor(
    private readonly host: Host,
    readonly program: Program,
  ) {
    this.freshRunner = system.processes.freshRunner(host, program);
  }

  /** How many of the program's warm runners it has given up. */
  get level(): number {
    return this.current;
  }

  /** The process that its fresh runs descend from. */
  get pid(): number | undefined {
    return this.freshRunner.pid;
  }

  /** The process that its warm runs descend from. */
  get warmPid(): number | undefined {
    return this.server?.pid;
  }

  get isWarm(): boolean {
    return this.current < this.program.warm.length;
  }

  stepDown(level: number = this.current + 1): void {
    if (level <= this.current || !this.isWarm) return;
    this.server?.close();
    this.server = undefined;
    this.current = Math.min(level, this.program.warm.length);
  }

  /** Throws `UserError` if the program's files are no longer as they were built. */
  async fresh(job: Job): Promise<Ending> {
    this.refuseIfCancelled();
    const { files } = this.program;
    const ending = await runWithOutputFiles(
      this.freshRunner,
      this.program,
      this.withArguments(files ? { ...job, files: { ...files, ...job.files } } : job),
    ).catch((error) => {
      requireUnchanged({ ...this.program.stamps, ...this.host.stamps });
      throw error;
    });
    // A script that was cut short may end well, with a wrong answer, so a good ending is no proof.
    requireUnchanged(this.program.stamps);
    // Only the supervisor clears up after each case.
    if (ending.leftChildren) this.stepDown(this.program.warm.length);
    const { okStatus, otherOkStatus } = this.program;
    if (ending.code === otherOkStatus) return { ...ending, code: 0 };
    // A plain 0 is then a refusal too.
    const status = ending.code;
    return okStatus ? { ...ending, status, code: status === okStatus ? 0 : status || okStatus + 1 } : ending;
  }

  private withArguments<T extends Call>(call: T): T {
    const own = this.program.arguments;
    return own?.length ? { ...call, arguments: [...(call.arguments ?? []), ...own] } : call;
  }

  private warmServer(): WarmServer {
    this.server ??= new WarmServer(this.host, this.program, this.program.warm[this.current]);
    return this.server;
  }

  /** Lets the warm runner start while something else is done. */
  preheat(): void {
    if (this.isWarm && !this.cancelled) this.warmServer().start();
  }

  /** Starts the warm runner, if there is one, and waits until it is up. One that cannot start is given up. */
  async ready(): Promise<void> {
    while (this.isWarm) {
      this.refuseIfCancelled();
      const { level } = this;
      const isUp = await this.warmServer().start().ready();
      this.refuseIfCancelled();
      if (isUp) return;
      this.stepDown(level + 1);
    }
  }

  /** Whether a warm runner is up that would start on this call at once. */
  async readyFor(given: Call): Promise<boolean> {
    const call = this.withArguments(given);
    if (!this.isWarm || sizeOf(call) > WARM_INPUT_BYTES) return false;
    this.warmServer().expect(call);
    await this.ready();
    return this.isWarm;
  }

  /** Results for the first inputs: none when the first needs a fresh process. */
  warm(inputs: readonly string[], patience: number): Promise<WarmResult[]> {
    return this.warmCalls(
      inputs.map((input) => ({ input })),
      patience,
    );
  }

  async warmCalls(given: readonly Call[], patience: number): Promise<WarmResult[]> {
    const calls = this.program.arguments?.length ? given.map((call) => this.withArguments(call)) : given;
    let room = WARM_INPUT_BYTES;
    const tooLarge = calls.findIndex((call) => {
      room -= sizeOf(call);
      return room < 0;
    });
    while (this.isWarm && calls.length > 0 && tooLarge !== 0) {
      this.refuseIfCancelled();
      const results = await this.warmServer().run(tooLarge < 0 ? calls : calls.slice(0, tooLarge), patience);
      this.refuseIfCancelled();
      if (results) return results;
      this.stepDown();
    }
    return [];
  }

  /** Ends its processes. They start again when next needed. */
  close(): void {
    this.server?.close();
    this.freshRunner.close();
  }

  /** Ends its processes, and fails whatever is waiting for them, until `resume`. */
  cancel(): void {
    this.cancelled = true;
    this.close();
  }

  resume(): void {
    this.cancelled = false;
  }

  private refuseIfCancelled(): void {
    if (this.cancelled) throw new RunnerFailure('the run was stopped');
  }
}
