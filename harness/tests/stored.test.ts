// What users stored with a release must open whole in every later one. stored/ holds files of each version, as
// that release wrote them: add to it, and never edit it.

import fs from 'node:fs';
import { expect, it } from 'vitest';
import { digest, packagePath } from '../bundle.js';
import { NOTES, UNEXPLAINED } from '../model/explanation.js';
import { findingSchema } from '../model/finding.js';
import { migrateRemembered } from '../model/migrations.js';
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

it('checks a file against what version 1 remembered for it', async () => {
  const project = new TestProject({ 'a.py': 'print(min(8, int(input())))', 'brute.py': 'print(input())' });
  const stored = fs.readFileSync(packagePath('harness/tests/stored/1/remembered.json'), 'utf8');
  const place = `reports/_checks/${digest(project.path('a.py')).slice(0, 20)}.json`;
  project.write({ [place]: stored.replaceAll('/home/kim', project.root) });
  expect(await project.json(['check', 'a.py', '--cases', '200', '--seed', '1'])).toMatchObject({
    format: 'n:1..9',
    counterexample: { input: '9\n' },
    tried: { slowest: { limit: 11 } },
  });
});

it('replays what version 2 stored, and checks a file against what it remembered', async () => {
  const project = new TestProject({ 'a.py': 'print(min(8, int(input())))', 'brute.py': 'print(input())' });
  const stored = (name) =>
    fs.readFileSync(packagePath('harness/tests/stored/2', name), 'utf8').replaceAll('/home/kim', project.root);
  project.write({ [`reports/_checks/${digest(project.path('a.py')).slice(0, 20)}.json`]: stored('remembered.json') });
  for (const name of fs.readdirSync(packagePath('harness/tests/stored/2/5a1a304a63')))
    project.write({ [`reports/_checks/stress-brute/a.py/5a1a304a63/${name}`]: stored(`5a1a304a63/${name}`) });
  expect((await project.json(['replay'])).results).toMatchObject([{ status: 'fails', legality: 'format' }]);
  expect(await project.json(['check', 'a.py', '--cases', '50'])).toMatchObject({
    findings: ['5a1a304a63'],
    newFindings: [],
  });
});

it.each([
  [{}, 'format'],
  [{ legality: 'guessed' }, 'guessed'],
  [{ generatorsHash: 'a' }, 'generator'],
  [{ generatorsHash: 'a', explanation: { ...UNEXPLAINED, notes: [NOTES.unchecked] } }, 'unchecked'],
  [{ checked: { file: 'a.py', origin: { kind: 'folder', folder: '1000', include: [] } } }, 'validator'],
])('knows who vouches for the input of a version 1 finding with %j', (fields, legality) => {
  const file = packagePath('harness/tests/stored/1/reports/zigzag-rabbit/one.js/231e72b8b6/finding.json');
  expect(findingSchema.parse({ ...JSON.parse(fs.readFileSync(file, 'utf8')), ...fields }).legality).toBe(legality);
});

it('keeps the meaning that zeros before a bound had in version 1', () => {
  const origin = { kind: 'classic', format: 'h:00..23 p:0.00..1.00 t:{07:05} s:"a:01"' };
  expect(migrateRemembered({ version: 1, origin }).origin.format).toBe('h:0..23 p:0.00..1.00 t:{07:05} s:"a:01"');
});
