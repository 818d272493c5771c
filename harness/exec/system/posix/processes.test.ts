import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { system } from '../index.js';

const { isRunning } = system.processes;

it('counts a live process as running, and neither a zombie nor one that is gone', async () => {
  // `cat` never asks how the shell's child ended.
  const parent = spawn('/bin/sh', ['-c', 'sleep 600 & echo $!; exec cat']);
  onTestFinished(() => void parent.kill());
  const child = Number(String(await once(parent.stdout, 'data')));
  parent.stdin.write('\n');
  await once(parent.stdout, 'data');
  expect(isRunning(child)).toBe(true);

  process.kill(child, 'SIGKILL');
  await expect.poll(() => isRunning(child), { timeout: 60_000 }).toBe(false);
  expect(process.kill(child, 0)).toBe(true);

  parent.stdin.end();
  await once(parent, 'exit');
  expect(isRunning(parent.pid as number)).toBe(false);
});
