import { expect, it } from 'vitest';
import { grammarOf, proposeEdits } from './propose.js';

/** The lines that get edits must be exactly those that end in the word "used". */
async function expectEditsOnUsedLines(language, lines) {
  const { edits } = await proposeEdits(`${lines.join('\n')}\n`, grammarOf(language));
  const edited = new Set(edits.map(({ before }) => before));
  expect(lines.filter((line) => edited.has(line))).toEqual(lines.filter((line) => / used$/.test(line)));
}

it('edits only the C++ that main reaches, by calls, macros and operators', () =>
  expectEditsOnUsedLines('cpp', [
    'int inner(int x) { return x + 1; } // used',
    'int byMacro(int x) { return inner(x) + 1; } // used',
    '#define CALL(x) byMacro(x)',
    'int orphan(int x);',
    'int onlyByOrphan(int x) { return orphan(x) + 1; }',
    'int orphan(int x) { return onlyByOrphan(x) + 1; }',
    'template <class T> T generic(T x) { return x + 1; }',
    'struct Spare { int f(int x) { return x + 1; } bool operator<(int x) { return x < 1; } };',
    'struct Point {',
    '  bool operator<(const Point &) const { return 1 < 2; } // used',
    '  int norm() { return 1 + 2; }',
    '};',
    'struct Setup { Setup() { inner(1 + 2); } } setup; // used',
    '// orphan(1)',
    'int main() { Point p; return CALL(1) + 1; } // used',
  ]));

it('edits all of a C program whose main is hidden in a macro', () =>
  expectEditsOnUsedLines('c', ['#define START main', 'int START() { return 1 + 2; } // used']));

it('edits only the Java that main or the library calls', () =>
  expectEditsOnUsedLines('java', [
    'class Spare implements Runnable { public void run() { int x = 1 + 2; } }',
    'public class Main implements Runnable {',
    '  static int orphan(int x) { return x + 1; }',
    '  static int called(int x) { return x + 1; } // used',
    '  public void run() { called(1 + 2); } // used',
    '  public static void main(String[] args) { new Thread(null, new Main(), "", 1 << 26).start(); } // used',
    '}',
  ]));

it('edits only the Python that the module, a base class or a decorator calls', () =>
  expectEditsOnUsedLines('python', [
    'def orphan(x): return orphan(x) + 1',
    '@lru_cache(None)',
    'def cached(x): return x + 1',
    'def called(x): return x + 1 # used',
    'class Point:',
    '    def __lt__(self, other): return 1 < 2 # used',
    '    def norm(self): return 1 + 2',
    'class Work(Thread):',
    '    def run(self): return 1 + 2 # used',
    '@register',
    'def at_exit(): print(1 + 2) # used',
    'print(f"{called(1)}", Point(), Work(), 1 + 2) # used',
  ]));

it.each([
  ['cpp', (at) => `const int C${at} = ${at};`, 'int main() { int n = 1; return n + 2; }'],
  ['python', (at) => `C${at} = ${at}`, 'n = int(input())\nprint(n + 2)'],
])('keeps only the last few of many unused constants in %s', async (language, constant, code) => {
  const constants = Array.from({ length: 500 }, (_, at) => constant(at));
  const { edits } = await proposeEdits(`${constants.join('\n')}\n${code}\n`, grammarOf(language));
  expect(Math.min(...edits.map(({ line }) => line))).toBeGreaterThan(480);
  expect(edits.some(({ line, after }) => line > 500 && after.includes('C499'))).toBe(true);
});
