import { macosInterpreters } from './macos/interpreters.js';
import { macosNative } from './macos/native.js';
import { macosProcesses } from './macos/processes.js';
import { posixDesktop } from './posix/desktop.js';
import { posixFiles } from './posix/files.js';
import { posixWarming } from './posix/native-warming.js';
import { posixPipes } from './posix/pipes.js';
import { posixShell } from './posix/shell.js';
import type { System } from './system.js';

export const macos: System = {
  processes: macosProcesses,
  pipes: posixPipes,
  shell: posixShell,
  files: posixFiles,
  desktop: posixDesktop,
  native: macosNative,
  nativeWarming: posixWarming,
  interpreters: macosInterpreters,
};
