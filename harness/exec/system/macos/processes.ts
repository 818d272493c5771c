import { execFileSync } from 'node:child_process';
import { posixProcesses } from '../posix/processes.js';
import type { Processes } from '../processes.js';

const stateOf = (pid: number): string =>
  execFileSync('/bin/ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).trim()[0];

export const macosProcesses: Processes = { ...posixProcesses(stateOf), whyNoSandbox: 'banrye has none on macOS' };
