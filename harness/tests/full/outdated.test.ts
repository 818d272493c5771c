// A problem changes after its findings were saved. None of them may go on accusing on the old terms.
import { expect, it } from 'vitest';
import { asCandidates, codesOf, counted, js, sumProblem, TestProject, WRONG_JS } from '../project.js';

const FEW = counted(40);
const edit = (project, file, from, to) => project.write({ [file]: project.read(file).replace(from, to) });

it.each([
  ['an unexpected', {}],
  ['an expected', { 'kim.js.json': '{ "expect": "WA" }' }],
])('gives %s finding the answer of the mended oracle', async (_, sidecar) => {
  const project = new TestProject(sumProblem(), asCandidates({ 'kim.js': WRONG_JS, ...sidecar }));
  await project.fuzz(FEW);
  edit(project, 'oracles/sum.ts', 'sum + number, 0', 'sum + number, numbers.length >= 3 ? 7 : 0');
  const { counterexample } = (await project.fuzz(FEW)).of['kim.js'];
  expect([counterexample.expected, project.read(counterexample.path, 'case.out')]).toEqual(['7\n', '7\n']);
});

it('keeps an input that is no longer legal off the page', async () => {
  const project = new TestProject(sumProblem(), asCandidates({ 'kim.js': js('if (a.includes(0)) sum++;') }));
  const first = await project.fuzz(FEW);
  const anchor = `finding-${first.of['kim.js'].counterexample.id}`;
  expect(project.read(first.page)).toContain(anchor);
  edit(project, 'generators/sum.ts', 'count, 0, 1000', 'count, 1, 1000');
  const second = await project.fuzz(FEW);
  expect([second.status, codesOf(second.of['kim.js'])]).toEqual([0, ['stale-finding']]);
  expect(project.read(second.page)).not.toContain(anchor);
});

it('does not call a TLE fixed because the limit grew', async () => {
  // It spins on the clock that it is judged by, user and system time together: past 2 × 0.1375 s, far below 2.75 s.
  const used = 'Object.values(process.cpuUsage()).reduce((user, system) => user + system)';
  const slow = js(`if (a.join() === "1,2") while (${used} < 4e5);`);
  const project = new TestProject(sumProblem(), asCandidates({ 'kim.js': slow }));
  const hurried = await project.fuzz([...counted(1), '--time-factor', '0.05', '--shrink-time', '0']);
  const { verdict, path } = hurried.of['kim.js'].counterexample;
  expect([verdict, (await project.fuzz(counted(1))).status]).toEqual(['TLE', 0]);
  expect(JSON.parse(project.read(path, 'finding.json')).status).toBe('fails');
});

const words = ['check', '--gen', 'gen.js', '--oracle', 'brute.js', 'main.js', '--cases', '5', '--shrink-time', '0'];

it('with no validator, drops saved inputs once the generator is another', async () => {
  const project = new TestProject({ 'gen.js': 'console.log("3\\n1 2 3");', 'brute.js': js(), 'main.js': WRONG_JS });
  expect((await project.json(words)).verdict).toBe('WA');
  expect((await project.json(['replay'])).results).toMatchObject([{ status: 'fails' }]);
  project.write({ 'gen.js': 'console.log("2\\n1 2");' });
  expect((await project.json(words)).verdict).toBe('OK');
  expect((await project.json(['replay'])).results).toMatchObject([
    { status: 'skipped', reason: expect.stringContaining('generators have changed') },
  ]);
});
