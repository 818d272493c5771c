import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../bundle.js';
import { counted, cpp, fixture, SPIN, sumProblem } from '../project.js';
import { isWine, WindowsProject, windowsPath } from './project.js';

const BUNDLE = pathToFileURL(packagePath('harness/bundle.js')).href.replace('///', isWine ? '///Z:/' : '///');
const RUN_WARM = `import('${BUNDLE}').then((bundle) => bundle.importSource(process.argv[1]))`;
const WARM_RUNS = windowsPath(packagePath('harness/tests/windows/warm-runs.ts'));

/** Both warm runners must make `expected` of the calls: each one's output, or what went wrong. */
async function expectWarm(order, expected) {
  const project = new WindowsProject({ 'order.json': JSON.stringify(order) });
  const { stdout, stderr } = await project.startProgram(['node.exe', '-e', RUN_WARM, WARM_RUNS]).ended;
  expect(stdout && JSON.parse(stdout), stderr).toEqual([expected, expected]);
}

const numbersOf = (at) => Array.from({ length: 1 + (at % 9) }, (_, place) => (at * 37 + place) % 1001);
const callOf = (numbers) => ({ input: `${numbers.length}\n${numbers.join(' ')}\n` });
const ones = (count) => callOf(Array(count).fill(1));

describe('the warm runners of C++', () => {
  const LEAKY = ['closes', 'exit', 'globals', 'heap', 'iostream', 'library', 'rand', 'read', 'reads-early', 'tables'];

  it.each([...LEAKY.map((name) => [name, 80]), ['threads', 3]])(
    'leave no state of %s.cpp to a later case',
    (name, count) => {
      const cases = Array.from({ length: count }, (_, at) => numbersOf(at));
      return expectWarm(
        { source: fixture(`leaky/${name}.cpp`).replace('SKEW', '0'), calls: cases.map(callOf) },
        cases.map((numbers) => expect.stringMatching(`^${numbers.reduce((sum, number) => sum + number)}\n?$`)),
      );
    },
  );

  it('lose one case to a crash, to too much memory or to a hang, and recurse deeply', () => {
    const source = cpp(
      `if (n == 2) *(volatile int *)0 = 1;
      assert(n != 4);
      if (n == 5) throw 1;
      if (n == 6) return 1;
      if (n == 7) for (int at = 0; at < 1 << 27; at += 4096) large[at] = 1;
      if (n == 8) sum += down(100000);
      if (n == 9) ${SPIN}`,
      `#include <cassert>
      volatile char large[1 << 27];
      int down(int left) { volatile int frame[25] = {}; return left ? down(left - 1) + frame[0] + 1 : 0; }`,
    );
    return expectWarm({ source, calls: [1, 2, 3, 4, 5, 6, 7, 8, 8, 1, 9, 1].map(ones), megabytes: 64, patience: 3 }, [
      '1\n',
      'fault',
      '3\n',
      'assertion',
      'assertion',
      'fault',
      'fault',
      '100008\n',
      '100008\n',
      '1\n',
      'stuck',
      '1\n',
    ]);
  });

  it('give each case its arguments and files, and know the status that means success', () => {
    const source = `#include <cstdio>
      #include <cstdlib>
      char text[1 << 20];
      int main(int, char **words) {
        size_t length = fread(text, 1, sizeof text, fopen(words[1], "r"));
        printf("%d %s", (int)length, text + length - 1);
        return atoi(words[2]);
      }`;
    const call = (content, status) => ({ input: '', arguments: ['given', status], files: { given: content } });
    return expectWarm(
      { source, calls: [call('ab'.repeat(100000), '42'), call('c', '43'), call('d', '42')], okStatus: 42 },
      ['200000 b', 'fault', '1 d'],
    );
  });

  it('read a large input at once into an array that no case has touched', () => {
    const source = `#include <cstdio>
      char text[1 << 24];
      int main() { printf("%d", (int)fread(text, 1, sizeof text, stdin)); }`;
    return expectWarm({ source, calls: [1, 300000, 0].map((length) => ({ input: 'a'.repeat(length) })) }, [
      '1',
      '300000',
      '0',
    ]);
  });

  it('carry a search', async () => {
    const project = new WindowsProject(sumProblem(), { 'a.cpp': cpp() });
    const result = await project.json(['check', 'sum', 'a.cpp', '--jobs', '1', ...counted(300)]);
    expect(result).toMatchObject({ verdict: 'OK', cases: 300, runner: 'snapshot' });
  });
});
