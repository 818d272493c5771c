import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { check, classic, folder, RIGHT, wrongWhen } from './folders.js';
import { counted, hasLanguage } from './project.js';

const hasAll = (await hasLanguage('cpp')) && (await hasLanguage('python'));

describe.runIf(hasAll)('a problem folder', () => {
  it('passes a right program, having reached the validator’s bounds', async () => {
    const result = await check(folder({ 'a.cpp': RIGHT }), '--cases', '400');
    expect(result).toMatchObject({ status: 0, warnings: [], tried: { knownCases: 1, slowest: { limit: 0.5 } } });
    expect(result.tried.boundsReached).toEqual(expect.arrayContaining(['n = 20000', 'a = 1000000']));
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
    expect((await project.json(['fuzz', 'seven', ...counted(10)])).results).toMatchObject([
      { candidate: 'a.cpp', counterexample: { input: '3\n1 2 3\n' } },
    ]);
  });
});

describe.runIf(hasAll)('a classic stress test', () => {
  it('with no validator shows only the smallest generated case', async () => {
    expect((await classic({})).counterexample.input).toBe('4\n10 15 20 14\n');
  });

  it('takes no input from a generator that prints nothing', async () => {
    expect(await classic({ 'gen.cpp': 'int main() {}' }, '--cases', '5')).toMatchObject({
      status: 2,
      error: expect.stringContaining('printed nothing'),
    });
  });
});
