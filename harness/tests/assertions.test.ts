import { describe, expect, it } from 'vitest';
import { counted, js, sumProblem, TestProject } from './project.js';

const FEW = counted(60);
const asserting = (rest) => js(`const assert = require('assert');\n${rest}`);
const FILES = {
  'guard.js': asserting('assert(a[0] > 0);'),
  'wrong.js': js('if (n >= 3) sum++;'),
  'wrong-if-illegal.js': js('if (a[0] === 0) sum++;'),
};
const check = (project, file, format = 'n:1..20; a[n]:0..50', more = FEW) =>
  project.json(['check', file, '--oracle', 'guard.js', '--format', format, ...more]);

describe('a failed assertion in the oracle', () => {
  it('discards the draw, which is not counted as passed', async () => {
    const { status, cases, tried } = await check(new TestProject(FILES), 'wrong-if-illegal.js');
    expect(status).toBe(0);
    expect(tried.discarded).toBeGreaterThan(0);
    expect([cases, tried.passed]).toEqual([60 - tried.discarded, 60 - tried.discarded]);
  });

  it('keeps shrinking legal', async () => {
    expect((await check(new TestProject(FILES), 'wrong.js')).counterexample.input).toBe('3\n1 0 0\n');
  });

  it('keeps a crash from counting on a case that is too large for the oracle', async () => {
    const project = new TestProject({
      'guard.js': asserting('while (n > 500); assert(n < 4);'),
      'crashes.js': js('if (n > 500) throw 1;'),
    });
    expect(await check(project, 'crashes.js', 'n:1..2000; a[n]:0..9', counted(40))).toMatchObject({
      status: 0,
      evidence: 'partial',
    });
  });

  it('is an error if it leaves no legal input', async () => {
    const { error } = await check(new TestProject(FILES), 'wrong.js', 'n:1..9; a[n]:0..0');
    expect(error).toMatch(/^no legal input was found.*guard\.js fails an assertion/);
  });

  it('is an error on a sample', async () => {
    const { status, error } = await check(
      new TestProject(FILES, { 'test/1.in': '1\n0\n', 'test/1.out': '0\n' }),
      'wrong.js',
    );
    expect(status).toBe(2);
    expect(error).toMatch(/^the oracle guard\.js fails an assertion on the sample 1\.in/);
  });

  it('makes the input of --input illegal', async () => {
    const project = new TestProject(FILES, { 'mine.txt': '1\n0\n' });
    const { error } = await check(project, 'wrong-if-illegal.js', undefined, ['--input', 'mine.txt']);
    expect(error).toBe('mine.txt is not a legal input: an assertion of the oracle fails on it');
  });

  it('does not hide another crash', async () => {
    const project = new TestProject({
      'guard.js': asserting('assert(a[0] > 0); if (n === 2) null.x;'),
      'right.js': js(),
    });
    expect((await check(project, 'right.js')).error).toMatch(/^the oracle crashed: TypeError/);
  });

  it('counts in a TypeScript oracle too', async () => {
    const project = new TestProject(FILES, sumProblem(), {
      'oracles/sum.ts': `import assert from 'node:assert';
import { solver } from 'banrye';
export default solver({ solve: (a) => (assert(a[0] > 0), a.reduce((x, y) => x + y)) });`,
    });
    expect((await project.json(['check', 'sum', 'wrong.js', ...FEW])).counterexample.input).toBe('3\n1 0 0\n');
  });
});

it('a sample is run with its spaces and blank lines as they are', async () => {
  const length = 'console.log(require("fs").readFileSync(0, "utf8").length)';
  const project = new TestProject({
    'guard.js': length,
    'a.js': length,
    'test/1.in': '2\n\n 4   5\n',
    'test/1.out': '10\n',
  });
  expect(await check(project, 'a.js', undefined, counted(5))).toMatchObject({ status: 0, tried: { knownCases: 1 } });
});
