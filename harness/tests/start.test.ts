import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { packagePath } from '../bundle.js';

it('keeps a script’s compiled code, and makes it again if it is damaged', () => {
  const cache = mkdtempSync(path.join(tmpdir(), 'banrye-start-'));
  onTestFinished(() => rmSync(cache, { recursive: true }));
  const entry = path.join(cache, 'entry.ts');
  writeFileSync(entry, 'const sum: number = 1 + 2;\nconsole.log(String(sum));\n');
  const start = `import { runScript, scriptOf } from '${pathToFileURL(packagePath('harness/bundle.js'))}';
    runScript(await scriptOf(${JSON.stringify(entry)}));`;
  const run = () =>
    execFileSync(process.execPath, ['--input-type=module', '-e', start], {
      env: { ...process.env, BANRYE_CACHE: cache },
      encoding: 'utf8',
    });

  expect(run()).toBe('3\n');
  const folder = path.join(cache, 'modules');
  const compiled = path.join(folder, readdirSync(folder).find((name) => name.includes(process.version)) ?? '');
  const { ino } = statSync(compiled);
  expect([run(), statSync(compiled).ino]).toEqual(['3\n', ino]);

  const damaged = readFileSync(compiled).fill(255, 200);
  writeFileSync(compiled, damaged);
  expect([run(), readFileSync(compiled).equals(damaged)]).toEqual(['3\n', false]);
});
