import path from 'node:path';
import type { Stamps } from './stamps.js';

/** What a judge allows one run. */
export interface Allowance {
  readonly seconds: number;
  readonly megabytes: number;
}

export interface WarmRunner {
  readonly name: 'snapshot' | 'fork' | 'reuse' | 'loader';
  readonly command: readonly string[];
  readonly environment?: Readonly<Record<string, string>>;
  /** Whether it can take a program's `okStatus` for success. */
  readonly knowsOkStatus?: boolean;
  /** Whether it can run a case on the pipes of a dialogue; see piped.ts. */
  readonly takesPipes?: boolean;
  /** Its first batch has no extra time for the program's prelude, which could use up a short search. */
  readonly isHurried?: boolean;
  /** A cap on its writable memory, where the runtime has no cap of its own. */
  readonly dataMegabytes?: number;
  /** Where it needs a smaller stack than the program is allowed. */
  readonly stackMegabytes?: number;
}

/** How a language says on standard error what went wrong, and where. Each pattern has one group. */
export interface CrashPatterns {
  readonly what: RegExp;
  readonly line: RegExp;
  /** Whether the innermost call is printed last. */
  readonly innermostLast?: boolean;
  /** The last line that the author wrote, where a driver follows it. */
  readonly lastLine?: number;
  /** The names of the program's own headers and modules. */
  readonly modules?: readonly string[];
  readonly outOfMemory: RegExp;
  readonly missingModule?: RegExp;
}

/** A built program, as plain data that any worker can run. */
export interface Program {
  readonly folder: string;
  /** The folder that it was built in, which its debug information names. */
  readonly builtIn?: string;
  /** Its files as they were built. */
  readonly stamps?: Stamps;
  readonly command: readonly string[];
  /** Fastest first. */
  readonly warm: readonly WarmRunner[];
  readonly environment?: Readonly<Record<string, string>>;
  /** What the sandbox must let it read, besides the system. */
  readonly readable: readonly string[];
  readonly allowance: Allowance;
  /** The resident memory that counts as too much. A runtime with a heap limit of its own gets room beside it. */
  readonly residentMegabytes: number;
  /** A program that prints more gets OLE. */
  readonly outputBytes: number;
  readonly crash: CrashPatterns;
  /** The exit status that means success, where that is not 0. Its runner reports it as 0. */
  readonly okStatus?: number;
  /** A second exit status that means success, beside 0. */
  readonly otherOkStatus?: number;
  /** They follow those of each call. */
  readonly arguments?: readonly string[];
  /** Laid in its working folder for each fresh run. */
  readonly files?: Call['files'];
  /** Its current folder in a fresh run, where that is not its working folder. */
  readonly startsIn?: string;
  /**
   * Files that it may write in its working folder in a fresh run. If it writes the first, that is its output, and not
   * what it printed. Each other one that it writes follows the output after a zero byte.
   */
  readonly outputFiles?: readonly string[];
}

/** How a problem's judge calls one of its programs. */
export type Calling = Pick<Program, 'okStatus' | 'arguments'>;

export interface Sandbox {
  /** The path of bubblewrap. */
  readonly path: string;
  /** Whether it can limit the size of /tmp, which 0.6 cannot. */
  readonly hasSize: boolean;
}

/** What this machine adds to plain Node calls. */
export interface Host {
  readonly sandbox?: Sandbox;
  readonly supervisor?: string;
  /** The supervisor's files as they were built. */
  readonly stamps?: Stamps;
  /** A temporary folder that is removed when the run ends. */
  readonly scratch: string;
}

/** What one run of a program is given. */
export interface Call {
  readonly input: string;
  readonly arguments?: readonly string[];
  /** Laid in the program's working folder. */
  readonly files?: Readonly<Record<string, string>>;
}

export interface Job extends Call {
  readonly cpuSeconds: number;
  /** How long it may wait, for a program that has another to wait for. */
  readonly asleepSeconds?: number;
  /** So many of the first arguments are paths in its working folder. They are made absolute, since a script may leave it. */
  readonly pathArguments?: number;
  /** Files that it may write in its working folder. Its ending has the end of each. */
  readonly filesToRead?: readonly string[];
  /** How long those ends may be, where that is not `READ_BYTES`. */
  readonly readBytes?: number;
  /** Whether its ending must have `unreadBytes`. */
  readonly countsUnread?: boolean;
  /** The names of the pipes that are its input and output, on a system whose fresh runner opens them. */
  readonly pipes?: readonly [input: string, output: string];
}

export const READ_BYTES = 8192;
/** So many bytes are kept of the output of a program that was stopped at a limit. */
export const KEPT_OF_STOPPED_OUTPUT = 4096;

export const argumentsIn = (workFolder: string, { arguments: words = [], pathArguments = 0 }: Job): string[] =>
  words.map((word, at) => (at < pathArguments ? path.join(workFolder, word) : word));

export const STOPS = ['none', 'time', 'asleep', 'memory', 'output', 'processes'] as const;

/** How a fresh process ended. */
export interface Ending {
  /** The limit for which it was stopped. */
  readonly stop: (typeof STOPS)[number];
  readonly code: number;
  /** The exit status as the program gave it, where `okStatus` has made another `code` of it. */
  readonly status?: number;
  readonly signal: number;
  readonly seconds: number;
  readonly megabytes: number;
  readonly leftChildren: boolean;
  readonly stdout: string;
  readonly stderr: string;
  /** Those of the job's `filesToRead` that exist. */
  readonly files?: Readonly<Record<string, string>>;
  /** How much of its input lies beyond its last read. What its buffers took in may count as read. */
  readonly unreadBytes?: number;
}

export interface FreshRunner {
  /** The process that its programs descend from. */
  readonly pid: number | undefined;
  run(job: Job): Promise<Ending>;
  close(): void;
}

/** The harness's own process around a program broke. That says nothing about the program's answers. */
export class RunnerFailure extends Error {
  constructor(
    message: string,
    /** The `folder` of the program whose runner broke. There is none when the run was only stopped. */
    readonly folder?: string,
    /** Trying again would not help: the program cannot run on this machine. */
    readonly isLasting: boolean = false,
  ) {
    super(message);
  }
}

export const endsWell = ({ stop, code, signal }: Ending): boolean => stop === 'none' && !code && !signal;
