// A run whose input and output pass through named pipes, so that it can be talked to while it runs.

import { StringDecoder } from 'node:string_decoder';
import { LIMITS } from '../base/limits.js';
import type { Ending, Job, Program } from './program.js';
import { RunnerFailure } from './program.js';
import type { Runner } from './runner.js';
import { system } from './system/index.js';
import type { Activity, PipeEnds } from './system/pipes.js';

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
  return {
    ...program,
    warm: program.warm
      .filter(({ takesPipes }) => takesPipes)
      .map((runner) => ({ ...runner, environment: { ...runner.environment, BANRYE_PIPES: folder } })),
    // Judges hold only a program's output file to a problem's limit, and a dialogue has none.
    outputBytes: Math.max(program.outputBytes, LIMITS.outputBytes),
    ...system.pipes.prepare(program, folder),
  };
}

/** A warm runner tells only whether the program ended well. Its seconds include the time spent waiting. */
async function warmEnding(runner: Runner, job: Job): Promise<Ending> {
  const [result] = await runner.warmCalls([job], MOST_ASLEEP_SECONDS);
  if (result?.kind !== 'output') return { ...ENDED_WELL, code: 1 };
  return { ...ENDED_WELL, seconds: result.seconds, stdout: result.stdout };
}

export class PipedRun implements Side {
  readonly ended: Promise<Ending>;
  private readonly ends: PipeEnds;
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
    const decoder = new StringDecoder();
    this.ends = system.pipes.open(folder, (bytes) => {
      const text = decoder.write(bytes.subarray(this.isConnected ? 0 : 1));
      if (!this.isConnected) this.ends.noteConnected();
      this.isConnected = true;
      if (this.isClosing) this.closeInput();
      if (text) hear(text);
    });
    const piped = { ...job, ...this.ends.job };
    this.ended = (
      way === 'warm' ? warmEnding(runner, piped) : runner.fresh({ ...piped, asleepSeconds: MOST_ASLEEP_SECONDS })
    )
      .then(
        async (ending) => {
          await this.ends.drain();
          return ending;
        },
        (error) => (this.isStopped && error instanceof RunnerFailure ? STOPPED : Promise.reject(error)),
      )
      .finally(() => {
        this.isOver = true;
        this.ends.close();
      });
  }

  get hasClosedOutput(): boolean {
    return this.ends.hasClosedOutput;
  }

  get activity(): Activity {
    const { pid, warmPid } = this.runner;
    const activity = this.isConnected ? this.ends.activityBelow(this.way === 'warm' ? warmPid : pid) : 'working';
    return activity === 'reading' && this.ends.hasBacklog ? 'working' : activity;
  }

  send(text: string): void {
    if (!this.isClosing) this.ends.send(text);
  }

  closeInput(): void {
    this.isClosing = true;
    // What is in a pipe is lost if no one has it open.
    if (this.isConnected) this.ends.closeInput();
  }

  stop(): void {
    if (this.isOver) return;
    this.isStopped = true;
    this.runner.close();
  }
}
