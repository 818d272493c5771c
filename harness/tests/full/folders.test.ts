import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { check, classic, folder, RIGHT, VALIDATOR, validator, wrongWhen } from '../folders.js';
import { codesOf, cpp, hasLanguage, python } from '../project.js';

const hasAll = (await hasLanguage('cpp')) && (await hasLanguage('python'));

describe.runIf(hasAll)('a problem folder', () => {
  it('draws cases at its validator’s bounds, until a 32-bit sum shows', async () => {
    const result = await check(folder({ 'a.cpp': cpp() }), '--shrink-time', '0');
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
});

describe.runIf(hasAll)('a classic stress test', () => {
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

  it('reads samples as oj writes them', async () => {
    const result = await classic({
      'a.cpp': wrongWhen('n == 1'),
      'test/sample-1.in': '1\n9\n',
      'test/sample-1.out': '9\n',
    });
    expect(result.counterexample.input).toBe('1\n9\n');
  });
});
