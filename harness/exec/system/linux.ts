import { linuxInterpreters } from './linux/interpreters.js';
import { linuxNative } from './linux/native.js';
import { linuxWarming } from './linux/native-warming.js';
import { linuxProcesses } from './linux/processes.js';
import { posixPipes } from './posix/pipes.js';
import { posixShell } from './posix/shell.js';
import type { System } from './system.js';

export const linux: System = {
  processes: linuxProcesses,
  pipes: posixPipes,
  shell: posixShell,
  native: linuxNative,
  nativeWarming: linuxWarming,
  interpreters: linuxInterpreters,
};
