import { mkdirSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { writing } from '../base/files.js';
import { cacheFolder, discard } from '../bundle.js';
import type { Host } from '../exec/program.js';
import { changedFile, stampsOf } from '../exec/stamps.js';
import { system } from '../exec/system/index.js';
import type { ToolCall } from '../exec/system/native.js';
import type { Confinement } from '../exec/system/processes.js';
import { type Artifact, cached, folderDigest } from './cache.js';
import { type Companions, NO_COMPANIONS } from './companions.js';
import { CORES } from './cores.js';
import { CompileError, CompilerInterrupted, type Toolchain } from './language.js';
import { decodeText } from './source.js';

type Limits = Partial<Confinement> & { cpuSeconds: number; keptBytes?: number };

const COMPILER_LIMITS = { cpuSeconds: 20, dataMegabytes: 2048, fileBytes: 512 * 2 ** 20 };
/** A compiler that waits uses no CPU time. It is stopped after this many times its CPU limit. */
const WALL_FACTOR = 6;
/** The kernel and the shell count CPU time a little differently, so this share of the limit counts as all of it. */
const SPENT_SHARE = 0.9;
const KEPT_MESSAGE = { shown: 6000, whole: 2 ** 23, listing: 2 ** 28 };

const DISK_FULL = /No space left on device|Disk quota exceeded|not enough space on the disk/;
const RAN_AWAY = /out of memory|memory exhausted|(time|size) limit exceeded|java\.lang\.OutOfMemoryError\b/;
/** How tools tell that a helper of theirs was killed, or could not be started. */
const HELPER_INTERRUPTED = new RegExp(
  [
    '(Killed|Terminated|Interrupt|Hangup|Quit) signal terminated', // GCC
    'terminated with signal (1|2|3|9|15) ', // GCC's linker
    'unable to execute command: (Killed|Terminated|Interrupt|Hangup|Quit)', // Clang
    'signal: (killed|terminated|interrupt|hangup|quit)$', // Go
    'signal: (1|2|3|9|15)\\W+SIG', // Rust
    'Resource temporarily unavailable',
    '^bwrap: ',
  ].join('|'),
);
const { SIGHUP, SIGINT, SIGQUIT, SIGKILL, SIGTERM } = constants.signals;
/** A shell's statuses for a command that it could not start, and for one that was told to end. */
const INTERRUPTED_STATUSES = [126, 127, ...[SIGHUP, SIGINT, SIGQUIT, SIGKILL, SIGTERM].map((signal) => 128 + signal)];

interface Attempt {
  /** As a shell gives it: death by signal n is 128 + n. */
  readonly status: number;
  readonly message: string;
  readonly isOutOfTime: boolean;
}

const unlessFailed =
  <T>(otherwise: T) =>
  (error: unknown): T => {
    if (error instanceof CompileError || error instanceof CompilerInterrupted) return otherwise;
    throw error;
  };

/** A folder in which compilers run, confined like the programs that they build. */
export class BuildFolder {
  private written = '';
  /** The sources and parts that its tools read. */
  private readonly inputs: Record<string, string> = {};
  /** False once a tool was stopped, here or in a part: another day it may get further. */
  private cacheable = true;

  constructor(
    private readonly host: Host,
    readonly toolchain: Toolchain,
    readonly folder: string,
  ) {}

  /** What `make` builds in a new folder, or the same from the cache. */
  static cached<T>(
    host: Host,
    toolchain: Toolchain,
    section: 'builds' | 'parts',
    key: readonly string[],
    make: (buildFolder: BuildFolder) => Promise<T>,
  ): Promise<Artifact<T>> {
    return cached(host, section, [...toolchain.command, toolchain.version, ...key], async (draft) => {
      const buildFolder = new BuildFolder(host, toolchain, draft);
      const made = await make(buildFolder);
      return { made, cacheable: buildFolder.cacheable };
    });
  }

  write(name: string, text: string): void {
    this.written += text;
    const file = path.join(this.folder, name);
    writing(file, () => {
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, text);
    });
    Object.assign(this.inputs, stampsOf([file]));
  }

  /** `change` turns each one's text into what is built. */
  writeCompanions(
    { files, home }: Companions = NO_COMPANIONS,
    folder = '.',
    change: (text: string, name: string) => string = (text) => text,
  ): void {
    mkdirSync(path.join(this.folder, folder, home), { recursive: true });
    for (const [name, bytes] of files) this.write(path.join(folder, name), change(decodeText(bytes).text, name));
  }

  /** Throws `CompileError` with what the tool printed, or `CompilerInterrupted` if two tries were cut short. */
  async run(command: readonly string[], limits: Partial<Confinement> = {}): Promise<void> {
    await this.tryTwice(command, { ...COMPILER_LIMITS, ...limits });
  }

  /** For a step that the build can do without. */
  succeeds(command: readonly string[], limits?: Partial<Confinement>): Promise<boolean> {
    return this.run(command, limits).then(() => true, unlessFailed(false));
  }

  /** What such a step prints, or undefined if it fails. */
  printedBy(command: readonly string[], limits?: Partial<Confinement>): Promise<string | undefined> {
    const keptBytes = KEPT_MESSAGE.listing;
    return this.tryTwice(command, { ...COMPILER_LIMITS, ...limits, keptBytes }).catch(unlessFailed(undefined));
  }

  /** Removes files that the finished build does not need. */
  discard(...names: string[]): void {
    for (const name of names) discard(path.join(this.folder, name));
  }

  private async tryTwice(command: readonly string[], limits: Limits): Promise<string> {
    for (let tries = 1; ; tries++) {
      const attempt = await CORES.runCompiler(() => this.runTool(command, limits));
      const error = this.errorOf(attempt, command);
      if (!error) return attempt.message;
      if (error instanceof CompilerInterrupted && tries < 2) continue;
      if (!(error instanceof CompileError) || error.ranAway) this.cacheable = false;
      throw error;
    }
  }

  /** Something that many builds with this toolchain share, made once. A finished build must not refer to it. */
  async part<T>(key: readonly string[], make: (buildFolder: BuildFolder) => Promise<T>): Promise<Artifact<T>> {
    // A precompiled header is large, and owes nothing to our runtimes.
    const fullKey = [...key, key[0] === 'header' ? '' : folderDigest('harness/exec/runtimes')];
    const part = await BuildFolder.cached(this.host, this.toolchain, 'parts', fullKey, make);
    this.cacheable &&= part.cacheable;
    Object.assign(this.inputs, part.stamps);
    return part;
  }

  /** Compilers quote the source, whose words say nothing of how the compiler fared. */
  private says(message: string, pattern: RegExp): boolean {
    const isQuoted = (line: string): boolean => this.written.includes(line.replace(/^\s*\d+ \|/, '').trim());
    return message.split('\n').some((line) => pattern.test(line) && !isQuoted(line));
  }

  private errorOf({ status, message: whole, isOutOfTime }: Attempt, [tool]: readonly string[]): Error | undefined {
    if (status === 0) return undefined;
    const message = whole.slice(0, KEPT_MESSAGE.shown);
    if (this.says(message, DISK_FULL)) return new UserError(`the disk is full: cannot build in ${this.folder}`);
    const changed = changedFile(this.inputs);
    if (changed) return new UserError(`${changed} was deleted or changed during a build. Run the command again.`);
    // Our own limit on time ends a tool by the same signal as the system does, so the limits are looked at first.
    const isOverLimit = isOutOfTime || this.says(message, RAN_AWAY);
    if (!isOverLimit && (INTERRUPTED_STATUSES.includes(status) || this.says(message, HELPER_INTERRUPTED)))
      return new CompilerInterrupted(path.basename(tool), message);
    return isOverLimit || status > 128
      ? new CompileError(`The compiler was stopped: it needed too much time or memory.\n${message}`.trim(), true)
      : new CompileError(message, false, whole);
  }

  private async runTool(command: readonly string[], limits: Limits): Promise<Attempt> {
    const { folder, toolchain, host } = this;
    const call: ToolCall = toolchain.isNative ? system.native.toolCall(command, folder) : { command };
    const { status, printed, cpuSeconds, waitedTooLong } = await system.processes.runTool(host, call.command, {
      keptBytes: KEPT_MESSAGE.whole,
      ...limits,
      environment: { ...call.environment, ...limits.environment },
      wallSeconds: WALL_FACTOR * limits.cpuSeconds,
      folder,
      readable: [
        ...toolchain.roots,
        cacheFolder('parts'),
        path.join(host.scratch, 'parts'),
        ...(limits.readable ?? []),
      ],
      writable: [folder, ...(limits.writable ?? [])],
    });
    return {
      status,
      message: printed.replaceAll(folder + path.sep, '').trim(),
      isOutOfTime: waitedTooLong || cpuSeconds >= SPENT_SHARE * limits.cpuSeconds,
    };
  }
}
