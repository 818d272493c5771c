import { describe, expect, it } from 'vitest';
import { c } from '../../build/languages/c.js';
import { cpp } from '../../build/languages/cpp.js';
import { java } from '../../build/languages/java.js';
import { pypy } from '../../build/languages/pypy.js';
import { python } from '../../build/languages/python.js';
import { parseSignature } from '../../model/signature.js';
import { busiestIn, countingCopy, ENOUGH, PYTHON, testCounting } from '../counting.js';
import { hasLanguage } from '../project.js';

const JAVA = `import java.io.*;
import java.util.*;
public class Main implements Runnable {
  static PrintWriter out = new PrintWriter(System.out);
  static int mode, n;
  Main() { this(0); }
  Main(int unused) { super(); }
  public static void main(String[] words) throws Exception {
    int c, d = 0;
    while ((c = System.in.read()) < '0');
    mode = c - '0';
    n = new Scanner(System.in).nextInt();
    if (mode == 5) throw new IOException();
    new Thread(null, new Main(), "", 1 << 26).start();
  }
  public void run() {
    long total = 0;
    outer: for (int i = 0; i < n; i++)
      if (mode != 0) continue outer;
      else
        for (int j = 0; j < n; j++) total++; // quadratic
    out.println(total);
    out.flush();
    List<Integer> items = new ArrayList<>(Collections.nCopies(mode == 2 ? 50000 : 0, 1));
    switch (mode) {
      case 1: case 2:
        while (!items.contains(-1)) // hidden
          total++;
      case 3: System.exit(0);
      default: do {} while (false); out.close();
    }
  }
}
`;

if (await hasLanguage('java')) testCounting(java, JAVA);
if (await hasLanguage('pypy')) testCounting(pypy, PYTHON);

describe.each([
  [c, 'int solution(int n) {\n  int t = 1;\n  for (int i = 0; i < n * n; i++) t = t * 3 % 7;\n  return t;\n}\n'],
  [cpp, 'int solution(int n) {\n  int t = 1;\n  for (int i = 0; i < n * n; i++) t = t * 3 % 7;\n  return t;\n}\n'],
  [python, 'def solution(n):\n    print(n); t = 1\n    for i in range(n * n): t = t * 3 % 7\n    return t\n'],
  [
    java,
    'class Solution { public int solution(int n) {\n  int t = 1;\n  for (int i = 0; i < n * n; i++) t = t * 3 % 7;\n  return t;\n} }\n',
  ],
])('a function in $id', async (language, source) => {
  it.runIf(await hasLanguage(language.id))('is counted by its own lines, on every runner', async () => {
    const { run, runner } = await countingCopy(language, source, {
      signature: parseSignature('solution(n: int): int'),
    });
    for (let level = 0; level <= runner.program.warm.length; runner.stepDown(++level)) {
      const counted = await run('100\n');
      expect(counted.output).toBe('4\n');
      expect(busiestIn(source, counted)).toContain('for ');
      expect(await run('1000\n', { ...ENOUGH, steps: 10_000 })).toMatchObject({ isCut: true });
      expect(runner.level).toBe(level);
    }
  });
});

const WITH_HEADER = `#pragma GCC optimize("O3")
#include <bits/stdc++.h>
#include "slow.h"
int n;
int main() {
  std::cin >> n;
  std::cout << "start" << std::endl;
  int answer = slow(n);
  std::cout << answer << std::endl;
  fclose(stdout);
}
`;
const SLOW = '__attribute__((noinline)) int slow(int n) { int t = 1; while (n--) t = t * 3 % 7; return t; }\n';

it('gives the work of a companion to the line that calls it', async () => {
  const companions = { files: new Map([['slow.h', Buffer.from(SLOW)]]), home: '.' };
  const { run } = await countingCopy(cpp, WITH_HEADER, { companions });
  const counted = await run('10000');
  expect(counted.output).toBe('start\n4\n');
  expect(busiestIn(WITH_HEADER, counted)).toBe('int answer = slow(n);');
});
