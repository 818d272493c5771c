// Problems as a contestant sets them up: the statement's bounds, and an oracle for small cases only.
import { expect, it } from 'vitest';
import { codesOf, cpp, hasLanguage, js, python, sumProblem, TestProject } from '../project.js';

const solver = (body) => `import { solver } from 'banrye';\nexport default solver({ ${body} });`;
const SMALL_ONLY = {
  ...sumProblem(),
  'oracles/sum.ts': solver('solve: (a) => a.reduce((x, y) => x + y), cost: (a) => (a.length > 300 ? Infinity : 1)'),
};
const COUNTED = ['--cases', '200', '--seed', '1'];
const LARGE = `20000\n${'1000 '.repeat(19_999)}1000\n`;
const OVERFLOWS = cpp('int scaled = sum * 1000; if (scaled == 7) sum++;');

it('says how far answers were compared, and claims no bound beyond that', async () => {
  const project = new TestProject(SMALL_ONLY, { 'a.js': js() });
  const result = await project.json(['check', 'sum', 'a.js', ...COUNTED]);
  expect(result).toMatchObject({ status: 0, evidence: 'partial', cases: 200, tried: { boundsOnlyRan: ['N = 20000'] } });
  expect(result.tried.boundsReached).not.toContain('N = 20000');
  expect(project.read(result.tried.slowest.path)).toHaveLength(result.tried.slowest.bytes);
  expect((await project.run(['check', 'sum', 'a.js', ...COUNTED])).stdout).toMatch(
    /^OK .*partial: answers compared up to N = \d{1,3};/m,
  );
});

it('finds, shrinks and replays a crash that no one has an answer to', async () => {
  const project = new TestProject(SMALL_ONLY, {
    'a.js': js('if (n > 400) throw new Error("full");'),
    'right.js': js(),
  });
  const { counterexample } = await project.json(['check', 'sum', 'a.js', ...COUNTED, '--shrink-time', '1h']);
  expect(counterexample).toMatchObject({
    verdict: 'RE',
    expected: '',
    judgedBy: 'none',
    input: expect.stringMatching(/^401\n/),
  });
  expect((await project.json(['replay'])).results).toMatchObject([{ status: 'fails' }]);
  expect((await project.json(['replay', '--with', 'right.js'])).results).toMatchObject([{ status: 'fixed' }]);
});

it('puts an overflow on such a case in the headline, and keeps its input', async () => {
  const project = new TestProject(SMALL_ONLY, { 'a.cpp': OVERFLOWS, 'large.in': LARGE });
  expect((await project.run(['check', 'sum', 'a.cpp', ...COUNTED])).stdout).toMatch(
    /^OK .*signed integer overflow at line 8/m,
  );
  const given = await project.json(['check', 'sum', 'a.cpp', '--input', 'large.in']);
  expect(given).toMatchObject({
    status: 2,
    evidence: 'none',
    warnings: [{ code: 'sanitizer', line: 8 }, { code: 'unanswered' }],
  });
  expect(project.read(given.warnings[0].path)).toBe(LARGE);
});

it('takes a brute force that outgrows its array for one that cannot afford the case', async () => {
  const { 'generators/sum.ts': generator } = sumProblem();
  const project = new TestProject({
    'generators/sum.ts': generator,
    'oracles/sum.js': js('if (n > 5000) throw new Error("full");'),
    'a.js': js(),
  });
  const result = await project.json(['check', 'sum', 'a.js', ...COUNTED]);
  expect([result.status, codesOf(result)]).toEqual([0, ['unanswered']]);
});

it.runIf(await hasLanguage('pypy'))('says whether PyPy passes what CPython is too slow for', async () => {
  const project = new TestProject(SMALL_ONLY, { 'a.py': python('while n > 300 and "PyPy" not in sys.version: pass') });
  const { counterexample } = await project.json([
    'check',
    'sum',
    'a.py',
    ...COUNTED,
    '--time-factor',
    '0.3',
    '--shrink-time',
    '0.1s',
  ]);
  expect(counterexample.explanation.notes.join(' ')).toMatch(/slow on this shape: .*PyPy passes it/);
});

it('only warns of a failure beyond the statement, unless it is strict or the input is the user’s', async () => {
  const project = new TestProject({
    'generators/p.ts': `import { problem } from 'banrye';
export default problem({ format: (io) => io.int('K', 1, 9, { stated: [1, io.int('P', 1, 9)] }) });`,
    'oracles/p.ts': solver('solve: (k) => k'),
    'a.js': `console.log(Math.min(...require('fs').readFileSync(0, 'utf8').split(' ').map(Number)));`,
    'mine.in': '3 8\n',
  });
  const check = (...words) => project.json(['check', 'p', 'a.js', '--reports', `reports${words.length}`, ...words]);
  const lenient = await check(...COUNTED);
  expect([lenient.status, codesOf(lenient)]).toEqual([0, ['beyond-statement']]);
  for (const words of [
    [...COUNTED, '--strict'],
    ['--input', 'mine.in'],
  ])
    expect((await check(...words)).counterexample).toMatchObject({
      input: '1 2\n',
      explanation: { notes: [expect.stringContaining('beyond the statement')] },
    });
});

it('accuses no one on the word of a brute force that overflows', async () => {
  const project = new TestProject({
    'gen.py': 'import sys\nprint(46332 + int(sys.argv[1]) % 10)',
    'brute.cpp': '#include <cstdio>\nint main() { int n; scanf("%d", &n);\n printf("%d\\n", n * n); }',
    'a.py': 'print(int(input()) ** 2)',
  });
  const words = ['check', 'a.py', '--gen', 'gen.py', '--oracle', 'brute.cpp', '--cases', '20'];
  const result = await project.json(words);
  expect(result).toMatchObject({
    status: 0,
    evidence: 'partial',
    warnings: expect.arrayContaining([
      { code: 'oracle-unsound', message: expect.stringMatching(/line 3 \(signed integer overflow/) },
    ]),
  });
});
