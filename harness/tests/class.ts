// A class of 40 on one problem: the largest sum of k neighbours, and where it first starts.

export const WINDOW_PROBLEM = {
  'generators/window.ts': `import { problem } from 'banrye';
export default problem({
  timeLimit: 0.5,
  format: 'n:1..2e5 k:1..n; a[n]:-1e9..1e9',
  samples: [{ input: '4 2\\n1 2 3 1\\n', output: '5 2\\n' }],
});`,
  'solvers/window/reference.ts': `import { solver } from 'banrye';
export default solver({
  solve({ n, k, a }) {
    let [sum, best, start] = [0, -Infinity, 0];
    for (let i = 0; i < n; i++) {
      sum += a[i] - (i >= k ? a[i - k] : 0);
      if (i >= k - 1 && sum > best) [best, start] = [sum, i - k + 2];
    }
    return best + ' ' + start;
  },
});`,
};

const RIGHT = { best: '-1000000000000000', beats: '>', from: 0, to: 'n - k + 1', base: 1, narrow: false, slow: false };
export const MISTAKES = {
  zero: { best: '0' },
  tie: { beats: '>=' },
  last: { to: 'n - k' },
  first: { from: 1 },
  base: { base: 0 },
  past: { to: 'n - k + 2' },
  overflow: { narrow: true },
  slow: { slow: true },
};

const PROGRAMS = {
  cpp: ({ best, beats, from, to, base, narrow, slow }) => `#include <cstdio>
#include <vector>
int main() {
  int n, k, start = 0; scanf("%d %d", &n, &k);
  std::vector<long long> p(n + 1);
  for (int i = 0, x; i < n; i++) scanf("%d", &x), p[i + 1] = p[i] + x;
  long long best = ${best};
  for (int i = ${from}; i < ${to}; i++) {
    ${slow ? 'volatile long long s = 0; for (int j = i; j < i + k; j++) s = s + p[j + 1] - p[j];' : `${narrow ? 'int' : 'long long'} s = p[i + k] - p[i];`}
    if (s ${beats} best) best = s, start = i;
  }
  printf("%lld %d\\n", best, start + ${base});
}
`,
  py: ({ best, beats, from, to, base, narrow, slow }) => `import ctypes, itertools
n, k = map(int, input().split())
a = list(map(int, input().split()))
p = [0, *itertools.accumulate(a)]
best, start = ${best}, 0
for i in range(${from}, ${to}):
    s = ${slow ? 'sum(a[i:i + k])' : narrow ? 'ctypes.c_int32(p[i + k] - p[i]).value' : 'p[i + k] - p[i]'}
    if s ${beats} best:
        best, start = s, i
print(best, start + ${base})
`,
  java: ({ best, beats, from, to, base, narrow, slow }) => `import java.io.*;
public class Main {
  public static void main(String[] args) throws Exception {
    StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
    in.nextToken(); int n = (int) in.nval; in.nextToken(); int k = (int) in.nval, start = 0;
    long[] p = new long[n + 1];
    for (int i = 0; i < n; i++) { in.nextToken(); p[i + 1] = p[i] + (long) in.nval; }
    long best = ${best}L;
    for (int i = ${from}; i < ${to}; i++) {
      ${slow ? 'long s = 0; for (int j = i; j < i + k; j++) s += (p[j + 1] - p[j]) % 2000000011L;' : `long s = ${narrow ? '(int)' : ''} (p[i + k] - p[i]);`}
      if (s ${beats} best) { best = s; start = i; }
    }
    System.out.println(best + " " + (start + ${base}));
  }
}
`,
  js: ({
    best,
    beats,
    from,
    to,
    base,
    narrow,
    slow,
  }) => `const [n, k, ...a] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
const p = [0n];
for (const x of a) p.push(p.at(-1) + BigInt(x));
let [best, start] = [${best}n, 0];
for (let i = ${from}; i < ${to}; i++) {
  const s = ${slow ? 'BigInt(a.slice(i, i + k).reduce((x, y) => x + y))' : narrow ? 'BigInt.asIntN(32, p[i + k] - p[i])' : 'p[i + k] - p[i]'};
  if (s ${beats} best) [best, start] = [s, i];
}
console.log(best + ' ' + (start + ${base}));
`,
};

/** Each file is named after its mistake. */
export const CLASS = Object.fromEntries(
  Object.entries({ ...MISTAKES, right: {}, right2: { best: '-2000000000000000' } }).flatMap(([name, mistake]) =>
    Object.entries(PROGRAMS).map(([extension, program]) => [
      `class/${name}.${extension}`,
      program({ ...RIGHT, ...mistake }),
    ]),
  ),
);
