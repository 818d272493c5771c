import { describe, expect, it } from 'vitest';
import { parseSignature, printSignature } from '../../model/signature.js';
import { TestFunction } from '../../tests/functions.js';
import { CompileError } from '../language.js';
import { languageOf } from '../languages/index.js';
import { functionsOf, snippetOf, withDriver } from './index.js';

const found = (file: string, text: string, named?: string): string[] =>
  functionsOf(file, text, languageOf(file), named).map(printSignature);
const inJava = (members: string): string => `class Solution {\n${members}\n}`;

describe('finding the function', () => {
  it.each([
    ['a.py', 'def solution(n, a):\n    return ""', 'solution(n: unknown, a: unknown): unknown'],
    [
      'a.py',
      'import sys\ninput = sys.stdin.readline\ndef solution(s, memo={}):\n    return s\nprint(solution(1))',
      'solution(s: unknown): unknown',
    ],
    [
      'a.py',
      'class Solution:\n  def go(self, x): return x\n  def f(self, a: List[List[int]],\n        h: "Optional[ListNode]") -> float:\n    return self.go(a)',
      'f(a: long[][], h: ListNode): double',
    ],
    [
      'a.py',
      'class Solution(object):\n  def f(self, a):\n    """\n    :type a: List[str]\n    :rtype: bool\n    """',
      'f(a: string[]): bool',
    ],
    ['a.py', 'def f(root):\n    def g():\n        return 1\n    root.left = None', 'f(root: TreeNode): void'],
    [
      'a.cpp',
      "#define ll long long\nusing vi = vector<ll>;\nbool less(int a) { return a < 1'000; }\nvi solution(const std::vector<vi>& a) { less(1); }",
      'solution(a: long[][]): long[]',
    ],
    [
      'a.cpp',
      'class Solution { int g(int x) { return x; } public: void f(vector<char> &s); };\nvoid Solution::f(vector<char> &s) {}',
      'f(s: char[]): void',
    ],
    [
      'a.c',
      'char* solution(const char* s, const char* w[], size_t w_len, int** b, size_t b_rows, size_t b_cols) {}',
      'solution(s: string, w: string[], b: int[][]): string',
    ],
    [
      'a.c',
      'int* f(int* a, int n, char* s, int maxSize, int* returnSize) {}',
      'f(a: int[], s: string, maxSize: int): int[]',
    ],
    [
      'a.java',
      inJava(
        'public List<Integer> add(final int a[], List<String> s) { return g(1); }\nList<Integer> g(int x) { list.add(x); }',
      ),
      'add(a: int[], s: string[]): int[]',
    ],
    [
      'a.java',
      inJava(
        'int solution(int n) { return n; }\npublic static void main(String[] a) { System.out.println(new Solution().solution(1)); }',
      ),
      'solution(n: int): int',
    ],
    [
      'a.js',
      '/**\n * @param {number[][]} a\n * @return {void}\n */\nvar f = function (a) { a.sort(by); };\nconst by = (x, y) => x - y;',
      'f(a: unknown[][]): void',
    ],
    ['a.js', 'const solution = s =>\n  s.replace(/[("]/g, `(`);', 'solution(s: unknown): unknown'],
    ['a.ts', 'export function f(l: Array<ListNode | null>): boolean { return true; }', 'f(l: ListNode[]): bool'],
    [
      'a.kt',
      'class Solution {\n  fun solution(a: Array<IntArray>): Long = g(1)\n  private fun g(x: Int) = 1L\n}',
      'solution(a: int[][]): long',
    ],
  ])('reads %s: %s', (file, text, signature) => expect(found(file, text)).toEqual([signature]));

  it.each([
    ['a.py', 'def solution(n):\n    return n\nprint(solution(int(input())))'],
    ['a.py', 'from sys import stdin as s\ndef solution(n):\n    return n\nprint(solution(next(s)))'],
    ['a.py', 'from reader import ints\ndef solution(n):\n    return n\nprint(solution(ints()))'],
    ['a.py', 'def solution(n):\n    return n\ndef main():\n    print(solution(open("in.txt")))\nmain()'],
    ['a.py', 'def square(n):\n    return n * n\nprint(square(7))'],
    ['a.cpp', '#define R(x) scanf("%d", &x)\nint solution(int n) { return n; }\nint main() { int n; R(n); }'],
    ['a.cpp', '#include "io.h"\nint solution(int n) { return n; }\nint main() { put(solution(get())); }'],
    [
      'a.java',
      inJava('static int go(int n) { return n; }\npublic static void main(String[] a) { go(System.in.read()); }'),
    ],
    ['a.java', inJava('static int go(int n) { return n; }\npublic static void main(String[] a) { go(In.number()); }')],
    ['a.js', 'function solution(n) { return n; }\nconsole.log(solution(require("fs").readFileSync(0)));'],
    ['a.js', 'const { n } = require("./input");\nfunction solution(n) { return n; }\nconsole.log(solution(n));'],
    ['a.kt', 'fun solution(n: Int) = n\nfun main() { println(solution(readln().toInt())) }'],
  ])('takes %s for a program: %s', (file, text) => expect(found(file, text)).toEqual([]));

  it.each([
    [
      'a.py',
      'class Counter:\n  def __init__(self): pass\n  def hit(self, t): pass',
      'a.py:2: Counter is a class with many operations',
    ],
    [
      'a.java',
      'class Cache {\nCache(int n) {}\nint get(int k) { map.put(k); }\nvoid put(int k) { map.get(k); }\n}',
      'Cache is a class with many',
    ],
    ['a.js', 'var Bag = function () {};\nBag.prototype.add = function (x) {};', 'Bag is a class with many'],
    ['user.cpp', 'void init(int n) {}\nint query(int a) { return a; }', 'Samsung B-type'],
    ['main.cpp', 'extern void init(int n);\nint main() { scanf(""); init(1); }', 'Samsung B-type'],
    ['a.java', 'class UserSolution { void init(int n) {} }', 'Samsung B-type'],
    [
      'a.java',
      inJava('int f(Map<String, Integer> m) { return 0; }'),
      'a.java:2: the parameter m of f has the type Map<String,Integer>',
    ],
    ['a.cpp', 'class Solution { public: int f(vector<TreeNode*> all) {} };', 'the parameter all of f'],
    [
      'a.py',
      'class Solution:\n  def f(self, n):\n    return isBadVersion(n)',
      "a.py:3: f calls the judge's isBadVersion",
    ],
    ['a.c', 'int* solution(int n) {}', 'the result of solution has the type int*, and nothing gives its length'],
  ])('refuses %s: %s', (file, text, cause) => expect(() => found(file, text)).toThrow(cause));

  it('takes a helper only by its name', () => {
    const text = 'def half(n):\n    return n // 2\ndef solution(n):\n    return half(n)';
    expect(found('a.py', text, 'half')).toEqual(['half(n: unknown): unknown']);
    expect(() => found('a.py', text, 'halve')).toThrow('Did you mean half?');
  });
});

describe('building', () => {
  const [python, problem] = [languageOf('a.py'), parseSignature('solution(n: int): int')];

  it('leaves a program as it is, and refuses a file with nothing to call', () => {
    expect(withDriver('def solution(n):\n    return n\nprint(solution(input()))', python, problem)).toBeUndefined();
    expect(() => withDriver('def f(a, b):\n    return a', python, problem)).toThrow(CompileError);
  });

  it('quotes the lines of the file in errors', async () => {
    const crash = await new TestFunction('python', 'def solution(s): return """\\n"""[s]').fresh('5\n');
    expect(crash.line).toBe(1);
    expect(crash.stderr).toMatch(/^Traceback.*\n.*line 1, in solution\n +def solution\(s\): return """\\n"""\[s\]\n/);
    await expect(new TestFunction('python', 'def solution(n):\n    return n +').build()).rejects.toThrow('line 2');
    const broken = new TestFunction('cpp', 'int solution(int n) {\n  return m;\n}');
    await expect(broken.build()).rejects.toThrow(/main\.cpp:2:.*\n.*return m;/);
  });

  it.each([
    ['python', 'def f(a, h):\n    a.append(h.next.val / 2)'],
    [
      'cpp',
      '#include <vector>\nvoid solution(std::vector<double> &a, ListNode *h) { a.push_back(h->next->val / 2.0); }',
    ],
  ])('prints the changed argument in %s', async (id, text) => {
    const called = new TestFunction(id, text, 'f(a: double[], h: ListNode): void');
    expect((await called.fresh('[0.1]\n[1, 5]\n')).actual).toBe('[0.1, 2.5]\n');
    expect(await called.bySnippet('[0.5]\n[1, 5]\n')).toBe('[0.5, 2.5]\n');
  });

  it('supplies only what LeetCode does, and only to its functions', async () => {
    const body = '(self, n):\n        return None if n else [pow(2, 3, 5), gcd(4, 6), bisect.bisect([1], 1)]';
    const called = new TestFunction('python', `class Solution:\n    def f${body}`, 'f(n: int): int[]');
    expect(await called.warm(['0\n', '1\n'])).toEqual(Array(2).fill(['[3, 2, 1]\n', '[]\n']));
    const bare = new TestFunction('python', 'def solution(n):\n    return gcd(n, 2)');
    expect((await bare.fresh('1\n')).detail).toBe('NameError at line 2');
  });

  it('takes a library of the judge for a missing module', async () => {
    const called = new TestFunction('javascript', 'var f = (n) => new MinPriorityQueue().size();');
    expect(await called.fresh('1\n')).toMatchObject({ lacksModule: true, place: '@datastructures-js/priority-queue' });
  });

  it('has no snippet for a long input', () => {
    expect(snippetOf('def solution(n):\n    return n', python, problem, '1'.repeat(5000))).toBeUndefined();
  });
});
