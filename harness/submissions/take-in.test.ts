import fs from 'node:fs';
import { afterEach, expect, it, vi } from 'vitest';
import { readCandidate } from '../problem/candidate.js';
import { Project } from '../problem/registry.js';
import { cpp, python, TestProject } from '../tests/project.js';
import { isSubmission } from './receipt.js';
import { takeInClass, takeInOne } from './take-in.js';

afterEach(() => vi.restoreAllMocks());

const intakeOf = (project, more) => ({
  folder: project.path('solvers/sum'),
  libraries: [],
  notice: expect.unreachable,
  ...more,
});
const version = (name) => python(`# ${name}`);

/** Writes the files into the folder `source`, and adds that. */
async function add(project, source, files, more) {
  project.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${source}/${name}`, text])));
  const { taken } = await takeInClass(project.path(source), intakeOf(project, more), () => {});
  return taken.map(({ candidate, status }) => `${candidate.name} ${status}`);
}

it('gives a submission another name than the teacher’s file has, and keeps every version', async () => {
  const project = new TestProject({ 'solvers/sum/Model.py': version('teacher') });
  expect(await add(project, 'hw', { 'model.py': version(1) })).toEqual(['model-2.py added']);
  for (const at of [2, 3, 4])
    expect(await add(project, 'hw', { 'model.py': version(at) }, { force: true })).toEqual(['model-2.py replaced']);
  expect(await add(project, 'hw', {})).toEqual(['model-2.py unchanged']);
  expect(project.tree('solvers/sum')).toMatchObject({
    'Model.py': version('teacher'),
    'model-2.py': version(4),
    '_replaced/model-2.py': version(3),
    '_replaced/2/model-2.py': version(2),
    '_replaced/1/model-2.py': version(1),
  });
});

it('never replaces a submission that was edited after it was checked in', async () => {
  const project = new TestProject();
  await add(project, 'hw', { 'kim/main.py': `import lib\n${python()}`, 'kim/lib.py': '# 1' });
  project.write({ 'solvers/sum/_kim-main.py.files/lib.py': '# mended' });
  expect(await add(project, 'hw', {})).toEqual(['kim-main.py unchanged']);
  expect(await add(project, 'hw', { 'kim/lib.py': '# 2' })).toEqual(['kim-main-2.py added']);
  expect(await add(project, 'hw', { 'kim/lib.py': '# 3' })).toEqual(['kim-main-2.py replaced']);
  expect(project.read('solvers/sum/_kim-main.py.files/lib.py')).toBe('# mended');
});

it('keeps apart people of one name from two sources, unless --force says that they are one', async () => {
  const project = new TestProject();
  await add(project, 'monday', { 'kim/a.py': version('monday') });
  expect(await add(project, 'friday', { 'kim/a.py': version('friday') })).toEqual(['kim-a-2.py added']);
  expect(await add(project, 'friday', { 'kim/a.py': version('again') })).toEqual(['kim-a-2.py replaced']);
  expect(await add(project, 'monday', {})).toEqual(['kim-a.py unchanged']);
  expect(await add(project, 'late', { 'kim/a.py': version('late') }, { force: true })).toEqual([
    expect.stringContaining('replaced'),
  ]);
  await add(project, 'lee', { 'main.py': python() });
  expect(await add(project, 'park', { 'main.py': python() })).toEqual(['main-2.py added']);
});

it('knows a class that is downloaded again under another name', async () => {
  const project = new TestProject();
  await add(project, 'hw', { 'kim.py': version('kim'), 'lee.py': version('lee') });
  expect(await add(project, 'hw (1)', { 'kim.py': version('kim'), 'lee.py': version('new') })).toEqual([
    'kim.py unchanged',
    'lee.py replaced',
  ]);
});

it('takes over a candidate with no receipt if it is the very submission, and keeps its sidecar', async () => {
  const project = new TestProject({
    'solvers/sum/kim.py': version(1),
    'solvers/sum/kim.py.json': '{ "expect": "WA" }',
  });
  expect(await add(project, 'hw', { 'kim.py': version(1) })).toEqual(['kim.py unchanged']);
  const file = project.path('solvers/sum/kim.py');
  expect([isSubmission(file), readCandidate(file).expect]).toEqual([true, 'WA']);
  expect(await add(project, 'hw', { 'kim.py': version(2) })).toEqual(['kim.py replaced']);
});

it('shows an added candidate nothing around it, and a hand-placed one what it names', async () => {
  const greedy = {
    'a.py': 'import reference\nfrom .. import reference',
    'b.cpp': `#include "model.cpp"\n#include "../model.cpp"\n#include "../../oracles/x.cpp"\n#include "../../../oracles/x.cpp"`,
    'c.js':
      "require('./model.js'); require('../model.js'); require('../../oracles/x.js'); require('../../../oracles/x.js')",
    'D.java': 'class D { Model m = new Model(); }',
    'e.rs': 'mod model;',
  };
  const around = [
    'reference.py',
    'model.cpp',
    'model.js',
    'Model.java',
    'model.rs',
    '../../oracles/x.cpp',
    '../../oracles/x.js',
  ];
  const project = new TestProject(Object.fromEntries(around.map((name) => [`solvers/sum/${name}`, cpp()])));
  const seenBy = (name) => readCandidate(project.path('solvers/sum', name)).companions.files.size;
  await add(project, 'hw', greedy);
  for (const [name, text] of Object.entries(greedy)) {
    project.write({ [`solvers/sum/own-${name}`]: text });
    takeInOne(readCandidate(project.path('hw', name)), project.path(`solvers/sum/one-${name}`), intakeOf(project));
    expect([name, seenBy(name), seenBy(`one-${name}`), seenBy(`own-${name}`) > 0]).toEqual([name, 0, 0, true]);
  }
});

it('leaves one whole version at whichever step the disk stops answering', async () => {
  const filesOf = (at) => ({
    'kim/main.py': `import lib, only${at}\n${version(at)}`,
    'kim/lib.py': `# ${at}`,
    [`kim/only${at}.py`]: `# ${at}`,
  });
  const versionsLeft = new Set();
  for (let steps = 0, isDone = false; !isDone; steps++) {
    const project = new TestProject();
    await add(project, 'hw', filesOf(1));
    fs.rmSync(project.path('hw'), { recursive: true });
    project.write(Object.fromEntries(Object.entries(filesOf(2)).map(([name, text]) => [`hw/${name}`, text])));
    let left = steps;
    for (const name of ['writeFileSync', 'renameSync', 'rmSync', 'cpSync']) {
      const real = fs[name];
      vi.spyOn(fs, name).mockImplementation((...given) => {
        if (String(given[0]).includes('solvers') && left-- <= 0)
          throw Object.assign(new Error('stopped'), { code: 'EIO' });
        return real(...given);
      });
    }
    isDone = await add(project, 'hw', {}).then(
      () => true,
      () => false,
    );
    vi.restoreAllMocks();
    const [file] = new Project(project.root).candidateFiles('sum');
    const { bytes, companions } = readCandidate(file);
    const texts = [bytes, ...companions.files.values()].map((each) => /# (\d)/.exec(String(each))[1]);
    expect(texts.join('')).toMatch(/^(111|222)$/);
    if (texts[0] === '2') expect(project.read('solvers/sum/_replaced/_kim-main.py.files/only1.py')).toBe('# 1');
    versionsLeft.add(texts[0]);
  }
  expect([...versionsLeft]).toEqual(['1', '2']);
});

it('replaces a header by a folder of its name, and back', async () => {
  const project = new TestProject();
  for (const header of ['a.h', 'a.h/b.h', 'a.h']) {
    fs.rmSync(project.path('hw'), { recursive: true, force: true });
    await add(project, 'hw', { 'kim/main.cpp': `#include "${header}"\n${cpp()}`, [`kim/${header}`]: '' });
    expect([...readCandidate(project.path('solvers/sum/kim-main.cpp')).companions.files.keys()]).toEqual([header]);
  }
});

it('takes a file that replaces a submission for that person’s, and reads no declaration from beside it', async () => {
  const project = new TestProject({ 'new.py': version(2), 'new.py.json': '{ "expect": "WA", "language": "pypy" }' });
  await add(project, 'hw', { 'kim.py': version(1) });
  const taken = ['kim.py', 'own.py'].map((name) =>
    takeInOne(readCandidate(project.path('new.py')), project.path('solvers/sum', name), intakeOf(project)),
  );
  expect(taken.map(({ file, language, expect }) => [isSubmission(file), language.id, expect])).toEqual([
    [true, 'python', undefined],
    [false, 'pypy', 'WA'],
  ]);
});
