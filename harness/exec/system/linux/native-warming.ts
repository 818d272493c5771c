import type { WarmRunner } from '../../program.js';
import type { NativeRuntime, NativeWarming } from '../native-warming.js';
import { FORK_RUNTIME, forkRunner } from '../posix/native-warming.js';

/** Flags that make the linker send these calls to the snapshot runner. */
const WRAPPED = [
  'main',
  '_exit',
  'mmap',
  'mmap64',
  'pthread_create',
  'pthread_getattr_np',
  'fork',
  'read',
  '__read',
  'write',
  '__write',
  'writev',
  'clock',
  'clock_gettime',
  'gettimeofday',
  '_ZNSt13random_device9_M_getvalEv',
].map((name) => `-Wl,--wrap=${name}`);

/** Its snapshot is taken after the constructors. Rust's runtime sits on the C library, so it serves Rust too. */
const SNAPSHOT_RUNTIME: NativeRuntime = {
  name: 'snapshot',
  source: FORK_RUNTIME.source,
  compileFlags: ['-DSNAPSHOT'],
  linkFlags: WRAPPED,
  needsStatic: true,
  serves: ['plain', 'rust'],
};

const trapsSystemCalls = process.arch === 'x64';

export const linuxWarming: NativeWarming = {
  trapsSystemCalls,
  runtimes: [SNAPSHOT_RUNTIME, FORK_RUNTIME],
  runners(executable, linked, { inMemory, ...setting }) {
    const fork = forkRunner(executable, setting);
    // This is how a sanitized build runs, whose prelude takes many times as long.
    const forkAtRead = { ...fork, isHurried: true, environment: { ...fork.environment, BANRYE_PRELUDE: 'once' } };
    const forkAtStart = { ...fork, takesPipes: true };
    if (linked !== 'snapshot') return trapsSystemCalls ? [forkAtRead, forkAtStart] : [forkAtStart];
    const snapshot: WarmRunner = { ...fork, name: 'snapshot', knowsOkStatus: false };
    return [...(inMemory ? [{ ...snapshot, environment: { BANRYE_STREAMS: 'memory' } }] : []), snapshot, forkAtStart];
  },
};
