import { type StdioOptions, spawn } from 'node:child_process';
import { closeSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { cacheFolder } from '../bundle.js';
import { type Confinement, confine } from '../exec/confine.js';
import { openNameless, readPart } from '../exec/process.js';
import type { Host } from '../exec/program.js';
import { cached, folderDigest } from './cache.js';
import { CompileError, type Toolchain } from './language.js';
import { shell } from './tools.js';

const COMPILER_LIMITS = { cpuSeconds: 20, dataMegabytes: 2048, fileBytes: 512 * 2 ** 20 };
/** A compiler that waits uses no CPU time. It is stopped after this many times its CPU limit. */
const WALL_FACTOR = 6;
const KEPT_MESSAGE_BYTES = 6000;
const RAN_AWAY =
  /out of memory|memory exhausted|(time|size) limit exceeded|Killed signal|(: |^)[Kk]illed$|java\.lang\.OutOfMemoryError\b/;

let freeSlots = availableParallelism() + 1;
const waiting: (() => void)[] = [];

async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  if (--freeSlots < 0) await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    return await work();
  } finally {
    freeSlots++;
    waiting.shift()?.();
  }
}

let runtimesDigest: string | undefined;

/** A folder in which compilers run, confined like the programs that they build. */
export class BuildFolder {
  private written = '';

  constructor(
    private readonly host: Host,
    readonly toolchain: Toolchain,
    readonly folder: string,
  ) {}

  write(name: string, text: string): void {
    this.written += text;
    writeFileSync(path.join(this.folder, name), text);
  }

  /** Compilers quote the source, whose words say nothing of how the compiler fared. */
  private tellsOfRunningAway(message: string): boolean {
    const isQuoted = (line: string): boolean => this.written.includes(line.replace(/^\s*\d+ \|/, '').trim());
    return message.split('\n').some((line) => RAN_AWAY.test(line) && !isQuoted(line));
  }

  /** Throws `CompileError` with what the tool printed. */
  run(command: readonly string[], limits: Partial<Confinement> = {}): Promise<void> {
    return inTurn(() => this.runNow(command, { ...COMPILER_LIMITS, ...limits }));
  }

  async succeeds(command: readonly string[], limits?: Partial<Confinement>): Promise<boolean> {
    try {
      await this.run(command, limits);
      return true;
    } catch (error) {
      if (error instanceof CompileError) return false;
      throw error;
    }
  }

  /** Something that many builds with this toolchain share, made once. */
  part<T>(
    key: readonly string[],
    make: (buildFolder: BuildFolder) => Promise<T>,
  ): Promise<{ folder: string; made: T }> {
    runtimesDigest ??= folderDigest('harness/exec/runtimes');
    const { command, version } = this.toolchain;
    // A precompiled header is large, and owes nothing to our runtimes.
    const fullKey = [...command, version, ...key, key[0] === 'header' ? '' : runtimesDigest];
    return cached('parts', fullKey, (draft) => make(new BuildFolder(this.host, this.toolchain, draft)));
  }

  private async runNow(
    command: readonly string[],
    limits: Partial<Confinement> & { cpuSeconds: number },
  ): Promise<void> {
    const { folder, toolchain } = this;
    const { words, env } = confine(command, {
      ...limits,
      sandbox: this.host.sandbox,
      folder,
      readable: [...toolchain.roots, cacheFolder('parts'), ...(limits.readable ?? [])],
      writable: [folder, ...(limits.writable ?? [])],
    });
    const log = openNameless(this.host);
    const stdio: StdioOptions = ['ignore', log, log, 'ignore', 'ignore', 'ignore', 'pipe'];
    // Closing the lifeline ends the compiler with all its helpers, which zx's own timeout would look for by `ps`.
    const spawnGuarded = (file: string, options: object): ReturnType<typeof spawn> => {
      const child = spawn(file, { ...options, stdio, detached: true });
      const cut = (): unknown => child.stdio.at(6)?.destroy();
      const timer = setTimeout(cut, limits.cpuSeconds * WALL_FACTOR * 1000);
      return child.once('exit', () => {
        clearTimeout(timer);
        cut();
      });
    };
    const launch = (file: string, _: unknown, options: object): unknown => spawnGuarded(file, options);
    const ending = await shell({ cwd: folder, env, spawn: launch as typeof spawn })`exec ${words}`;
    const message = readPart(log, 0, KEPT_MESSAGE_BYTES).toString().replaceAll(`${folder}/`, '').trim();
    closeSync(log);
    if (ending.ok) return;
    if (/No space left on device/.test(message)) throw new UserError(`the disk is full: cannot build in ${folder}`);
    if (ending.signal || (ending.exitCode ?? 0) > 128 || this.tellsOfRunningAway(message)) {
      throw new CompileError(`The compiler was stopped: it needed too much time or memory.\n${message}`.trim(), true);
    }
    throw new CompileError(message);
  }
}
