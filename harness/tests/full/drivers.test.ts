import { describe, expect, it } from 'vitest';
import { TestFunction } from '../functions.js';
import { AMPLE_TIME, FEW, hasLanguage, TestProject } from '../project.js';

const TEXT = String.raw`"a\"\\\n\u0001 한😀 $x */ \\u000a"`;
const ECHO = {
  signature: 'echo(words: string[][], big: long, half: double, letter: char, flag: bool): string[][]',
  input: `[ [${TEXT.replace('한😀', '\\ud55c\\ud83d\\ude00')} ,\t""],[]]\r\n-9007199254740991\n3\n"'"\ntrue\n`,
  output: `[[${TEXT}, ""], []]\n`,
};
const TREE = 'flip(root: TreeNode, mode: int): TreeNode';

/**
 * Each `echo` prints in every way, keeps a count between calls, and returns its words only on a first call with the
 * right arguments. Each `flip` swaps the root's children. In mode 1 it makes a cycle, and in mode 2 it crashes on line 4.
 */
const PROGRAMS = {
  python: {
    echo: `import os, sys
calls = []
print("top")
def echo(words, big, half, letter, flag):
    print("x" * 99999); sys.__stdout__.write("x"); os.write(1, b"x")
    calls.append(1)
    return len(calls) == 1 and (big, repr(half), letter, flag) == (-9007199254740991, "3.0", "'", True) and map(tuple, words)
if __name__ == "__main__":
    sys.exit(3)`,
    flip: `class Solution:
    def flip(self, root: Optional[TreeNode], mode: int) -> Optional[TreeNode]:
        if mode == 1: root.left = root.right = root
        if mode == 2: root.left.left.left.val += inf
        if root: root.left, root.right = root.right, root.left
        return root`,
  },
  cpp: {
    echo: `#include <iostream>
#include <vector>
using namespace std;
typedef long long ll;
int calls, y1, dup, write_count = [] { ios::sync_with_stdio(false); cin.tie(0); cout << "top" << endl; return 0; }();
vector<vector<string>> solution(const vector<vector<string>> &words, ll big, double half, char letter, bool flag) {
  cout << string(99999, 'x'); puts("x");
  if (calls++ || big != -9007199254740991 || half != 3 || letter != '\\'' || !flag) return {};
  return words;
}
int main() { return 3; }`,
    flip: `#include <bits/stdc++.h>
class Solution { public: TreeNode* flip(TreeNode* root, int mode) {
    if (mode == 1) root->left = root->right = root;
    assert(mode != 2);
    if (root) swap(root->left, root->right);
    return root;
  }
};`,
  },
  c: {
    echo: `int calls;
char*** echo(char*** words, int wordsSize, int* wordsColSize, long long big, double half, char letter, bool flag,
    int* returnSize, int** returnColumnSizes) {
  printf("%99999d", 1);
  *returnSize = calls++ || big != -9007199254740991 || half != 3 || letter != '\\'' || !flag ? 0 : wordsSize;
  *returnColumnSizes = wordsColSize;
  return words;
}`,
    flip: `struct TreeNode* flip(struct TreeNode* root, int mode) {
  if (!root) return NULL;
  if (mode == 1) root->left = root->right = root;
  assert(mode != 2);
  struct TreeNode *left = root->left;
  root->left = root->right, root->right = left;
  return root;
}`,
  },
  java: {
    echo: `package a.b;
public class Solution {
  static int[] calls = {0};
  static { System.out.println("top"); }
  public List<String[]> echo(List<String[]> words, long big, double half, char letter, boolean flag) {
    System.out.printf("%99999d", 1);
    return calls[0]++ > 0 || big != -9007199254740991L || half != 3 || letter != '\\'' || !flag ? null : words;
  }
  public static void main(String[] args) { System.exit(3); }
}`,
    flip: `class Solution {
  public TreeNode flip(TreeNode root, int mode) {
    if (mode == 1) root.left = root.right = root;
    if (mode == 2) new ArrayList<Pair<Integer, Integer>>().get(0);
    return root == null ? null : new TreeNode(root.val, root.right, root.left);
  }
}`,
  },
  kotlin: {
    echo: `var calls = 0.also { println("top") }
fun echo(words: Array<List<String>>, big: Long, half: Double, letter: Char, flag: Boolean): Array<List<String>> {
  print("x".repeat(99999))
  return if (calls++ > 0 || big != -9007199254740991 || half != 3.0 || letter != '\\'' || !flag) arrayOf() else words
}`,
    flip: `class Solution {
  fun flip(root: TreeNode?, mode: Int): TreeNode? {
    if (mode == 1) root!!.left = root
    if (mode == 2) LinkedList<Int>().get(0)
    return root?.apply { left = right.also { right = left } }
  }
}`,
  },
  javascript: {
    echo: `console.log('top');
const echo = (words, big, half, letter, flag) => {
  console.table([1]); process.stdout.write('x'.repeat(99999));
  globalThis.calls = (globalThis.calls ?? 0) + 1;
  return calls === 1 && big === -9007199254740991 && half === 3 && letter === "'" && flag && new Set(words);
};
module.exports = { echo };`,
    flip: `var flip = function (root, mode) {
  if (!root) return null;
  if (mode === 1) root.left = root.right = root;
  if (mode === 2) root.left.left.left.val++;
  return new TreeNode(root.val, root.right, root.left);
};`,
  },
  typescript: {
    echo: `let calls = 0;
export function echo(words: string[][], big: number, half: number, letter: string, flag: boolean): string[][] {
  console.log('x');
  return calls++ || big !== -9007199254740991 || half !== 3 || letter !== "'" || !flag ? [] : words;
}`,
    flip: `function flip(root: TreeNode | null, mode: number): TreeNode | null {
  if (!root) return null;
  if (mode === 1) root.left = root.right = root;
  if (mode === 2) root.left.left.left.val++;
  return new TreeNode(root.val, root.right, root.left);
}`,
  },
};

for (const [id, { echo, flip }] of Object.entries({ ...PROGRAMS, pypy: PROGRAMS.python }))
  describe.skipIf(!(await hasLanguage(id)))(id, () => {
    it('passes every type, and keeps prints and state out of the answer on every runner', async () => {
      const called = new TestFunction(id, echo, ECHO.signature);
      expect(await called.fresh(ECHO.input)).toMatchObject({ verdict: 'OK', actual: ECHO.output });
      const warm = await called.warm([ECHO.input, ECHO.input]);
      expect(warm.length).toBeGreaterThan(0);
      for (const outputs of warm) expect(outputs).toEqual([ECHO.output, ECHO.output]);
      // Kotlin compiles slowly, and the command for TypeScript downloads its compiler.
      if (!/kotlin|typescript/.test(id)) expect(await called.byShell(ECHO.input)).toBe(ECHO.output);
    });

    it('passes a tree, and blames only the lines of the file', async () => {
      const called = new TestFunction(id, flip, TREE);
      const chain = `[0${', 1, null'.repeat(50_000)}, 1]`;
      expect((await called.fresh('[1, null, 2, 3]\n0\n')).actual).toBe('[1, 2, null, 3]\n');
      expect((await called.fresh('[]\n0\n')).actual).toBe('[]\n');
      expect((await called.fresh(`${chain}\n0\n`)).actual).toBe(`${chain.replace('1, null', 'null, 1')}\n`);
      const cycle = await called.fresh('[1]\n1\n');
      expect(cycle).toMatchObject({ verdict: 'RE', line: undefined, stderr: expect.stringContaining('form a cycle') });
      expect(await called.fresh('[1]\n2\n')).toMatchObject({ verdict: 'RE', line: 4 });
    });

    it('writes a snippet that repeats the call', async () => {
      const printed = await new TestFunction(id, flip, TREE).bySnippet('[1, null, 2, 3]\n0\n');
      expect(printed.replace('None', 'null').replace(/\s/g, '')).toBe('[1,2,null,3]');
    });
  });

const COUNTERS = {
  'a.cpp':
    'class Solution { public:\n  int count(vector<int> &a) {\n    int total = 0;\n    for (int i = 1; i < a.size(); i++) total += a[i];\n    return total;\n  }\n};\n',
  'a.java':
    'class Solution {\n  int count(int[] a) {\n    int total = 0;\n    for (int i = 0; i < a.length - 1; i++) total += a[i];\n    return total;\n  }\n}\n',
};

it.for([
  ['cpp', 'a.cpp'],
  ['java', 'a.java'],
])('locates the mistake in a method in %s', async ([id, file], { skip }) => {
  skip(!(await hasLanguage(id)));
  const project = new TestProject({
    [file]: COUNTERS[file],
    'sum.js': 'const sum = (a) => a.reduce((x, y) => x + y);',
  });
  const check = ['check', file, '--oracle', 'sum.js', '--format', 'a[1..5]:1..9', '--locate', ...FEW, ...AMPLE_TIME];
  expect((await project.json(check)).counterexample.edit).toMatchObject({ line: 4 });
});

it.skipIf(!(await hasLanguage('cpp')))("names the line of a sanitizer's report", async () => {
  const text = '#include <vector>\nint solution(std::vector<int> a) {\n  return a[a.size()];\n}';
  const called = new TestFunction('cpp', text, undefined, { purpose: 'sanitized' });
  expect(await called.fresh('[1, 2, 3]\n')).toMatchObject({ verdict: 'RE', line: 3 });
});

it.runIf(process.env.BANRYE_TEST_TOOLCHAINS).each(['jdk8', 'jdk25'])('drives Java under %s', async (jdk) => {
  const PATH = `${process.env.BANRYE_TEST_TOOLCHAINS}/${jdk}/bin:${process.env.PATH}`;
  const called = new TestFunction('java', PROGRAMS.java.echo, ECHO.signature);
  expect(await called.byShell(ECHO.input, { PATH })).toBe(ECHO.output);
});
