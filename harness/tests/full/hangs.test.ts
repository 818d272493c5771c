// Each of these waits out a real time limit of the harness.
import { expect, it } from 'vitest';
import { asCandidates, js, sumProblem, TestProject, WRONG_JS } from '../project.js';

it.each([
  ['never returns', 'hints: [() => { for (;;); }],', 'did not return'],
  ['runs out of memory', 'hints: [() => { const kept = []; for (;;) kept.push(Array(1e5).fill(0.5)); }],', 'memory'],
])('searches the other problem when a generator %s', async (_, hints, cause) => {
  const project = new TestProject(sumProblem(), asCandidates({ 'wrong.js': WRONG_JS }), {
    'generators/bad.ts': sumProblem(hints)['generators/sum.ts'],
    'oracles/bad.ts': sumProblem()['oracles/sum.ts'],
    'solvers/bad/right.js': js(),
  });
  expect(await project.json(['fuzz', 'bad', 'sum', '--cases', '40', '--jobs', '1'])).toMatchObject({
    status: 2,
    error: expect.stringContaining(cause),
    results: [{ problem: 'sum', verdict: 'WA' }],
  });
});

it('ends a timed check whose generator program never does', async () => {
  const project = new TestProject({ 'gen.js': 'for (;;);', 'right.js': js() });
  expect(
    await project.json(['check', 'right.js', '--gen', 'gen.js', '--oracle', 'right.js', '--time', '1s', '--jobs', '1']),
  ).toMatchObject({
    status: 2,
    error: expect.stringContaining('the generator'),
  });
});
