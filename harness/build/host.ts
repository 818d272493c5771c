import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { temporaryFolder } from '../bundle.js';
import type { Host, Sandbox } from '../exec/program.js';
import { system } from '../exec/system/index.js';
import { pruneCache } from './cache.js';
import { BuildFolder } from './folder.js';
import { CompilerInterrupted } from './language.js';
import { c } from './languages/c.js';
import { cpp } from './languages/cpp.js';
import { toolchainOf } from './languages/index.js';
import { ask, findTool, switchedOff } from './tools.js';

export type SandboxChoice = 'auto' | 'require' | 'off';

/** Also clears away the folders of runs that were killed. */
function makeScratch(): string {
  for (const name of fs.readdirSync(tmpdir())) {
    const owner = /^banrye-run-(\d+)-/.exec(name)?.[1];
    if (owner && !system.processes.isRunning(Number(owner)))
      fs.rm(path.join(tmpdir(), name), { recursive: true, force: true }, () => {});
  }
  return temporaryFolder();
}

const REFUSED_NAMESPACES = /uid map|RTM_NEWADDR|RTM_NEWLINK|Permission denied|Operation not permitted|No permissions/;
const APPARMOR_REMEDY =
  'On Ubuntu 24.04 and later, AppArmor refuses it until you run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0 (docs/reference.md#the-sandbox has a narrower and lasting way)';

async function findSandbox(scratch: string): Promise<{ sandbox?: Sandbox; whyNot?: string }> {
  if (system.processes.whyNoSandbox) return { whyNot: system.processes.whyNoSandbox };
  const tool = switchedOff('bubblewrap') ? undefined : await findTool('bwrap');
  if (!tool) return { whyNot: 'bubblewrap is not installed (Linux: apt install bubblewrap)' };
  const sandbox = { path: tool, hasSize: (await ask([tool, '--help']))?.includes('--size') ?? false };
  const buildFolder = new BuildFolder({ sandbox, scratch }, { command: [], version: '', roots: [] }, scratch);
  return buildFolder.run(['true']).then(
    () => ({ sandbox }),
    (error: Error) => {
      const [cause] = ((error instanceof CompilerInterrupted && error.printed) || error.message).split('\n');
      return {
        whyNot: `bubblewrap does not work here (${cause})${REFUSED_NAMESPACES.test(cause) ? `. ${APPARMOR_REMEDY}` : ''}`,
      };
    },
  );
}

async function buildSupervisor(host: Host): Promise<Pick<Host, 'supervisor' | 'stamps'>> {
  const { supervisorSource } = system.processes;
  if (!supervisorSource || switchedOff('proc')) return {};
  const toolchain = (await toolchainOf(c)) ?? (await toolchainOf(cpp));
  if (!toolchain) return {};
  const { folder, made, stamps } = await new BuildFolder(host, toolchain, host.scratch).part(['supervisor'], (part) =>
    part.succeeds([...toolchain.command, '-x', 'c', '-O2', supervisorSource, '-o', 'supervisor']),
  );
  return made ? { supervisor: path.join(folder, 'supervisor'), stamps } : {};
}

/** Finds what this machine offers. `notice` is for the user, when programs will run unconfined and need not. */
export async function prepareHost(choice: SandboxChoice): Promise<{ host: Host; notice?: string }> {
  pruneCache();
  const scratch = makeScratch();
  const { sandbox, whyNot } = choice === 'off' ? ({} as Record<string, undefined>) : await findSandbox(scratch);
  if (whyNot && choice === 'require') throw new UserError(`--sandbox require: ${whyNot}`);
  const supervisor = await buildSupervisor({ sandbox, scratch });
  const notice = whyNot && !system.processes.whyNoSandbox ? `Programs run without a sandbox: ${whyNot}.` : undefined;
  return { host: { sandbox, scratch, ...supervisor }, notice };
}

/** Why programs would run unconfined on this machine, if they would. */
export const whyNoSandbox = async (): Promise<string | undefined> => (await findSandbox(temporaryFolder())).whyNot;
