import { describe, expect, it } from 'vitest';
import { counted, js, TestProject } from './project.js';

const CHECK = ['check', 'a.js', '--oracle', 'right.js', ...counted(400)];
const contestant = (mistake) =>
  new TestProject({
    'right.js': js(),
    'a.js': js(mistake),
    'test/1.in': '5\n3 1 4 9 7\n',
    'test/2.in': '3\n2 8 6\n',
  });

describe('a counterexample from samples', () => {
  it('does nothing that the samples do not, where it need not', async () => {
    const { counterexample } = await contestant('if (a[0] === 5 || n === 1) sum++;').json(CHECK);
    expect(counterexample).toMatchObject({ input: '3\n5 1 2\n', assumes: [], legality: 'guessed' });
  });

  it('breaks one fact where it must, and shrinking breaks no other', async () => {
    const { counterexample } = await contestant('if (new Set(a).size < n) sum++;').json(CHECK);
    expect(counterexample).toMatchObject({
      input: expect.stringMatching(/^3\n/),
      assumes: ['a may hold a value twice'],
    });
  });

  it('asks, and the command for "no" is obeyed and remembered', async () => {
    const project = contestant('if (n === 1) sum++;');
    const { status, stdout } = await project.run(CHECK);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /They differ if n may be 1\. May it\?.*\n {2}If not: banrye check a\.js .* --require 'n>=2'\n/,
    );
    expect((await project.json(['replay'])).results[0].assumes).toEqual(['n may be 1']);
    expect(await project.json([...CHECK, '--require', 'n>=2'])).toMatchObject({ status: 0, verdict: 'OK' });
    expect((await project.json(['replay'])).results).toMatchObject([{ status: 'skipped' }]);
    expect((await project.json(['check', 'a.js', ...counted(400)])).format).toMatch(/^n:2\.\./);
  });

  it('stops asking once a real sample does the same, and goes on asking about one that was kept', async () => {
    const project = contestant('if (n === 1) sum++;');
    await project.run([...CHECK, '--keep']);
    project.write({ 'a.js': js('if (n < 2) sum++;') });
    expect((await project.json(CHECK)).counterexample.assumes).toEqual(['n may be 1']);
    expect((await project.json([...CHECK, '--require', 'n>=2'])).error).toContain('so delete it');
    const other = contestant('if (n === 1 && a[0] < 5) sum++;');
    await other.run(CHECK);
    other.write({ 'test/3.in': '1\n8\n' });
    expect((await other.json(CHECK)).counterexample.assumes).toEqual([]);
  });

  it('refuses a rule that a sample breaks', async () => {
    const { status, error } = await contestant('').json([...CHECK, '--require', 'n>=4']);
    expect([status, error]).toEqual([2, expect.stringContaining("the sample 2.in breaks --require 'n>=4'")]);
    expect((await contestant('').json([...CHECK, '--require', 'q:1..9'])).error).toContain('none of its fields: n, a');
  });
});

describe('a counterexample under --format', () => {
  const FORMAT = ['--format', 'n:1..9; a[n]:1..9'];

  it('may go to the stated bounds unasked', async () => {
    const { counterexample } = await contestant('if (n === 1) sum++;').json([...CHECK, ...FORMAT]);
    expect(counterexample).toMatchObject({ input: '1\n1\n', assumes: [], legality: 'format' });
  });

  it('says which plain fact of the samples it breaks', async () => {
    const { counterexample } = await contestant('if (new Set(a).size < n) sum++;').json([...CHECK, ...FORMAT]);
    expect(counterexample).toMatchObject({ assumes: ['a may hold a value twice'] });
  });

  it('keeps the empty lines that the samples have', async () => {
    const project = contestant('');
    project.write({ 'test/1.in': '5\n\n3 1 4 9 7\n', 'test/2.in': '3\n\n2 8 6\n' });
    expect((await project.json([...CHECK, ...FORMAT])).format).toBe('n:1..9; blank; a[n]:1..9');
  });
});
