import type { Job, Program } from '../program.js';

/** `reading` is blocked on a pipe. `polling` may wait for a pipe or for a timer. */
export type Activity = 'working' | 'reading' | 'polling' | 'asleep' | 'unknown';

/** Our ends of the two pipes of one run. */
export interface PipeEnds {
  /** What the run's job must have. */
  readonly job: Partial<Job>;
  /** Whether the program has closed its output, and all that it said has been heard. */
  readonly hasClosedOutput: boolean;
  /** Whether some of what was sent has yet to enter the pipe. */
  readonly hasBacklog: boolean;
  /** Call this once the program has opened both pipes. */
  noteConnected(): void;
  activityBelow(pid: number | undefined): Activity;
  send(text: string): void;
  /** Closes the program's input once all is sent. The program must have connected. */
  closeInput(): void;
  /** Hears what is left, after the run has ended. */
  drain(): void | Promise<void>;
  close(): void;
}

/** The pipes of a dialogue. Whoever connects a program to them writes one byte first, to say that both are open. */
export interface Pipes {
  /** A path that a piped program can write to. What it writes there is its ending's `stdout`. */
  readonly resultPath: string;
  /** What a fresh run needs to use the pipes of `folder`. */
  prepare(program: Program, folder: string): Partial<Program>;
  /** `hear` gets the program's output, with the line ends that it would have on a judge. */
  open(folder: string, hear: (bytes: Buffer) => void): PipeEnds;
}
