// What a run says, and saves, when the problem or the machine is at fault.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { asCandidates, js, SMALLEST, sumProblem, TestProject, WRONG_JS } from '../project.js';

const QUICK = ['--cases', '31', '--seed', '1', '--jobs', '1', '--shrink-time', '1s'];
const solver = (body) => `import { solver } from 'banrye';\nexport default solver({ ${body} });`;
const SUM = 'a.reduce((x, y) => x + y)';

it.each([
  ['exits as it is loaded', `process.exit(0);\n${solver('solve: () => 0')}`, 'process.exit'],
  ['exits on a case', solver('solve: () => process.exit(0)'), 'process.exit'],
  ['does not compile', 'export default {', 'bad.ts:1'],
])('goes on without a problem whose oracle %s, and says so everywhere', async (_, oracle, cause) => {
  const project = new TestProject(sumProblem(), asCandidates({ 'right.js': js() }), {
    'generators/bad.ts': sumProblem()['generators/sum.ts'],
    'oracles/bad.ts': oracle,
    'solvers/bad/right.js': js(),
  });
  const run = await project.json(['fuzz', 'bad', 'sum', ...QUICK, '--junit', 'junit.xml']);
  expect(run).toMatchObject({
    status: 2,
    error: expect.stringContaining(cause),
    results: [{ problem: 'sum', verdict: 'OK', cases: 31 }],
  });
  expect(project.read('junit.xml')).toContain('<testsuite name="bad" tests="1" failures="0" errors="1"');
  expect(project.read(run.page)).toContain('<h1>1 problem could not be judged</h1>');
  expect((await project.json(['fuzz', '--resume'])).error).toContain('no unfinished run');
});

it('believes no answer of a warm oracle that leaks state, in a search or in gen', async () => {
  const { 'generators/sum.ts': generator } = sumProblem();
  const leaky = `import sys, os
os.calls = getattr(os, 'calls', -1) + 1
print(sum(map(int, sys.stdin.read().split()[1:])) + os.calls)
`;
  const project = new TestProject(asCandidates({ 'right.js': js(), 'reference.ts': solver(`solve: (a) => ${SUM}`) }), {
    'generators/sum.ts': generator,
    'oracles/sum.py': leaky,
  });
  expect((await project.fuzz(QUICK)).results.map(({ verdict }) => verdict)).toEqual(['OK', 'OK']);
  const made = await project.json(['gen', 'sum', '--cases', '5', '--out', 'cases', '--jobs', '1']);
  expect(made).toMatchObject({ status: 0, cases: 5, disputed: false });
});

it('does not let a contradicted reference judge in replay or check', async () => {
  const project = new TestProject(
    sumProblem(),
    asCandidates({ 'wrong.js': WRONG_JS, 'reference.ts': solver(`solve: (a) => ${SUM}`) }),
    {
      'oracles/sum.ts': solver(`solve: (a) => ${SUM}, cost: (a) => (a.length > 2 ? Infinity : 1)`),
    },
  );
  const { counterexample } = (await project.fuzz(QUICK)).of['wrong.js'];
  expect(counterexample.judgedBy).toBe('reference');
  project.write(asCandidates({ 'reference.ts': solver(`solve: (a) => ${SUM} + 5`) }));
  await project.fuzz(QUICK);
  expect(await project.json(['replay', counterexample.id])).toMatchObject({
    status: 2,
    results: [{ status: 'skipped', reason: expect.stringContaining('contradicts the reference') }],
  });
  project.write({ 'long.in': SMALLEST, 'right.js': js() });
  expect(await project.json(['check', 'sum', 'right.js', '--input', 'long.in', '--shrink-time', '1s'])).toMatchObject({
    status: 1,
    verdict: 'OK',
    evidence: 'none',
    dispute: { verdict: 'WA' },
  });
});

it('shows a counterexample that cannot be saved', async () => {
  const project = new TestProject(sumProblem(), {
    'wrong.js': WRONG_JS,
    'reports/_checks': 'a file, where a folder must go',
  });
  expect(await project.json(['check', 'sum', 'wrong.js', '--cases', '31'])).toMatchObject({
    status: 2,
    error: expect.stringContaining('cannot write'),
    counterexample: { input: SMALLEST, path: '' },
  });
});

it('does not carry a compile error over a resume', async () => {
  const project = new TestProject(sumProblem(), asCandidates({ 'right.js': js() }));
  await project.fuzz(QUICK);
  const [name] = fs.readdirSync(project.path('reports/_run/runs'));
  const state = JSON.parse(project.read('reports/_run/runs', name));
  const entrants = [{ ...state.entrants[0], verdict: 'CE', compileError: 'the compiler was broken' }];
  project.write({ [`reports/_run/runs/${name}`]: JSON.stringify({ ...state, status: 'interrupted', entrants }) });
  expect((await project.fuzz(['--resume'])).results).toMatchObject([{ verdict: 'OK', compileError: null, cases: 31 }]);
});

it('marks an unchecked input in replay too', async () => {
  const project = new TestProject({
    'gen.js': 'console.log(4); console.log(1, 2, 3, process.argv[2] % 9);',
    'right.js': js(),
    'wrong.js': WRONG_JS,
  });
  await project.run(['check', 'wrong.js', '--gen', 'gen.js', '--oracle', 'right.js', '--unchecked', ...QUICK]);
  expect((await project.json(['replay'])).results).toMatchObject([
    { status: 'fails', warnings: [{ code: 'unchecked' }] },
  ]);
  expect((await project.run(['replay'])).stdout).toContain('UNCHECKED');
});
