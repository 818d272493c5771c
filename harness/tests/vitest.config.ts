import { fileURLToPath } from 'node:url';
import { defaultExclude, defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('../..', import.meta.url));
/** The second tier: what needs more than g++ and python3, or takes long. */
const FULL = 'harness/tests/full/**/*.test.ts';
/** The third tier: banrye on Windows, or under Wine. */
const WINDOWS = 'harness/tests/windows/**/*.test.ts';

export default defineConfig({
  root,
  resolve: { alias: { banrye: `${root}harness/api.ts` } },
  test: {
    // These only end a test that hangs. Compilers set the pace, and a first run precompiles headers.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        root,
        test: { name: 'quick', include: ['**/*.test.ts'], exclude: [...defaultExclude, FULL, WINDOWS] },
      },
      { extends: true, root, test: { name: 'full', include: [FULL] } },
      { extends: true, root, test: { name: 'windows', include: [WINDOWS] } },
    ],
  },
});
