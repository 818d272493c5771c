// A run whose input and output pass through named pipes, so that it can be talked to while it runs.

import { execFileSync } from 'node:child_process';
import { closeSync, constants, existsSync, mkdirSync, openSync, readSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { StringDecoder } from 'node:string_decoder';
import { codeOf } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import type { Ending, Job, Program } from './program.js';
import { RunnerFailure } from './program.js';
import type { Runner } from './runner.js';
import { system } from './system/index.js';
import type { Activity } from './system/pipes.js';

/** Whether a run is a warm runner's, or a fresh process. */
export type Way = 'warm' | 'fresh';

/** One party to a dialogue. */
export interface Side {
  /** It settles after all that the side said has been heard. */
  readonly ended: Promise<Ending>;
  readonly activity: Activity;
  /** Whether it has closed its output, and all that it said has been heard. */
  readonly hasClosedOutput?: boolean;
  send(text: string): void;
  /** It sees the end of its input, after all that was sent. */
  closeInput(): void;
  stop(): void;
}

/** The byte says that both pipes are open. Descriptor 9 is what standard output was. Warm runners do the same. */
const CONNECT = 'exec 9>&1 <"$0/in" >"$0/out"; printf .; exec "$@"';
/** A path that a piped program can write to. What it writes there is its ending's `stdout`. */
export const RESULT_PATH = '/dev/fd/9';
/** The side's own watcher tells waiting from sleeping, so the runner's is kept out of the way. */
const MOST_ASLEEP_SECONDS = 600;
export const ENDED_WELL: Ending = {
  stop: 'none',
  code: 0,
  signal: 0,
  seconds: 0,
  megabytes: 0,
  leftChildren: false,
  stdout: '',
  stderr: '',
};
const STOPPED: Ending = { ...ENDED_WELL, stop: 'asleep' };

/** The program, reading and writing pipes in `folder`. Only one run at a time can use them. */
export function withPipes(program: Program, folder: string): Program {
  if (!existsSync(folder)) {
    mkdirSync(folder, { recursive: true });
    execFileSync('mkfifo', ['in', 'out'], { cwd: folder });
  }
  return {
    ...program,
    warm: program.warm
      .filter(({ takesPipes }) => takesPipes)
      .map((runner) => ({ ...runner, environment: { ...runner.environment, BANRYE_PIPES: folder } })),
    readable: [...program.readable, folder],
    // Judges hold only a program's output file to a problem's limit, and a dialogue has none.
    outputBytes: Math.max(program.outputBytes, LIMITS.outputBytes),
    command: ['/bin/sh', '-c', CONNECT, folder, ...program.command],
  };
}

const chunk = Buffer.alloc(65536);

/** Reading from an empty pipe, or writing to a full one, moves no bytes. */
function bytesMovedBy(move: () => number): number {
  try {
    return move();
  } catch (error) {
    if (codeOf(error) !== 'EAGAIN') throw error;
    return 0;
  }
}

function drain(descriptor: number, take: (bytes: Buffer) => void): void {
  const read = (): number => bytesMovedBy(() => readSync(descriptor, chunk));
  for (let length = read(); length > 0; length = read()) take(chunk.subarray(0, length));
}

/** A warm runner tells only whether the program ended well. Its seconds include the time spent waiting. */
async function warmEnding(runner: Runner, job: Job): Promise<Ending> {
  const [result] = await runner.warmCalls([job], MOST_ASLEEP_SECONDS);
  if (result?.kind !== 'output') return { ...ENDED_WELL, code: 1 };
  return { ...ENDED_WELL, seconds: result.seconds, stdout: result.stdout };
}

/** The pipe to a program. It is opened both ways, so that opening never blocks and writing never fails. */
class InputPipe {
  private readonly descriptor: number;
  /** Holds what does not fit into the pipe. Most dialogues need none, and making one costs as much as several turns. */
  private backlog: Socket | undefined;
  private isOpen = true;

  constructor(file: string) {
    this.descriptor = openSync(file, constants.O_RDWR | constants.O_NONBLOCK);
    drain(this.descriptor, () => {});
  }

  get hasBacklog(): boolean {
    return !!this.backlog?.writableLength;
  }

  write(text: string): void {
    if (!this.isOpen) return;
    const bytes = Buffer.from(text);
    const written = this.backlog ? 0 : bytesMovedBy(() => writeSync(this.descriptor, bytes));
    if (written === bytes.length) return;
    this.backlog ??= new Socket({ fd: this.descriptor, readable: false }).on('error', () => {});
    this.backlog.write(bytes.subarray(written));
  }

  /** Closes it once all is written. */
  end(): void {
    if (this.isOpen && this.backlog) this.backlog.write('', () => this.destroy());
    else if (this.isOpen) closeSync(this.descriptor);
    this.isOpen = false;
  }

  destroy(): void {
    if (this.backlog) this.backlog.destroy();
    else this.end();
    this.isOpen = false;
  }
}

export class PipedRun implements Side {
  readonly ended: Promise<Ending>;
  hasClosedOutput = false;
  private readonly input: InputPipe;
  private isConnected = false;
  private isClosing = false;
  private isStopped = false;
  private isOver = false;

  /** The runner's program comes from `withPipes` with this `folder`. A warm runner must be `ready`. */
  constructor(
    private readonly runner: Runner,
    folder: string,
    job: Job,
    private readonly way: Way,
    hear: (text: string) => void,
  ) {
    this.input = new InputPipe(`${folder}/in`);
    const descriptor = openSync(`${folder}/out`, constants.O_RDONLY | constants.O_NONBLOCK);
    // Until the program has connected, a pipe with no writer would seem to have been closed.
    const writer = openSync(`${folder}/out`, constants.O_WRONLY | constants.O_NONBLOCK);
    drain(descriptor, () => {});
    const decoder = new StringDecoder();
    const take = (bytes: Buffer): void => {
      const text = decoder.write(bytes.subarray(this.isConnected ? 0 : 1));
      if (!this.isConnected) closeSync(writer);
      this.isConnected = true;
      if (this.isClosing) this.closeInput();
      if (text) hear(text);
    };
    const output = new Socket({ fd: descriptor, writable: false }).on('data', take).on('end', () => {
      this.hasClosedOutput = true;
    });
    this.ended = (
      way === 'warm' ? warmEnding(runner, job) : runner.fresh({ ...job, asleepSeconds: MOST_ASLEEP_SECONDS })
    )
      .then(
        (ending) => {
          if (!output.destroyed) drain(descriptor, take);
          return ending;
        },
        (error) => (this.isStopped && error instanceof RunnerFailure ? STOPPED : Promise.reject(error)),
      )
      .finally(() => {
        this.isOver = true;
        if (!this.isConnected) closeSync(writer);
        output.destroy();
        this.input.destroy();
      });
  }

  get activity(): Activity {
    const { pid, warmPid } = this.runner;
    const activity = this.isConnected ? system.pipes.activityBelow(this.way === 'warm' ? warmPid : pid) : 'working';
    return activity === 'reading' && this.input.hasBacklog ? 'working' : activity;
  }

  send(text: string): void {
    if (!this.isClosing) this.input.write(text);
  }

  closeInput(): void {
    this.isClosing = true;
    // What is in a pipe is lost if no one has it open.
    if (this.isConnected) this.input.end();
  }

  stop(): void {
    if (this.isOver) return;
    this.isStopped = true;
    this.runner.close();
  }
}
