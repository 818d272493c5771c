import { importSource, packagePath } from '../bundle.js';

await importSource(packagePath('harness/bench/main.ts'));
