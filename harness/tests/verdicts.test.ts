import { describe, expect, it } from 'vitest';
import {
  codesOf,
  cpp,
  FEW,
  hasLanguage,
  js,
  onSample,
  POSIX,
  SMALLEST,
  sumProblem,
  TestProject,
  UNHURRIED,
} from './project.js';

const hasCpp = await hasLanguage('cpp');
const burn = (seconds) => `while (clock() < ${seconds} * CLOCKS_PER_SEC) {}`;

describe.runIf(hasCpp)('check', () => {
  const check = (source, ...words) =>
    new TestProject(sumProblem(), { 'a.cpp': source }).json(['check', 'sum', 'a.cpp', ...FEW, ...words]);

  it('only warns of up to twice the limit, and scales it by --time-factor', async () => {
    const slow = cpp(onSample(burn(0.3)), POSIX);
    const warned = await check(slow, '--cases', '1');
    expect([warned.verdict, codesOf(warned)]).toEqual(['OK', ['slow']]);
    expect(await check(slow, '--cases', '1', '--time-factor', '2')).toMatchObject({
      verdict: 'OK',
      warnings: [{ code: 'few-cases' }],
    });
    expect(await check(slow, '--cases', '1', '--time-factor', '0.4', '--shrink-time', '0')).toMatchObject({
      verdict: 'TLE',
    });
  });

  it('keeps the kind of failure while shrinking, and saves another kind as another finding', async () => {
    const project = new TestProject(sumProblem(), {
      'a.js': js('if (n >= 5) sum++;\nif (n === 3) null.x;'),
      'case.in': '8\n1 2 3 4 5 6 7 8\n',
    });
    const { findings } = await project.json(['check', 'sum', 'a.js', '--input', 'case.in', ...UNHURRIED]);
    expect(findings.map((id) => project.read('reports/_checks/sum/a.js', id, 'case.in'))).toEqual([
      SMALLEST,
      '5\n0 0 0 0 0\n',
    ]);
  });

  it('gives an overflow as the likely cause of a wrong answer', async () => {
    const { counterexample } = await check(cpp('volatile int big = sum * 3000000; sum = big / 3000000;'));
    expect(counterexample).toMatchObject({
      input: '1\n716\n',
      explanation: { cause: { line: 8, message: expect.stringContaining('signed integer overflow') } },
    });
  });

  it('hints at debug prints', async () => {
    expect(codesOf(await check(cpp('printf("n = %d\\n", n);'), '--shrink-time', '0'))).toContain('debug-output');
  });
});

it.runIf(hasCpp)('does not take the words of a source for the compiler’s', async () => {
  const project = new TestProject(sumProblem(), { 'a.cpp': cpp('sum += isKilled; // time limit exceeded') });
  expect((await project.json(['check', 'sum', 'a.cpp'])).compileError).toMatch(/^main.cpp/);
});
