// The warm runners of a program that is linked with runtimes/warm.c, as the file `warm` in its folder.

import path from 'node:path';
import type { WarmRunner } from '../exec/program.js';
import { system } from '../exec/system/index.js';

/** Flags that make the linker send these calls to the snapshot runner. */
export const WRAPPED = [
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

interface Setting extends Pick<WarmRunner, 'environment' | 'dataMegabytes'> {
  /** Whether its streams may be tried in memory first. */
  readonly inMemory?: boolean;
}

/** `linked` is the best runner that it was linked for. */
export function nativeRunners(folder: string, linked: string, { inMemory, ...setting }: Setting): WarmRunner[] {
  const fork: WarmRunner = { name: 'fork', knowsOkStatus: true, command: [path.join(folder, 'warm')], ...setting };
  // This is how a sanitized build runs, whose prelude takes many times as long.
  const forkAtRead = { ...fork, isHurried: true, environment: { ...fork.environment, BANRYE_PRELUDE: 'once' } };
  const forkAtStart = { ...fork, takesPipes: true };
  if (linked !== 'snapshot') return system.nativeWarming.trapsSystemCalls ? [forkAtRead, forkAtStart] : [forkAtStart];
  const snapshot: WarmRunner = { ...fork, name: 'snapshot', knowsOkStatus: false };
  return [...(inMemory ? [{ ...snapshot, environment: { BANRYE_STREAMS: 'memory' } }] : []), snapshot, forkAtStart];
}
