import { packagePath } from '../bundle.js';

/** A file of the code that runs beside a program. */
export const runtimePath = (...name: string[]): string => packagePath('harness/exec/runtimes', ...name);
