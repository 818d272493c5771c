import { describe, expect, it } from 'vitest';
import { packagePath } from '../../bundle.js';
import { AMPLE_TIME, copyOfExamples, counted, hasLanguage, TestProject, UNHURRIED } from '../project.js';

const hasPython = await hasLanguage('python');

describe('the examples', () => {
  it('are caught, and their findings are not rewritten', async () => {
    const project = copyOfExamples();
    const before = project.findings();
    expect(before).not.toEqual({});
    const { status, results, skipped } = await project.json(['fuzz', ...counted(200), ...AMPLE_TIME]);
    expect(status).toBe(0);
    expect(results.length + skipped.length).toBe(12);
    for (const { verdict, expect: declared } of results) expect(verdict).toBe(declared ?? 'OK');
    if (process.env.CI) expect(skipped).toEqual([]);
    expect(project.findings()).toEqual(before);
  });

  it.runIf(hasPython)('keep a real mistake: a bonus ranked by where a rabbit stood after each jump', async () => {
    const project = new TestProject({ 'case.in': '3\n100 5 4 2 1 5 2 3\n200 6 9\n400\n' });
    const words = ['check', 'rabbit-race', packagePath('solvers/rabbit-race/stale-bonus.py'), '--input', 'case.in'];
    expect((await project.json([...words, '--shrink-time', '0'])).counterexample).toMatchObject({
      expected: '29\n',
      actual: '27\n',
    });
    const { counterexample } = await project.json([...words, ...UNHURRIED]);
    expect(counterexample.input).toBe('3\n100 2 2 2 1 1 2 1\n200 7 1\n400\n');
    expect(counterexample.explanation.notes.join()).toContain('beyond the statement: line 3 has K = 7');
    expect(counterexample.explanation.steps[0]).toEqual({
      text: 'Turn 1: #1 jumps 1 to (2, 1). Scores: #1 0, #2 3.',
      grid: [
        ['#2', ''],
        ['#1', ''],
      ],
    });
    expect(counterexample.explanation.shared.map(({ trait }) => trait)).toContain('a rabbit jumped to a lower r + c');
  });
});
