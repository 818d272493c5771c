import { importSource, packagePath } from './bundle.js';

export const { problem, solver, arbitrary, differential } = await importSource(packagePath('harness/api.ts'));
