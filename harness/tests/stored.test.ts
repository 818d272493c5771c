// What users stored with a release must open whole in every later one. stored/ holds files of each version, as
// that release wrote them: add to it, and never edit it.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { packagePath } from '../bundle.js';
import { TestProject } from './project.js';

it('replays, reports and resumes what version 1 stored', async () => {
  const project = new TestProject();
  fs.cpSync(packagePath('harness/tests/stored/1'), project.root, { recursive: true });
  fs.renameSync(project.path('reports/run'), project.path('reports/_run'));
  const before = project.findings();

  expect(await project.json(['replay'])).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining('damaged'),
    results: [{ status: 'fails', input: '2 1\nD\n' }],
  });
  expect(project.read((await project.json(['report'])).page)).toContain('The rabbit starts on 1.');
  const resumed = await project.json(['fuzz', '--resume']);
  expect(resumed).toMatchObject({
    status: 0,
    seed: 'stored',
    results: [{ cases: expect.any(Number) }, { candidate: 'one.js', verdict: 'WA', expect: 'WA' }],
  });
  expect(project.findings()).toEqual(before);
});
