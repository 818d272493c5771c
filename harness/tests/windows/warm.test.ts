import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { packagePath } from '../../bundle.js';
import { interactor } from '../guessing-game.js';
import { cpp, fixture, SPIN } from '../project.js';
import { isWine, WindowsProject, windowsPath } from './project.js';

const BUNDLE = pathToFileURL(packagePath('harness/bundle.js')).href.replace('///', isWine ? '///Z:/' : '///');
const RUN_WARM = `import('${BUNDLE}').then((bundle) => bundle.importSource(process.argv[1]))`;
const WARM_RUNS = windowsPath(packagePath('harness/tests/windows/warm-runs.ts'));

/** For each order and each of its warm runners, what each call printed, or what went wrong. */
async function runWarm(...orders) {
  const project = new WindowsProject({ 'orders.json': JSON.stringify(orders) });
  const { stdout, stderr } = await project.startProgram(['node.exe', '-e', RUN_WARM, WARM_RUNS]).ended;
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
}

const onBothRunners = (results) => [results, results];
const callOf = (numbers) => ({ input: `${numbers.length}\n${numbers.join(' ')}\n` });

it('leaves no state of a C++ program to a later case', async () => {
  const names = ['closes', 'exit', 'globals', 'heap', 'iostream', 'library', 'mmap', 'read', 'reads-early', 'threads'];
  const casesOf = (name) =>
    Array.from({ length: name === 'threads' ? 3 : 80 }, (_, at) =>
      Array.from({ length: 1 + (at % 9) }, (_, place) => (at * 37 + place) % 1001),
    );
  const results = await runWarm(
    ...names.map((name) => ({
      source: fixture(`leaky/${name}.cpp`).replace('SKEW', '0'),
      calls: casesOf(name).map(callOf),
    })),
  );
  for (const [at, name] of names.entries()) {
    const sums = casesOf(name).map((numbers) => numbers.reduce((sum, number) => sum + number));
    expect(
      results[at].map((outputs) => outputs.map(Number)),
      name,
    ).toEqual(onBothRunners(sums));
  }
});

it('loses one case to a crash, to too much memory or to a hang, and recurses deeply', async () => {
  const source = cpp(
    `if (n == 2) *(volatile int *)0 = 1;
    assert(n != 4);
    if (n == 5) throw 1;
    if (n == 6) return 1;
    if (n == 7) for (int at = 0; at < 1 << 27; at += 4096) large[at] = 1;
    if (n == 8) sum += down(100000);
    if (n == 10) BANRYE_LIMIT_CASE(20);
    if (n >= 9) ${SPIN}`,
    `#include <cassert>
    void (*BANRYE_LIMIT_CASE)(long);
    volatile char large[1 << 27];
    int down(int left) { volatile int frame[25] = {}; return left ? down(left - 1) + frame[0] + 1 : 0; }`,
  );
  const counts = [1, 2, 3, 4, 5, 6, 7, 8, 8, 1, 9, 10, 1];
  const calls = counts.map((count) => callOf(Array(count).fill(1)));
  const unusual = {
    2: 'fault',
    4: 'assertion',
    5: 'assertion',
    6: 'fault',
    7: 'fault',
    8: '100008\n',
    9: 'stuck',
    10: 'fault',
  };
  const [results] = await runWarm({ source, calls, megabytes: 64, patience: 3 });
  expect(results).toEqual(onBothRunners(counts.map((count) => unusual[count] ?? `${count}\n`)));
});

it('gives each case of one process its input, arguments and files, and knows the status of success', async () => {
  const source = `#include <cstdio>
    #include <cstdlib>
    #include <unistd.h>
    char input[1 << 24], text[1 << 20];
    int main(int, char **words) {
      int length = fread(text, 1, sizeof text, fopen(words[1], "r"));
      printf("%d %d %s, %d", (int)fread(input, 1, sizeof input, stdin), length, text + length - 1, (int)getpid());
      return atoi(words[2]);
    }`;
  const call = (text, status) => ({ input: text + text, arguments: ['given', status], files: { given: text } });
  const calls = [call('a', '42'), call('bc'.repeat(100000), '42'), call('d', '43'), call('e', '42')];
  const [results] = await runWarm({ source, calls, okStatus: 42 });
  expect(results).toHaveLength(2);
  for (const outputs of results) {
    const pid = outputs[0].split(', ')[1];
    expect(outputs).toEqual([`2 1 a, ${pid}`, `400000 200000 c, ${pid}`, 'fault', `2 1 e, ${pid}`]);
  }
});

it('holds dialogues on the warm runner', async () => {
  const solution = `#include <iostream>
    int low = 1, high;
    int main() {
      for (std::cin >> high; low < high;) {
        int middle = (low + high) / 2;
        std::string answer;
        std::cout << "? " << middle << std::endl;
        std::cin >> answer;
        answer == "yes" ? high = middle : low = middle + 1;
      }
      std::cout << "! " << low << std::endl;
    }`;
  const project = new WindowsProject({ 'i.py': interactor(), 'a.cpp': solution });
  const words = ['--interactor', 'i.py', '--format', 'n:9..9 x:1..9', '--cases', '5', '--jobs', '1', '--seed', '1'];
  expect(await project.json(['check', 'a.cpp', ...words])).toMatchObject({ verdict: 'OK', runner: 'snapshot' });
});
