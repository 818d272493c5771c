import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { AMPLE_TIME, cpp, FEW, hasLanguage, java, js, python, sumProblem, TestProject, until } from '../project.js';

const CHECK = (file) => ['check', 'sum', file, ...FEW, ...AMPLE_TIME];
const lineOf = (source, text) => 1 + source.split('\n').findIndex((line) => line.includes(text));
const withBound = (source) => source.replace('i < n;', 'i < n - 1;');

it.for([
  ['cpp', 'a.cpp', withBound(cpp()).replaceAll('\n', '\r\n'), 'i < n - 1', 'i <= n - 1'],
  ['cpp', 'a.cpp', cpp().replace('a[20000]', 'a[2000]'), 'a[2000]', 'a[20000]'],
  [
    'c',
    'a.c',
    cpp('if (sum > 5) sum--;')
      .replaceAll('<cstd', '<std')
      .replaceAll(/(std\w+)>/g, '$1.h>'),
    'sum--',
    '',
  ],
  ['python', 'a.py', python().replace('sum(a)', '0\nfor x in a:\n    total = x'), 'total = x', 'total += x'],
  ['java', 'Main.java', withBound(java('', { top: 'package hw;' })), 'i < n - 1', 'i <= n - 1'],
])('mends %s in %s', async ([language, file, source, faulty, mended], { skip }) => {
  skip(!(await hasLanguage(language)));
  const project = new TestProject(sumProblem(), { [file]: source });
  const { status, counterexample } = await project.json(
    [...CHECK(file), '--strict', '--locate'].filter((word) => word !== '--strict' || language !== 'java'),
  );
  const line = lineOf(source, faulty);
  expect([status, counterexample.lines[0], counterexample.edit?.line]).toEqual([1, line, line]);
  expect(counterexample.edit.after).toContain(mended);
  expect(counterexample.edit.cases).toBeGreaterThan(0);
  expect(project.read(file)).toBe(source);
  execFileSync('git', ['apply', counterexample.patch], { cwd: project.root, stdio: 'ignore' });
  expect((await project.json(CHECK(file))).verdict).toBe('OK');
});

it('is only mentioned until it is asked for, and then the page marks the line', async () => {
  const project = new TestProject(sumProblem(), { 'a.cpp': withBound(cpp()) });
  const { stdout } = await project.run(CHECK('a.cpp'));
  expect(stdout.match(/locate|Likely/g)).toEqual(['locate']);
  expect((await project.run(['replay', '--locate'])).stdout).toMatch(
    /Likely at line 7.*\n {2}- .*n - 1.*\n {2}\+ .*\n.*not proof/,
  );
  await project.run(['report', '--candidate', 'a.cpp', '--out', 'page.html']);
  expect(project.read('page.html')).toMatch(/<mark> {2}for \(int i = 0; i &#60; n - 1/);
  expect((await project.json(CHECK('a.cpp'))).counterexample).not.toHaveProperty('edit');
});

it('shows no edit that only small cases pass, but the next mistake', async () => {
  const project = new TestProject(sumProblem(), {
    'a.cpp': cpp('if (n == 3) sum++;\nsum += getenv("NONE") ? 0 : n > 9000;'),
  });
  const { counterexample } = await project.json([...CHECK('a.cpp'), '--locate']);
  expect(counterexample).toMatchObject({ edit: null, partialEdit: { line: 8, next: { verdict: 'WA' } } });
  expect(Number.parseInt(counterexample.partialEdit.next.input, 10)).toBeGreaterThan(9000);
});

it('says so where nothing stands out, and names a crash in any language', async () => {
  const project = new TestProject(sumProblem(), { 'a.js': js('sum++;'), 'b.js': js('null.x;') });
  expect((await project.run([...CHECK('a.js'), '--locate'])).stdout).toMatch(/No line stands out\n.*not in JavaScript/);
  expect((await project.json([...CHECK('b.js'), '--locate'])).counterexample).toMatchObject({ lines: [3], edit: null });
});

it('keeps the finding and what it knows on Ctrl-C', async () => {
  const project = new TestProject(sumProblem(), { 'a.cpp': withBound(cpp()) });
  const temporary = new TestProject();
  const { child, ended } = project.start([...CHECK('a.cpp'), '--locate', '--json'], { TMPDIR: temporary.root });
  // The search with an edit keeps its reports in a folder of its own.
  await until(() => execFileSync('find', [temporary.root, '-maxdepth', '2', '-name', 'edit-*']).length > 0);
  child.kill('SIGINT');
  const { status, stdout } = await ended;
  expect([status, JSON.parse(stdout).counterexample]).toMatchObject([
    130,
    { edit: null, lines: expect.arrayContaining([7]), caveat: expect.stringContaining('interrupted') },
  ]);
});
