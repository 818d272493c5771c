// Oracles that are taken past their range, and problems that change under one file's name.
import { describe, expect, it } from 'vitest';
import { codesOf, counted, hasLanguage, js, python, TestProject } from '../project.js';

// The sum of a list, by way of its subsets: each is quick up to n = 8, and quick and wrong from n = 31.
const BY_SUBSETS = {
  'brute.cpp': `#include <cstdio>
int n, a[99], best;
int main() { scanf("%d", &n); for (int i = 0; i < n; i++) scanf("%d", a + i);
  for (int m = 0; m < (1 << n); m++) { int s = 0; for (int i = 0; i < n; i++) s += (m >> i & 1) * a[i]; if (s > best) best = s; }
  printf("%d\\n", best); }`,
  'brute.java': `public class Main { public static void main(String[] v) {
  java.util.Scanner in = new java.util.Scanner(System.in); int n = in.nextInt(), best = 0, all = 1 << n; int[] a = new int[n];
  for (int i = 0; i < n; i++) a[i] = in.nextInt();
  for (int m = 0; m < all; m++) { int s = 0; for (int i = 0; i < n; i++) s += (m >> i & 1) * a[i]; best = Math.max(best, s); }
  System.out.println(best); } }`,
  'brute.js': js(
    'sum = 0; for (let m = 0; m < 1 << n; m++) sum = Math.max(sum, a.reduce((s, x, i) => s + (m >> i & 1) * x, 0));',
  ),
  'brute.ts': `import { solver } from 'banrye';
export default solver({ solve({ n, a }) { let best = 0;
  for (let m = 0; m < 1 << n; m++) best = Math.max(best, a.reduce((s, x, i) => s + (m >> i & 1) * x, 0));
  return best; } });`,
  'brute.rs': `fn main() { let t: Vec<i32> = std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().map(|x| x.parse().unwrap()).collect();
  let n = t[0]; let mut best = 0;
  for m in 0..(1 << n) { best = best.max((0..n).map(|i| (m >> i & 1) * t[1 + i as usize]).sum::<i32>()); }
  println!("{}", best); }`,
};
const LANGUAGES = { cpp: 'cpp', java: 'java', js: 'javascript', ts: 'typescript', rs: 'rust' };
const check = (files, oracle, format, ...more) =>
  new TestProject({ 'a.js': js(), ...files }).json([
    'check',
    'a.js',
    '--oracle',
    oracle,
    '--format',
    format,
    ...counted(60),
    ...more,
  ]);

it.for(Object.keys(BY_SUBSETS))('%s answers nothing past its 31 bits', async (oracle, { skip }) => {
  skip(!(await hasLanguage(LANGUAGES[oracle.split('.')[1]])));
  const format = 'n:{1,2,8,31,32,35}; a[n]:1..9';
  const right = await check(BY_SUBSETS, oracle, format);
  expect(right).toMatchObject({
    status: 0,
    evidence: 'partial',
    tried: { unjudged: { 'oracle-unsound': expect.any(Number) } },
  });
  expect(codesOf(right)).toContain('oracle-unsound');
  const wrong = await check({ ...BY_SUBSETS, 'a.js': js('if (n >= 8) sum++;') }, oracle, format);
  expect(wrong.counterexample).toMatchObject({ input: '8\n1 1 1 1 1 1 1 1\n', expected: '8\n' });
});

describe('an oracle in C++', () => {
  const oracle = (first) => `#include <cstdio>
int a[25], n, sum;
int main() { scanf("%d", &n);
  ${first}
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) sum += a[i];
  printf("%d\\n", sum); }`;
  const FORMAT = 'n:1..40; a[n]:1..9';
  const HARMLESS = {
    'brute.cpp': oracle('volatile int hash = 2147483647; hash = hash + n;'),
    'test/1.in': '2\n1 2\n',
    'test/1.out': '3\n',
  };

  it('answers nothing past its array', async () =>
    expect(await check({ 'brute.cpp': oracle('') }, 'brute.cpp', FORMAT)).toMatchObject({
      status: 0,
      verdict: 'OK',
      evidence: 'partial',
    }));

  it('stays usable with a report that does no harm on the samples', async () => {
    const { counterexample } = await check({ ...HARMLESS, 'a.js': js('if (n >= 3) sum++;') }, 'brute.cpp', FORMAT);
    expect(counterexample.input).toBe('3\n1 1 1\n');
  });

  it('cannot hide a harmful report behind a harmless one', async () =>
    expect(await check(HARMLESS, 'brute.cpp', FORMAT)).toMatchObject({ status: 0, verdict: 'OK' }));
});

it('points to --checker where the oracle gives another answer than a sample', async () => {
  const files = { 'brute.js': js(), 'test/1.in': '2\n1 2\n', 'test/1.out': '1 2\n' };
  expect((await check(files, 'brute.js', 'n:1..9; a[n]:1..9')).error).toMatch(/answers "3" to 1\.in.*--checker/);
});

describe('a file that is reused for the next problem', () => {
  const LARGEST = 'input()\nbest = -1\nfor word in input().split():\n    best = max(best, int(word))\nprint(best)\n';
  const FEW = counted(40);
  async function afterSum(files, ...words) {
    const project = new TestProject({ 'a.py': python(), 'brute.py': python() });
    await project.run(['check', 'a.py', '--oracle', 'brute.py', '--format', 'n:1..9; a[n]:0..9', ...FEW]);
    project.write(files);
    return { project, result: await project.json(['check', 'a.py', ...words, ...FEW]) };
  }

  it('is not judged by the earlier oracle', async () =>
    expect((await afterSum({ 'a.py': LARGEST })).result).toMatchObject({
      status: 2,
      error: expect.stringContaining('--oracle brute.py'),
    }));

  it('does not get the earlier format', async () => {
    const { result } = await afterSum(
      { 'a.py': LARGEST, 'brute.py': LARGEST, 'test/1.in': '2\n5 6\n' },
      '--oracle',
      'brute.py',
    );
    expect([result.stderr, codesOf(result)]).toEqual([
      expect.stringContaining('format is not used'),
      expect.arrayContaining(['guessed']),
    ]);
  });

  it('keeps both through an edit, or a rewrite for the same problem', async () => {
    for (const source of [python('total += 1'), 'n = int(input())\nprint(sum(int(x) for x in input().split()[:8]))\n'])
      expect((await afterSum({ 'a.py': source })).result.counterexample).toMatchObject({
        verdict: 'WA',
        legality: 'format',
      });
  });

  it('remembers a generator and its oracle in place of the earlier ones', async () => {
    const files = { 'a.py': LARGEST, 'slow.py': LARGEST, 'gen.py': 'import sys\nprint(2)\nprint(7, sys.argv[1])' };
    const { project } = await afterSum(files, '--gen', 'gen.py', '--oracle', 'slow.py');
    expect(await project.json(['check', 'a.py', ...FEW])).toMatchObject({ status: 0, problem: 'stress-gen' });
  });
});

describe('an oracle that cannot be trusted on some cases', () => {
  it('accuses no one where it gives up in silence', async () => {
    const json = await check({ 'o.js': js('if (n > 6) process.exit(0);') }, 'o.js', 'n:1..12; a[n]:0..9');
    expect(json).toMatchObject({ verdict: 'OK', evidence: 'partial' });
  });

  it('is believed where a blank answer is usual', async () => {
    const json = await check({ 'o.js': js('if (sum % 2) process.exit(0);') }, 'o.js', 'n:1..12; a[n]:0..9');
    expect(json).toMatchObject({ verdict: 'WA', counterexample: { input: '1\n1\n' } });
  });

  it('gives no full evidence to a program with the same overflow', async () => {
    const oracle =
      '#include <cstdio>\nint main() { int n, s = 0, x; scanf("%d", &n); while (n--) scanf("%d", &x), s += x; printf("%d\\n", s); }';
    const files = { 'a.js': js('sum |= 0;'), 'o.cpp': oracle };
    const json = await check(files, 'o.cpp', 'n:1..10; a[n]:1..1e9', '--cases', '3000');
    expect([json.verdict, json.evidence, codesOf(json)]).toEqual([
      'OK',
      'partial',
      expect.arrayContaining(['oracle-unsound']),
    ]);
  });

  it('stays usable with no sample if even the least cases have its report', async () => {
    const oracle = `#include <cstdio>
int main() { int n, s = 0, x; scanf("%d", &n); volatile int big = 2147483647; big = big + n;
  while (n--) scanf("%d", &x), s += x; printf("%d\\n", s); }`;
    const json = await check({ 'a.js': js('if (n >= 3) sum++;'), 'o.cpp': oracle }, 'o.cpp', 'n:1..10; a[n]:0..9');
    expect(json).toMatchObject({ verdict: 'WA', counterexample: { input: '3\n0 0 0\n' } });
  });
});

it('passes no one by a checker that always exits with 0', async () => {
  const files = { 'a.js': 'console.log("garbage")', 'o.js': js(), 'c.js': 'console.log("WA")' };
  const json = await check(files, 'o.js', 'n:1..9; a[n]:0..9', '--checker', 'c.js');
  expect([json.evidence, json.tried.passed]).toEqual(['none', 0]);
});

it('says that the checker refuses the oracle’s answer, where the program gives the same', async () => {
  const files = { 'o.js': js(), 'c.js': 'process.exit(1)' };
  const json = await check(files, 'o.js', 'n:1..9; a[n]:0..9', '--checker', 'c.js');
  expect(json.error).toContain('the checker failed: it refuses the right answer too on');
});
