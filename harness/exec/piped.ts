// A fresh run whose input and output pass through named pipes, so that it can be talked to while it runs.

import { execFileSync } from 'node:child_process';
import { constants, existsSync, mkdirSync, openSync, readSync } from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { codeOf } from '../base/errors.js';
import type { Activity } from './activity.js';
import { activityBelow } from './activity.js';
import type { Ending, Job, Program } from './program.js';
import { RunnerFailure } from './program.js';
import type { Runner } from './runner.js';

/** One party to a dialogue. */
export interface Side {
  /** It settles after all that the side said has been heard. */
  readonly ended: Promise<Ending>;
  readonly activity: Activity;
  send(text: string): void;
  /** It sees the end of its input, after all that was sent. */
  closeInput(): void;
  stop(): void;
}

/** The byte says that both pipes are open. Descriptor 9 is what standard output was. */
const CONNECT = 'exec 9>&1 <"$0/in" >"$0/out"; printf .; exec "$@"';
/** A path that a piped program can write to. What it writes there is its ending's `stdout`. */
export const RESULT_PATH = '/dev/fd/9';
/** The side's own watcher tells waiting from sleeping, so the runner's is kept out of the way. */
const MOST_ASLEEP_SECONDS = 600;
const STOPPED: Ending = {
  stop: 'asleep',
  code: 0,
  signal: 0,
  seconds: 0,
  megabytes: 0,
  leftChildren: false,
  stdout: '',
  stderr: '',
};

/** The program, reading and writing pipes in `folder`. Only one run at a time can use them. */
export function withPipes(program: Program, folder: string): Program {
  if (!existsSync(folder)) {
    mkdirSync(folder, { recursive: true });
    execFileSync('mkfifo', ['in', 'out'], { cwd: folder });
  }
  return {
    ...program,
    warm: [],
    readable: [...program.readable, folder],
    command: ['/bin/sh', '-c', CONNECT, folder, ...program.command],
  };
}

const chunk = Buffer.alloc(65536);

function drain(descriptor: number, take: (bytes: Buffer) => void): void {
  try {
    for (;;) take(chunk.subarray(0, readSync(descriptor, chunk)));
  } catch (error) {
    if (codeOf(error) !== 'EAGAIN') throw error;
  }
}

/** Opened both ways, so that opening never blocks and writing never fails. */
function openPipe(file: string): number {
  const descriptor = openSync(file, constants.O_RDWR | constants.O_NONBLOCK);
  drain(descriptor, () => {});
  return descriptor;
}

export class PipedRun implements Side {
  readonly ended: Promise<Ending>;
  private readonly input: Socket;
  private isConnected = false;
  private isClosing = false;
  private isStopped = false;
  private isOver = false;

  /** The runner's program comes from `withPipes` with this `folder`. */
  constructor(
    private readonly runner: Runner,
    folder: string,
    job: Job,
    hear: (text: string) => void,
  ) {
    this.input = new Socket({ fd: openPipe(path.join(folder, 'in')), readable: false }).on('error', () => {});
    const descriptor = openPipe(path.join(folder, 'out'));
    const decoder = new StringDecoder();
    const take = (bytes: Buffer): void => {
      const text = decoder.write(bytes.subarray(this.isConnected ? 0 : 1));
      this.isConnected = true;
      if (this.isClosing) this.closeInput();
      if (text) hear(text);
    };
    const output = new Socket({ fd: descriptor, writable: false }).on('data', take);
    this.ended = runner
      .fresh({ ...job, asleepSeconds: MOST_ASLEEP_SECONDS })
      .then(
        (ending) => {
          drain(descriptor, take);
          return ending;
        },
        (error) => (this.isStopped && error instanceof RunnerFailure ? STOPPED : Promise.reject(error)),
      )
      .finally(() => {
        this.isOver = true;
        output.destroy();
        this.input.destroy();
      });
  }

  get activity(): Activity {
    const activity = this.isConnected ? activityBelow(this.runner.pid) : 'working';
    return activity === 'reading' && this.input.writableLength > 0 ? 'working' : activity;
  }

  send(text: string): void {
    if (!this.isClosing && !this.isOver) this.input.write(text);
  }

  closeInput(): void {
    this.isClosing = true;
    // What is in a pipe is lost if no one has it open.
    if (this.isConnected && !this.input.destroyed) this.input.write('', () => this.input.destroy());
  }

  stop(): void {
    if (this.isOver) return;
    this.isStopped = true;
    this.runner.close();
  }
}
