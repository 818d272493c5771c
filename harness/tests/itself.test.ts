import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { counted, TestProject } from './project.js';

const TESTS = 't:1..20; t*(n:1..20; a[n]:1..5)';
const LIST = 'n:1..1000; a[n]:1..1e9';
const checked = (project, file, format, ...words) =>
  project.json(['check', file, '--format', format, ...words, ...counted(100)]);
const alone = (file, source, format, files = {}) => checked(new TestProject({ [file]: source }, files), file, format);

/** Prints how many different numbers each test has. */
const distinct = ({ top = 'seen = set()', reset = '', answer = 'len(seen)', line = '{answer}' }) => `${top}
for case in range(1, int(input()) + 1):
    input()
    ${reset}
    seen.update(input().split())
    answer = ${answer}
    print(f'${line}')
`;
const RESET = 'seen = set()';
const summing = (declaration, step = 'sum += x') => `#include <cstdio>
int main() {
  int n, x;
  ${declaration};
  scanf("%d", &n);
  while (n--) { scanf("%d", &x); ${step}; }
  printf("%lld\\n", (long long)sum);
}
`;

describe('a file of several tests', () => {
  it.each(['{answer}', 'Case #{case}: set {case} has {answer}'])('must reset its state, printing %s', async (line) => {
    const project = new TestProject({ 'a.py': distinct({ line }), 'b.py': distinct({ line, reset: RESET }) });
    const { counterexample } = await checked(project, 'a.py', TESTS);
    const { input, judgedBy, expected, assumes } = counterexample;
    expect(assumes).toEqual(['a test may be run on its own']);
    expect([judgedBy, input[0]]).toEqual(['itself', '2']);
    expect(expected).toBe(execFileSync('python3', [project.path('b.py')], { input, encoding: 'utf8' }));
    const right = await checked(project, 'b.py', TESTS);
    expect(right).toMatchObject({ status: 0, verdict: 'OK', evidence: 'partial' });
    expect(right.warnings[0].message).toContain('no answer was compared');

    // Chance switches the check off, which mends nothing.
    project.write({ 'a.py': `import random\n${distinct({ line })}` });
    expect((await project.json(['replay', counterexample.id])).results[0].status).toBe('skipped');
  });

  it('may have a line between its answers', async () => {
    const source = distinct({ reset: `${RESET}; case > 1 and print('---')` });
    expect((await alone('a.py', source, TESTS)).verdict).toBe('OK');
  });

  it('may choose among right answers by chance', async () => {
    const top = 'import random\nrandom.seed(1)';
    expect(
      (await alone('a.py', distinct({ top, reset: RESET, answer: 'random.choice(sorted(seen))' }), TESTS)).verdict,
    ).toBe('OK');
  });

  it('is no file of tests if a sample shows that its rounds hang together', async () => {
    const result = await alone('a.py', distinct({}), TESTS, { 'test/1.in': '2\n1\n1\n1\n2\n', 'test/1.out': '1\n2\n' });
    expect(result.verdict).toBe('OK');
    expect(result.warnings[0].message).toContain('only the samples’ answers were compared');
  });
});

describe('a C++ program', () => {
  it('gets the line of its overflow and its wide copy’s answer, which replay and are then fixed', async () => {
    const project = new TestProject({ 'a.cpp': summing('int sum = 0') });
    const { counterexample } = await checked(project, 'a.cpp', LIST);
    const [, ...numbers] = counterexample.input.trim().split(/\s+/).map(Number);
    expect(numbers).toHaveLength(3);
    expect(counterexample).toMatchObject({
      judgedBy: 'itself',
      detail: 'an integer overflows at line 6',
      expected: `${numbers.reduce((a, b) => a + b)}\n`,
    });
    const replayed = async () => (await project.json(['replay', counterexample.id])).results[0].status;
    expect(await replayed()).toBe('fails');
    project.write({ 'a.cpp': summing('long long sum = 0') });
    expect(await replayed()).toBe('fixed');
  });

  it('may let a hash overflow', async () => {
    expect((await alone('a.cpp', summing('int sum = 0', 'sum = sum * 31 + x % 26'), LIST)).verdict).toBe('OK');
  });

  it('must set its variables, and the finding’s command shows the other answer', async () => {
    const source = summing('long long *slot = new long long[4], &sum = slot[3]');
    const project = new TestProject({ 'a.cpp': source });
    const { counterexample } = await checked(project, 'a.cpp', LIST);
    expect(counterexample).toMatchObject({ judgedBy: 'itself', input: '1\n1\n', expected: '' });
    const { command } = JSON.parse(project.read(counterexample.path, 'finding.json'));
    expect(execFileSync('sh', ['-c', command], { cwd: counterexample.path, encoding: 'utf8' })).toBe(
      counterexample.actual,
    );
  });
});

it('finds a crash from the samples alone, and says that the input is a guess', async () => {
  const project = new TestProject({
    'a.py': 'n = int(input())\na = list(map(int, input().split()))\nprint(sum(a) // (n - 7 or 0))\n',
    'test/1.in': '3\n4 8 4\n',
    'test/1.out': '-4\n',
  });
  const { counterexample } = await project.json(['check', 'a.py', ...counted(400)]);
  expect(counterexample).toMatchObject({ verdict: 'RE', judgedBy: 'none', legality: 'guessed' });
});
