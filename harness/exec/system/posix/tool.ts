import { type StdioOptions, spawn } from 'node:child_process';
import { closeSync } from 'node:fs';
import { constants } from 'node:os';
import { $, type Options, type Shell } from 'zx/core';
import { readPart } from '../../descriptors.js';
import type { Host } from '../../program.js';
import { runtimePath } from '../../runtimes.js';
import type { ToolConfinement, ToolEnding } from '../processes.js';
import { confine } from './confine.js';
import { openNameless } from './group.js';
import { childSeconds } from './portable.js';
import { posixShell } from './shell.js';

/** zx on the POSIX shell, since a machine with Node alone may have no bash. */
export const sh = (options: Partial<Options> = {}): Shell =>
  $({ shell: '/bin/sh', prefix: '', postfix: '', quote: posixShell.quote, quiet: true, nothrow: true, ...options });

export async function outputOf(command: readonly string[]): Promise<string | undefined> {
  const output = await sh({ stdio: ['ignore', 'pipe', 'pipe'] })`${command}`;
  return output.ok ? `${output.stdout}${output.stderr}` : undefined;
}

export async function runTool(
  host: Host,
  command: readonly string[],
  confinement: ToolConfinement,
): Promise<ToolEnding> {
  const { words, env } = confine(host.sandbox, ['/bin/sh', runtimePath('timed.sh'), ...command], confinement);
  const [log, times] = [openNameless(host), openNameless(host)];
  const stdio: StdioOptions = ['ignore', log, log, times, 'ignore', 'ignore', 'pipe'];
  let waitedTooLong = false;
  // Closing the lifeline ends the compiler with all its helpers, which zx's own timeout would look for by `ps`.
  const spawnGuarded = (file: string, _: unknown, options: object): unknown => {
    const child = spawn(file, { ...options, stdio, detached: true });
    const cut = (): unknown => child.stdio.at(6)?.destroy();
    const giveUp = (): void => {
      waitedTooLong = true;
      cut();
    };
    const timer = setTimeout(giveUp, 1000 * confinement.wallSeconds);
    const finish = (): void => {
      clearTimeout(timer);
      cut();
    };
    return child.once('exit', finish).once('error', finish);
  };
  try {
    const { exitCode, signal } = await sh({
      cwd: confinement.startsIn ?? confinement.folder,
      env,
      spawn: spawnGuarded as typeof spawn,
    })`exec ${words}`;
    return {
      status: signal ? 128 + constants.signals[signal] : (exitCode ?? 127),
      printed: readPart(log, 0, confinement.keptBytes).toString(),
      cpuSeconds: childSeconds(readPart(times, 0, 256).toString()),
      waitedTooLong,
    };
  } finally {
    closeSync(log);
    closeSync(times);
  }
}
