import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { BuildFolder } from './folder.js';
import { CompileError, CompilerInterrupted } from './language.js';

const TOOLCHAIN = { command: [], version: '', roots: [] };
const sh = (script: string): string[] => ['/bin/sh', '-c', script];
let root: string;

beforeEach(() => {
  root = fs.mkdtempSync(path.join(tmpdir(), 'folder-test-'));
  vi.stubEnv('BANRYE_CACHE', path.join(root, 'cache'));
});
afterEach(() => fs.rmSync(root, { recursive: true }));

const buildFolder = (): BuildFolder => new BuildFolder({ scratch: root }, TOOLCHAIN, root);
const errorOf = (script: string, limits = {}): Promise<unknown> =>
  buildFolder()
    .run(sh(script), limits)
    .catch((error) => error);

it.each([
  'kill -KILL $$',
  'kill -TERM $$',
  'echo "g++: fatal error: Killed signal terminated program cc1plus"; exit 1',
  'echo "collect2: fatal error: ld terminated with signal 9 [Killed]"; exit 1',
  'echo "clang: error: unable to execute command: Killed"; exit 1',
  'echo "command-line-arguments: /go/compile: signal: killed"; exit 1',
  'exec ./no-such-compiler',
])('does not blame the source for `%s`', async (script) => {
  expect(await errorOf(script)).toBeInstanceOf(CompilerInterrupted);
});

it('tries a killed compiler once more', async () => {
  expect(await errorOf('[ -e tried ] || { : > tried; kill -KILL $$; }')).toBeUndefined();
});

it.each([
  ['echo "./main.go:5:2: undefined: killed"; exit 1', false],
  ['echo "cc1plus: out of memory allocating 8 bytes"; exit 1', true],
  ['while :; do :; done', true],
])('blames the source for `%s`', async (script, ranAway) => {
  const error = await errorOf(script, { cpuSeconds: 1 });
  expect(error).toBeInstanceOf(CompileError);
  expect(error).toMatchObject({ ranAway });
});

it('does not blame a source that was deleted under the compiler', async () => {
  const folder = buildFolder();
  folder.write('main.c', 'int main() {}');
  await expect(folder.run(sh('rm main.c; exit 1'))).rejects.toThrow('deleted or changed during a build');
});

it.each([
  ['kill -KILL $$', true],
  ['echo "out of memory"; exit 1', true],
  ['echo "unknown flag"; exit 1', false],
])('after `%s` in a part, whether the next run tries again is %s', async (script, triesAgain) => {
  const buildWith = async (command: string): Promise<boolean> => {
    const host = { scratch: fs.mkdtempSync(path.join(root, 'run-')) };
    const make = async (folder: BuildFolder): Promise<boolean> =>
      (await folder.part(['part'], (part) => part.succeeds(sh(command)))).made;
    return (await BuildFolder.cached(host, TOOLCHAIN, 'builds', ['build'], make)).made;
  };
  expect([await buildWith(script), await buildWith(':')]).toEqual([false, triesAgain]);
});
