import { existsSync, readFileSync } from 'node:fs';
import { runtimePath } from '../../runtimes.js';
import { posixProcesses } from '../posix/processes.js';
import type { Processes } from '../processes.js';
import { SupervisedRunner } from './supervised.js';

function stateOf(pid: number): string {
  // The state follows the command's name, which is in brackets and may hold anything.
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  return stat[stat.lastIndexOf(')') + 2];
}

const portable = posixProcesses(stateOf);

export const linuxProcesses: Processes = {
  ...portable,
  supervisorSource: existsSync('/proc/self/stat') ? runtimePath('supervisor.c') : undefined,
  freshRunner: (host, program) =>
    host.supervisor ? new SupervisedRunner(host, host.supervisor, program) : portable.freshRunner(host, program),
};
