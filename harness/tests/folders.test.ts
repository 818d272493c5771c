import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { codesOf, cpp, fixture, hasLanguage, python, TestProject } from './project.js';

const hasAll = (await hasLanguage('cpp')) && (await hasLanguage('python'));

const validator = (body) =>
  `#include "testlib.h"\nint main(int argc, char **argv) {\n  registerValidation(argc, argv);\n${body}\n  inf.readEof();\n}\n`;

// The sum of distinct numbers. Its generator stays far below the bounds.
const VALIDATOR = validator(`  int n = inf.readInt(1, 20000, "n");
  inf.readEoln();
  std::set<int> seen;
  for (int i = 0; i < n; i++) {
    if (i) inf.readSpace();
    ensuref(seen.insert(inf.readInt(1, 1000000, "a")).second, "a is repeated");
  }
  inf.readEoln();`);
const GENERATOR = `#include <cstdio>
#include <cstdlib>
int main(int, char **argv) {
  srand(atoi(argv[1]));
  int n = 4 + rand() % 5, first = 10 + rand() % 50;
  printf("%d\\n", n);
  for (int i = 0; i < n; i++) printf("%d%c", first + i * 5 % 11, i + 1 < n ? ' ' : '\\n');
}`;
const RIGHT = cpp().replace('int n, a[20000], sum;', 'int n, a[20000]; long long sum;').replace('"%d\\n"', '"%lld\\n"');
const wrongWhen = (condition) => RIGHT.replace('printf', `sum += ${condition}; printf`);

const folder = (more = {}) =>
  new TestProject({
    'repo/third_party/testlib/testlib.h': fixture('testlib.h'),
    'repo/set/7/metadata.yaml': 'title: "합"\ntimeLimitMs: 500\nmemoryLimitMb: 64\n',
    'repo/set/7/correct_a.cpp': RIGHT,
    'repo/set/7/generator_small.cpp': GENERATOR,
    'repo/set/7/validator.cpp': VALIDATOR,
    'repo/set/7/sample_1.in': '2\r\n1 2 \r\n',
    'repo/set/7/sample_1.out': '3',
    ...more,
  });
const check = (project, ...words) => project.json(['check', 'repo/set/7', 'a.cpp', '--seed', '1', ...words]);

describe.runIf(hasAll)('a problem folder', () => {
  it('passes a right program, having reached the validator’s bounds', async () => {
    const result = await check(folder({ 'a.cpp': RIGHT }), '--cases', '400');
    expect(result).toMatchObject({ status: 0, warnings: [], tried: { knownCases: 1, slowest: { limit: 0.5 } } });
    expect(result.tried.boundsReached).toEqual(expect.arrayContaining(['n = 20000', 'a = 1000000']));
  });

  it('stretches its generator’s cases until a 32-bit sum shows', async () => {
    const result = await check(folder({ 'a.cpp': cpp() }), '--cases', '1000', '--shrink-time', '0');
    expect(Number(result.counterexample.expected)).toBeGreaterThanOrEqual(2 ** 31);
    expect(codesOf(result)).toContain('stretched');
  });

  it.each([
    ['by the validator’s calls', VALIDATOR],
    [
      'by the text, where the validator’s calls are unknown',
      VALIDATOR.replace('readInt(1, 20000', 'readSomeOtherWay(1, 20000'),
    ],
  ])('shrinks a fixed test of thousands of tokens %s', async (_, source) => {
    const fixed = `5000\n${Array.from({ length: 5000 }, (_, at) => 5000 - at).join(' ')}\n`;
    const wrong = wrongWhen(
      '[] { int found = 0; for (int i = 0; i < n; i++) found += a[i] == 4321 || a[i] == 777; return found == 2; }()',
    );
    const project = folder({ 'a.cpp': wrong, 'repo/set/7/testcase_1.txt': fixed, 'repo/set/7/validator.cpp': source });
    const { counterexample } = await check(project);
    expect(counterexample.input).toBe('2\n777 4321\n');
    expect((await project.json(['replay', counterexample.id])).results).toMatchObject([{ status: 'fails' }]);
  });

  it('shrinks a grid of letters whose width only a condition states', async () => {
    const project = folder({
      'repo/set/7/validator.cpp':
        validator(`  int r = inf.readInt(1, 50, "r"); inf.readSpace(); int c = inf.readInt(1, 50, "c"); inf.readEoln();
  for (int i = 0; i < r; i++) { ensuref((int)inf.readToken("[ab]+", "row").size() == c, "width"); inf.readEoln(); }`),
      'repo/set/7/sample_1.in': '3 5\naaaaa\nabbba\naaaaa\n',
      'repo/set/7/sample_1.out': '0',
      'repo/set/7/correct_a.cpp': '#include <cstdio>\nint main() { puts("0"); }',
      'a.cpp':
        '#include <iostream>\nint main() { int bad = 0; for (std::string s; std::cin >> s;) bad |= s.find("bb") != s.npos; std::cout << bad; }',
    });
    fs.rmSync(project.path('repo/set/7/generator_small.cpp'));
    expect((await check(project)).counterexample.input).toBe('1 2\nbb\n');
  });

  it('gives the validator’s own words for an illegal --input', async () => {
    const result = await check(folder({ 'a.cpp': RIGHT, 'case.in': '2\n5 5\n' }), '--input', 'case.in');
    expect(result).toMatchObject({ status: 2, error: expect.stringContaining('a is repeated') });
  });

  it('ignores trailing spaces for a checker that does not', async () => {
    const checker = 'import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n';
    const project = folder({ 'repo/set/7/checker.py': checker, 'a.cpp': RIGHT.replace('%lld\\n', '%lld \\n\\n') });
    expect((await check(project, '--cases', '5')).status).toBe(0);
  });

  it('builds again when a header of --include changes', async () => {
    const project = folder({
      'a.cpp': RIGHT,
      'repo/set/7/correct_a.cpp': `#include "outer.h"\n${wrongWhen('SKEW * (n > 2)')}`,
      'headers/outer.h': '#include "deep/skew.h"\n',
    });
    const verdictWith = async (skew) => {
      project.write({ 'headers/deep/skew.h': `#define SKEW ${skew}\n` });
      return (await check(project, '--include', 'headers', '--cases', '5', '--shrink-time', '0')).verdict;
    };
    expect([await verdictWith(1), await verdictWith(0)]).toEqual(['WA', 'OK']);
  });

  it('says when testlib.h is missing, takes --include, and keeps working once imported', async () => {
    const project = folder({ 'a.cpp': wrongWhen('n >= 3') });
    fs.renameSync(project.path('repo/third_party/testlib'), project.path('headers'));
    expect(await check(project)).toMatchObject({
      status: 2,
      error: expect.stringMatching(/needs testlib.h.*--include/),
    });
    expect((await project.run(['import', 'repo/set/7', '--name', 'seven', '--include', 'headers'])).status).toBe(0);
    for (const gone of ['repo', 'headers']) fs.rmSync(project.path(gone), { recursive: true });
    project.write({ 'solvers/seven/a.cpp': project.read('a.cpp') });
    expect((await project.json(['fuzz', 'seven', '--cases', '10'])).results).toMatchObject([
      { candidate: 'a.cpp', counterexample: { input: '3\n1 2 3\n' } },
    ]);
  });
});

describe.runIf(hasAll)('a classic stress test', () => {
  const classic = (files, ...words) =>
    new TestProject({ 'gen.cpp': GENERATOR, 'brute.py': python(), 'a.cpp': wrongWhen('n >= 3'), ...files }).json([
      'check',
      '--gen',
      'gen.cpp',
      '--oracle',
      'brute.py',
      'a.cpp',
      ...words,
    ]);

  it('with no validator shows only the smallest generated case', async () => {
    expect((await classic({})).counterexample.input).toBe('4\n10 15 20 14\n');
  });

  it('edits on request, and marks the result', async () => {
    const result = await classic({}, '--unchecked');
    expect([result.counterexample.input, codesOf(result)]).toEqual([
      '3\n0 0 0\n',
      expect.arrayContaining(['unchecked']),
    ]);
  });

  it('shrinks through a validator in any language', async () => {
    const files = {
      'valid.py':
        'n = int(input())\na = list(map(int, input().split()))\nassert len(set(a)) == len(a) == n and min(a) >= 1\n',
    };
    const result = await classic(files, '--validator', 'valid.py', '--jobs', '1');
    expect([result.counterexample.input, codesOf(result).includes('stretched')]).toEqual(['3\n1 2 3\n', false]);
  });

  it('adapts an oracle that reads a local file, with no sample to try it on', async () => {
    const brute = python().replace('import sys', 'import sys\nsys.stdin = open("input.txt")');
    expect(await classic({ 'brute.py': brute, 'a.cpp': RIGHT }, '--cases', '5')).toMatchObject({ status: 0, cases: 5 });
  });

  it('takes no input from a generator that prints nothing', async () => {
    expect(await classic({ 'gen.cpp': 'int main() {}' }, '--cases', '5')).toMatchObject({
      status: 2,
      error: expect.stringContaining('printed nothing'),
    });
  });

  it('reads samples as oj writes them', async () => {
    const result = await classic({
      'a.cpp': wrongWhen('n == 1'),
      'test/sample-1.in': '1\n9\n',
      'test/sample-1.out': '9\n',
    });
    expect(result.counterexample.input).toBe('1\n9\n');
  });
});
