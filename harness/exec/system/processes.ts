import type { FreshRunner, Host, Program } from '../program.js';

/** Where a process runs, what it may see, and its limits. */
export interface Confinement {
  readonly readable: readonly string[];
  readonly writable?: readonly string[];
  /** The working folder. In the sandbox it is the private /tmp, unless it is also `writable`. */
  readonly folder: string;
  /** Its current folder, where that is not the working folder. */
  readonly startsIn?: string;
  readonly environment?: Readonly<Record<string, string>>;
  readonly stackMegabytes?: number;
  readonly dataMegabytes?: number;
  readonly fileBytes?: number;
  readonly cpuSeconds?: number;
}

/** The process behind a `Channel`, and the files that it shares with the harness. */
export interface Server {
  readonly request: number;
  readonly results: number;
  readonly pid: number | undefined;
  /** Its working folder, as it sees it. */
  readonly workFolder: string;
  readonly exited: Promise<unknown>;
  /** Sends the byte that starts it on a request. */
  wake(): void;
  /** Ends it, with all that it has started. Its files can still be read. */
  end(): void;
  closeFiles(): void;
}

/** `hear` gets the bytes that the server sends. */
export type StartServer = (hear: (bytes: Buffer) => void) => Server;

export type ToolConfinement = Confinement & {
  readonly cpuSeconds: number;
  /** It is ended after so long on the clock, since a tool that waits uses no CPU time. */
  readonly wallSeconds: number;
  /** So much is kept of what it prints. */
  readonly keptBytes: number;
};

export interface ToolEnding {
  /** As a POSIX shell gives it: 127 if it could not start, and 128 + n for death by signal n. */
  readonly status: number;
  /** Both of its streams. */
  readonly printed: string;
  readonly cpuSeconds: number;
  readonly waitedTooLong: boolean;
}

/** Starting, limiting, measuring and ending processes. Each is ended with all that it has started. */
export interface Processes {
  /** Why no program can be put into a sandbox on this system, whatever is installed. */
  readonly whyNoSandbox?: string;
  /** Why shell scripts, and scripts that are started by their first line, cannot be run on this system. */
  readonly whyNoScripts?: string;
  /** The folders on the PATH of a confined process. */
  readonly programFolders: readonly string[];
  /** The C source of a supervisor, which measures fresh runs better than `freshRunner` does without one. */
  readonly supervisorSource?: string;
  freshRunner(host: Host, program: Program): FreshRunner;
  server(host: Host, program: Program, command: readonly string[], limits: Partial<Confinement>): StartServer;
  /** Gives a judge's stack to a program that was built by the user's own command, where its limits cannot. */
  enlargeStack?(file: string): void;
  /** Runs a compiler, or another step of a build. */
  runTool(host: Host, command: readonly string[], confinement: ToolConfinement): Promise<ToolEnding>;
  /** What a tool prints on both streams in the user's own environment, or undefined if it fails. */
  outputOf(command: readonly string[]): Promise<string | undefined>;
  /** A program's output with the line ends that it would have on a judge. */
  asJudged(output: string): string;
  /** False also for a zombie: a process that has ended, though its parent has not yet asked how. */
  isRunning(pid: number): boolean;
  /** Ends what a worker thread had started, once the thread itself has ended. */
  endThoseOf(threadId: number): void;
}

export const confinementOf = (
  program: Program,
  limits: Partial<Confinement>,
): Omit<Confinement, 'folder' | 'writable'> => ({
  ...limits,
  stackMegabytes: limits.stackMegabytes ?? program.allowance.megabytes,
  readable: [program.folder, ...program.readable, ...(limits.readable ?? [])],
  environment: { ...program.environment, ...limits.environment },
});
