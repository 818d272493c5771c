import fs from 'node:fs';
import { afterEach, expect, it, vi } from 'vitest';
import { TestProject } from '../tests/project.js';
import { listingOf } from './listing.js';

afterEach(() => vi.restoreAllMocks());

it('takes the files of OneDrive, which Windows lists as links, and still follows no real link', async () => {
  const project = new TestProject({ 'class/kim/a.py': 'print(1)', 'class/lee.py': 'print(2)' });
  fs.symlinkSync('lee.py', project.path('class/park.py'));
  vi.spyOn(fs.Dirent.prototype, 'isSymbolicLink').mockReturnValue(true);
  for (const question of ['isFile', 'isDirectory']) vi.spyOn(fs.Dirent.prototype, question).mockReturnValue(false);
  expect(await listingOf(project.path('class'), project.root)).toMatchObject({
    files: [{ name: 'kim/a.py' }, { name: 'lee.py' }],
    passedOver: [{ file: 'park.py', reason: expect.stringContaining('it is a link') }],
  });
});
