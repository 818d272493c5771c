import { expect, it } from 'vitest';
import { classModel } from '../tests/class-model.js';
import { gradebook } from './csv.js';
import { Terminal } from './terminal.js';

it('gives a reason of several lines as running text', async () => {
  const skipped = [{ problem: 'ab', candidate: 'a.c', reason: 'it cannot be built.\r\nIt uses strsep\n  and fork\n' }];
  const wanted = 'it cannot be built. It uses strsep; and fork';
  expect(await new Terminal(false, '.').run([], [], { skipped }, [])).toEqual([`Skipped ab/a.c: ${wanted}`]);
  expect(gradebook({ ...classModel(2), skipped })).toContain(`,${wanted},`);
});
