import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { runtimePath } from '../exec/confine.js';
import type { Host } from '../exec/program.js';
import { pruneCache } from './cache.js';
import { BuildFolder } from './folder.js';
import { c } from './languages/c.js';
import { cpp } from './languages/cpp.js';
import { toolchainOf } from './languages/index.js';
import { findTool, switchedOff } from './tools.js';

export type SandboxChoice = 'auto' | 'require' | 'off';

export function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Also clears away the folders of runs that were killed. */
function makeScratch(): string {
  for (const name of fs.readdirSync(tmpdir())) {
    const owner = /^banrye-run-(\d+)-/.exec(name)?.[1];
    if (owner && !isRunning(Number(owner)))
      fs.rm(path.join(tmpdir(), name), { recursive: true, force: true }, () => {});
  }
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), `banrye-run-${process.pid}-`)));
  process.once('exit', () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  return scratch;
}

async function findSandbox(scratch: string): Promise<{ sandbox?: string; whyNot?: string }> {
  const sandbox = switchedOff('bubblewrap') ? undefined : await findTool('bwrap');
  if (!sandbox) return { whyNot: 'bubblewrap is not installed (Linux: apt install bubblewrap)' };
  const buildFolder = new BuildFolder({ sandbox, scratch }, { command: [], version: '', roots: [] }, scratch);
  return buildFolder.run(['/bin/sh', '-c', ':']).then(
    () => ({ sandbox }),
    (error: Error) => ({ whyNot: `bubblewrap does not work here (${error.message.split('\n')[0]})` }),
  );
}

async function buildSupervisor(host: Host): Promise<string | undefined> {
  if (process.platform !== 'linux' || switchedOff('proc') || !fs.existsSync('/proc/self/stat')) return undefined;
  const toolchain = (await toolchainOf(c)) ?? (await toolchainOf(cpp));
  if (!toolchain) return undefined;
  const { folder, made } = await new BuildFolder(host, toolchain, host.scratch).part(['supervisor'], (shop) =>
    shop.succeeds([...toolchain.command, '-x', 'c', '-O2', runtimePath('supervisor.c'), '-o', 'supervisor']),
  );
  return made ? path.join(folder, 'supervisor') : undefined;
}

/** Finds what this machine offers. `notice` is for the user, when programs will run unconfined. */
export async function prepareHost(choice: SandboxChoice): Promise<{ host: Host; notice?: string }> {
  pruneCache();
  const scratch = makeScratch();
  const { sandbox, whyNot } = choice === 'off' ? ({} as Record<string, undefined>) : await findSandbox(scratch);
  if (whyNot && choice === 'require') throw new UserError(`--sandbox require: ${whyNot}`);
  const supervisor = await buildSupervisor({ sandbox, scratch });
  return { host: { sandbox, supervisor, scratch }, notice: whyNot && `Programs run without a sandbox: ${whyNot}.` };
}
