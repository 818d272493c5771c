import type { WarmRunner } from '../../program.js';
import { runtimePath } from '../../runtimes.js';
import type { NativeWarming } from '../native-warming.js';

export const windowsWarming: NativeWarming = {
  trapsSystemCalls: false,
  runtimes: [
    {
      name: 'snapshot',
      source: runtimePath('windows', 'warm.c'),
      compileFlags: ['-std=gnu99'],
      // The variables of a library that is a DLL would not be put back.
      linkFlags: ['-static', '-Wl,--wrap=main'],
      needsStatic: true,
      // A program with arguments, as a schema of edits is, runs its constructors for each case.
      serves: ['plain', 'constructing'],
    },
  ],
  runners(executable, _linked, { inMemory, ...setting }) {
    const plain: WarmRunner = { name: 'snapshot', knowsOkStatus: true, command: [executable], ...setting };
    const quickest = { BANRYE_PRELUDE: 'once', ...(inMemory && { BANRYE_STREAMS: 'memory' }) };
    return [
      { ...plain, environment: { ...setting.environment, ...quickest } },
      { ...plain, takesPipes: true },
    ];
  },
};
