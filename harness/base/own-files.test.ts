import fs from 'node:fs';
import { afterEach, expect, it, vi } from 'vitest';
import { TestProject } from '../tests/project.js';
import { writeDocuments, writeNew, writeNumbered, writeOwn } from './own-files.js';

vi.stubEnv('XDG_STATE_HOME', new TestProject().root);
afterEach(() => vi.restoreAllMocks());

const outputs = (project, files) =>
  Object.entries(files).map(([name, content]) => ({ file: project.path(name), content }));

it('replaces its own file until the user edits it, and then writes nothing at all', () => {
  const project = new TestProject();
  for (const text of ['one', 'two']) writeOwn(outputs(project, { a: text, b: text }));
  project.write({ b: 'edited' });
  expect(() => writeOwn(outputs(project, { a: 'three', b: 'three' }))).toThrow(
    `${project.path('b')} was changed after`,
  );
  expect(project.tree('.')).toEqual({ a: 'two', b: 'edited' });
});

it('leaves the user’s file theirs when it has the same content, and fills an empty one', () => {
  const project = new TestProject({ same: 'x', empty: '' });
  writeOwn(outputs(project, { same: 'x', empty: 'x' }));
  expect(() => writeOwn(outputs(project, { same: 'y' }))).toThrow('no record of writing it');
  expect(project.tree('.')).toEqual({ same: 'x', empty: 'x' });
});

it('neither replaces a link nor writes through it', () => {
  const project = new TestProject({ target: 'mine' });
  fs.symlinkSync('target', project.path('link'));
  fs.symlinkSync('nowhere', project.path('broken'));
  for (const name of ['link', 'broken']) expect(() => writeOwn(outputs(project, { [name]: 'x' }))).toThrow('is a link');
  expect(() => writeNew(outputs(project, { broken: 'x' }))).toThrow('already exists');
  expect([project.read('link'), fs.readlinkSync(project.path('broken'))]).toEqual(['mine', 'nowhere']);
});

it('changes nothing if the disk fills up on the way', () => {
  const project = new TestProject();
  writeOwn(outputs(project, { a: 'old', b: 'old' }));
  const { writeFileSync } = fs;
  vi.spyOn(fs, 'writeFileSync').mockImplementation((file, content) => {
    if (content === 'long') throw Object.assign(new Error('full'), { code: 'ENOSPC' });
    writeFileSync(file, content);
  });
  expect(() => writeOwn(outputs(project, { a: 'new', b: 'long' }))).toThrow('the disk is full');
  expect(project.tree('.')).toEqual({ a: 'old', b: 'old' });
});

it('keeps a copy of a marked document that it has no record of, and refuses one that was edited', () => {
  const project = new TestProject({ page: 'MARK old', 'page.bak': 'mine' });
  const write = (content) => writeDocuments([{ file: project.path('page'), content, mark: 'MARK' }]);
  write('MARK 1');
  write('MARK 2');
  expect(project.tree('.')).toEqual({ page: 'MARK 2', 'page.bak': 'mine', 'page.2.bak': 'MARK old' });
  project.write({ page: 'MARK 2, edited' });
  expect(() => write('MARK 3')).toThrow('was changed after');
});

it('numbers tests around the user’s, and never completes half of a pair', () => {
  const mine = { '1.in': 'mine', '2.out': 'A', '4.in': 'b' };
  const project = new TestProject(mine);
  const pathsOf = (number) => ({ input: project.path(`${number}.in`), answer: project.path(`${number}.out`) });
  expect(
    writeNumbered(
      [
        { input: 'a', answer: 'A' },
        { input: 'b', answer: 'B' },
      ],
      pathsOf,
    ),
  ).toEqual([3, 5]);
  expect(writeNumbered([{ input: 'c' }], pathsOf)).toEqual([3]);
  expect(project.tree('.')).toEqual({ ...mine, '3.in': 'c', '5.in': 'b', '5.out': 'B' });
});
