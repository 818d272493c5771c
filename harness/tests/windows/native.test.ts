import { describe, expect, it } from 'vitest';
import { AMPLE_TIME, codesOf, counted, cpp, SPIN, sumProblem } from '../project.js';
import { WindowsProject } from './project.js';

/** Each value differs under a plain MinGW, or does not compile there. */
const AS_ON_LINUX = String.raw`#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <climits>
#include <clocale>
#include <cstring>
#include <fstream>
#include <sys/mman.h>
#include <lib.h>
void show(long x) { printf("%ld ", x); }
void show(long long x) { printf("%lld ", x); }
char *itoa(int) { return 0; }
int isAfter(const void *a, const void *b) { return *(int *)a / 10 > *(int *)b / 10; }
int deep(int n) { volatile char pad[100] = {1}; return n ? deep(n - 1) + pad[0] : 0; }
int main() {
  system("cls");
  char *input = (char *)mmap(0, 1 << 20, PROT_READ, MAP_SHARED, 0, 0);
  freopen("input.txt", "r", stdin);
  long n;
  scanf("%ld", &n);
  fflush(stdin);
  uint next = getchar_unlocked();
  srand(7);
  for (long value : {square(100000), 1L << 40, LONG_MAX, long(rand()), long(RAND_MAX), atol(input) - n}) show(value);
  int items[] = {21, 12, 20, 11, 22, 10};
  qsort(items, 6, sizeof(int), isAfter);
  for (int item : items) printf("%d ", item);
  setlocale(LC_ALL, "Russian");
  sscanf("3000000000", "%d", items);
  printf("%u %d %d ", items[0], strcmp(input, "9"), std::string(input).compare("5"));
  printf("%u %.1llf %d\n", next, 1.5L, deep(100000));
  fflush(stdout);
  std::ofstream("/dev/stdout", std::ios::app) << "end\n";
  system("pause");
}
`;
const PRINTED_ON_LINUX =
  '10000000000 1099511627776 9223372036854775807 1045618677 2147483647 0 12 11 10 21 20 22 3000000000 -8 -4 10 1.5 100000\nend\n';

const SQUARE = (type) =>
  `#include <stdio.h>\nint signal; int main() {\n  ${type} n;\n  scanf("%${type === 'int' ? '' : 'l'}d", &n);\n  printf("%ld\\n", (long)(n * n));\n}\n`;
const LARGE = ['--format', 'n:50000..100000'];

describe('C and C++ under MinGW', () => {
  it('prints what a judge would, and says once what differs', async () => {
    const project = new WindowsProject({
      'a.cpp': AS_ON_LINUX,
      'library/lib.h': 'inline long square(long n) { return n * n; }\n',
      'test/1.in': '12345678901\n',
      'test/1.out': PRINTED_ON_LINUX,
    });
    const words = ['a.cpp', '--format', 'n:1..1e12', '--include', 'library', '--input', 'test/1.in', ...AMPLE_TIME];
    const result = await project.json(['check', ...words]);
    expect(result).toMatchObject({ verdict: 'OK', adapted: expect.stringContaining('long 64 bits') });
    expect(codesOf(result)).toContain('local-file');
    expect(result.stderr.match(/no sanitizers/g)).toHaveLength(1);
  });

  it('takes the answer of an oracle that uses long', async () => {
    const project = new WindowsProject({ 'a.c': SQUARE('int'), 'oracle.c': SQUARE('long') });
    const result = await project.json(['check', 'a.c', '--oracle', 'oracle.c', ...LARGE, ...counted(5)]);
    expect(result).toMatchObject({
      verdict: 'WA',
      runner: 'snapshot',
      counterexample: { input: '50000\n', expected: '2500000000\n', explanation: { cause: { line: 5 } } },
    });
  });

  it('accuses no one by an oracle that overflows', async () => {
    const project = new WindowsProject({ 'a.c': SQUARE('long'), 'oracle.c': SQUARE('int') });
    const result = await project.json(['check', 'a.c', '--oracle', 'oracle.c', '--format', 'n:1..1e5', ...counted(40)]);
    expect(result.counterexample).toBeNull();
    expect(codesOf(result)).toContain('oracle-unsound');
  });

  it('finds an overflow by the wide copy', async () => {
    const project = new WindowsProject({ 'a.c': SQUARE('int') });
    const { counterexample } = await project.json(['check', 'a.c', ...LARGE, ...counted(5)]);
    expect(counterexample).toMatchObject({ expected: '2500000000\n', detail: 'an integer overflows at line 5' });
  });

  it('names the line of a failed assertion, and an edit that mends it', async () => {
    const project = new WindowsProject(sumProblem(), { 'a.cpp': cpp('assert(a[0] > 0);', '#include <cassert>') });
    const result = await project.json(['check', 'sum', 'a.cpp', '--locate', ...counted(20)]);
    expect(result.counterexample).toMatchObject({ input: '1\n0\n', detail: 'SIGABRT: Assertion failed at line 8' });
    expect(result.counterexample.edit).toMatchObject({ line: 8 });
  });

  it('counts the steps of a slow line', async () => {
    const project = new WindowsProject(sumProblem(), { 'a.cpp': cpp(`if (n == 1) ${SPIN}`), 'case.in': '1\n0\n' });
    const { counterexample } = await project.json(['check', 'sum', 'a.cpp', '--input', 'case.in']);
    expect(counterexample).toMatchObject({ verdict: 'TLE', explanation: { cause: { line: 8 } } });
  });

  it('calls a function, and drops what it prints', async () => {
    const project = new WindowsProject({
      'a.cpp': '#include <cstdio>\nlong solution(long n) { puts("noise"); return n * n + (n > 60000); }\n',
      'oracle.js': 'function solution(n) { return n * n; }\n',
    });
    const result = await project.json(['check', 'a.cpp', '--oracle', 'oracle.js', ...LARGE, ...counted(20)]);
    expect(result.counterexample).toMatchObject({ expected: '3600120001\n', actual: '3600120002\n' });
  });

  it('gives no verdict for a header that only Linux has', async () => {
    const project = new WindowsProject(sumProblem(), { 'a.cpp': cpp('', '#include <sys/resource.h>') });
    expect(await project.run(['check', 'sum', 'a.cpp'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('sys/resource.h, which Linux has and MinGW lacks'),
    });
  });
});
