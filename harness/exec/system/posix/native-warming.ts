import type { WarmRunner } from '../../program.js';
import { runtimePath } from '../../runtimes.js';
import type { NativeRuntime, NativeWarming } from '../native-warming.js';

export const FORK_RUNTIME: NativeRuntime = {
  name: 'fork',
  source: runtimePath('warm.c'),
  compileFlags: [],
  linkFlags: [],
  needsStatic: false,
  serves: ['plain', 'constructing', 'sanitized'],
};

export const forkRunner = (executable: string, setting: Partial<WarmRunner>): WarmRunner => ({
  name: 'fork',
  knowsOkStatus: true,
  command: [executable],
  ...setting,
});

export const posixWarming: NativeWarming = {
  trapsSystemCalls: false,
  runtimes: [FORK_RUNTIME],
  runners: (executable, _linked, { inMemory, ...setting }) => [
    forkRunner(executable, { ...setting, takesPipes: true }),
  ],
};
