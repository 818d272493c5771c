import type { Build } from '../build.js';
import type { Rebuild } from '../copies/copies.js';
import { type BuildOptions, CompileError } from '../language.js';

/** Builds a copy of a program that counts its own work. Undefined if that cannot be built. */
export type CountingCopier = (source: string, rebuild: Rebuild) => Promise<Build | undefined>;

const builtWith =
  (options: BuildOptions): CountingCopier =>
  (source, rebuild) =>
    rebuild(source, options).catch((error) => (error instanceof CompileError ? undefined : Promise.reject(error)));

/** By the language's id. */
export const COUNTING_COPIERS: Readonly<Partial<Record<string, CountingCopier>>> = {
  c: builtWith({ purpose: 'counting' }),
  cpp: builtWith({ purpose: 'counting' }),
  python: builtWith({ purpose: 'counting' }),
  pypy: builtWith({ purpose: 'counting' }),
  java: builtWith({ rewrite: 'counting' }),
};
