// The warm runners of a program that is linked with runtimes/warm.c, as the file `warm` in its folder.

import path from 'node:path';
import type { WarmRunner } from '../exec/program.js';

/** Flags that make the linker send these calls to the snapshot runner. */
export const WRAPPED = [
  'main',
  '_exit',
  'mmap',
  'pthread_create',
  'fork',
  'read',
  '__read',
  'write',
  '__write',
  'writev',
].map((name) => `-Wl,--wrap=${name}`);

interface Setting extends Pick<WarmRunner, 'environment' | 'dataMegabytes'> {
  /** Whether its streams may be tried in memory first. */
  readonly inMemory?: boolean;
}

/** `linked` is the best runner that it was linked for. */
export function nativeRunners(folder: string, linked: string, { inMemory, ...setting }: Setting): WarmRunner[] {
  const fork: WarmRunner = { name: 'fork', knowsOkStatus: true, command: [path.join(folder, 'warm')], ...setting };
  if (linked !== 'snapshot') return [fork];
  const snapshot: WarmRunner = { ...fork, name: 'snapshot', knowsOkStatus: false };
  return [...(inMemory ? [{ ...snapshot, environment: { BANRYE_STREAMS: 'memory' } }] : []), snapshot, fork];
}
