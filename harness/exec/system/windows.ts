import type { System } from './system.js';
import { windowsDesktop } from './windows/desktop.js';
import { windowsFiles } from './windows/files.js';
import { windowsInterpreters } from './windows/interpreters.js';
import { windowsNative } from './windows/native.js';
import { windowsWarming } from './windows/native-warming.js';
import { windowsPipes } from './windows/pipes.js';
import { windowsProcesses } from './windows/processes.js';
import { windowsShell } from './windows/shell.js';

export const windows: System = {
  processes: windowsProcesses,
  pipes: windowsPipes,
  shell: windowsShell,
  files: windowsFiles,
  desktop: windowsDesktop,
  native: windowsNative,
  nativeWarming: windowsWarming,
  interpreters: windowsInterpreters,
};
