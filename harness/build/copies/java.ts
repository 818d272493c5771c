import type { Build } from '../build.js';
import { type BuildOptions, CompileError } from '../language.js';
import type { Copier } from './copies.js';

/** The source is rewritten during its build, where it has the imports and the classes that a driver adds. */
export const javaCopier: Copier = async (source, rebuild) => {
  const copy = (rewrite: BuildOptions['rewrite']): Promise<Build | undefined> =>
    rebuild(source, { rewrite }).catch((error) => (error instanceof CompileError ? undefined : Promise.reject(error)));
  const [wide, reporting] = await Promise.all([copy('wide'), copy('reporting')]);
  return { wide, reporting };
};
