import { SYSTEM_NAME } from './early.js';
import { linux } from './linux.js';
import { macos } from './macos.js';
import type { System } from './system.js';
import { windows } from './windows.js';

export const system: System = { linux, macos, windows }[SYSTEM_NAME];
