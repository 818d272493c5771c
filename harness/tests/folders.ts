// A problem folder and a classic stress test, for the tests of both tiers.
import { counted, cpp, fixture, python, TestProject } from './project.js';

export const validator = (body) =>
  `#include "testlib.h"\nint main(int argc, char **argv) {\n  registerValidation(argc, argv);\n${body}\n  inf.readEof();\n}\n`;

// The sum of distinct numbers. Its generator stays far below the bounds.
export const VALIDATOR = validator(`  int n = inf.readInt(1, 20000, "n");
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
export const RIGHT = cpp()
  .replace('int n, a[20000], sum;', 'int n, a[20000]; long long sum;')
  .replace('"%d\\n"', '"%lld\\n"');
export const wrongWhen = (condition) => RIGHT.replace('printf', `sum += ${condition}; printf`);

export const folder = (more = {}) =>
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
export const check = (project, ...words) => project.json(['check', 'repo/set/7', 'a.cpp', ...counted(1000), ...words]);

export const classic = (files, ...words) =>
  new TestProject({ 'gen.cpp': GENERATOR, 'brute.py': python(), 'a.cpp': wrongWhen('n >= 3'), ...files }).json([
    'check',
    '--gen',
    'gen.cpp',
    '--oracle',
    'brute.py',
    'a.cpp',
    ...counted(1000),
    ...words,
  ]);
