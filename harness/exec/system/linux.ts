import { linuxInterpreters } from './linux/interpreters.js';
import { linuxNative } from './linux/native.js';
import { linuxWarming } from './linux/native-warming.js';
import { linuxProcesses } from './linux/processes.js';
import { posixDesktop } from './posix/desktop.js';
import { posixFiles } from './posix/files.js';
import { posixPipes } from './posix/pipes.js';
import { posixShell } from './posix/shell.js';
import type { System } from './system.js';

export const linux: System = {
  processes: linuxProcesses,
  pipes: posixPipes,
  shell: posixShell,
  files: posixFiles,
  desktop: posixDesktop,
  native: linuxNative,
  nativeWarming: linuxWarming,
  interpreters: linuxInterpreters,
};
