import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { Cores } from './cores.js';

it('begins a build that may wait only when a core is free, even if the other build fails', async () => {
  const cores = new Cores(1);
  let fail = (_) => {};
  const first = cores.buildNow(() => new Promise((_, reject) => (fail = reject))).catch(() => {});
  let hasBegun = false;
  const second = cores.buildWhenFree(async () => (hasBegun = true));
  await nextTurn();
  expect(hasBegun).toBe(false);
  fail(new Error('it does not compile'));
  await first;
  expect(await second).toBe(true);
});

it('takes from the workers only the cores that compilers have no others for', async () => {
  const cores = new Cores(2);
  void cores.runCompiler(() => new Promise(() => {}));
  await nextTurn();
  expect([1, 2, 4].map((workers) => cores.shareOfEach(workers))).toEqual([1, 2 / 3, 4 / 5]);
});
