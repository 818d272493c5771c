import { expect, it } from 'vitest';
import { hasLanguage, hasTool, TestProject } from '../project.js';

const FORMAT = ['--format', 'n:1..2e5; n*(a:1..1e9)'];
const FIND = `#include <algorithm>
#include <cstdio>
#include <vector>
int main() {
  int n, x, sum = 0;
  scanf("%d", &n);
  std::vector<int> a;
  while (n--) {
    scanf("%d", &x);
    sum ^= std::find(a.begin(), a.end(), -x) - a.begin();
    a.push_back(x);
  }
  printf("%d\\n", sum);
}
`;
const IN_LIST = `import sys
seen = []
for word in sys.stdin.read().split():
    if -1 not in seen:
        seen.append(int(word))
print(len(seen))
`;
const HANG = `public class Main {
  public static void main(String[] words) {
    int n = new java.util.Scanner(System.in).nextInt();
    while (n != 0) n = n % 2 == 1 ? n : 0;
  }
}
`;

/** The finding's lines, from its headline on. */
async function findingOn(file: string, source: string, words: string[], env = {}): Promise<string> {
  const project = new TestProject({ [file]: source, 'three.in': '3\n1\n2\n3\n' });
  const { stdout } = await project.run(['check', file, ...FORMAT, '--seed', '1', '--jobs', '1', ...words], env);
  const finding = /^TLE [\s\S]*Saved as.*/m.exec(stdout)?.[0] ?? stdout;
  expect(finding.split('\n').length).toBeLessThanOrEqual(10);
  return finding;
}

it.for(['g++', 'clang++'])('names the hot line and the growth of a TLE built by %s', async (CXX, { skip }) => {
  if (process.platform !== 'linux' || !(await hasTool(CXX))) skip();
  const finding = await findingOn('a.cpp', FIND, ['--time', '60s', '--time-factor', '0.2'], { CXX });
  expect(finding).toMatch(/Line 10 takes \d+% of the time: sum \^= std::find/);
  expect(finding).toContain('grows about n²');
});

it('names a line of Python whose time is spent in the interpreter', async () => {
  const finding = await findingOn('a.py', IN_LIST, ['--time', '60s', '--time-factor', '0.1']);
  expect(finding).toMatch(/Line 4 takes \d+% of the time: if -1 not in seen:/);
  expect(finding).toContain('grows about n²');
});

it.runIf(await hasLanguage('java'))('names the line of a hang on a given input', async () => {
  expect(await findingOn('Main.java', HANG, ['--input', 'three.in', '--time-factor', '0.2'])).toMatch(
    /Line 4 takes \d+% of the time: while \(n != 0\)/,
  );
});
