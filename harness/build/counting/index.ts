import type { Build } from '../build.js';
import type { Rebuild } from '../copies/copies.js';

/** Builds a copy of a program that counts its own work. Undefined if that cannot be built. */
export type CountingCopier = (source: string, rebuild: Rebuild) => Promise<Build | undefined>;

/** By the language's id. */
export const COUNTING_COPIERS: Readonly<Partial<Record<string, CountingCopier>>> = {};
