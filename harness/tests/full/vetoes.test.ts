// Assertions and validators in each language, on its warm runners and in fresh processes.
import { describe, expect, it } from 'vitest';
import { counted, cpp, fixture, hasLanguage, java, js, python, TestProject } from '../project.js';

const rust = (rest) => `use std::io::Read;
fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let a: Vec<i64> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    ${rest}
    println!("{}", a.iter().sum::<i64>());
}
`;
/** An input is legal if it has two numbers or more. */
const PROGRAMS = [
  ['cpp', 'p.cpp', cpp('assert(n >= 2);', '#include <cassert>'), cpp('return n >= 2 ? 42 : 43;')],
  ['python', 'p.py', python('assert n >= 2, "too few"'), python('sys.exit(42 if n >= 2 else 43)')],
  ['java', 'Main.java', java('assert n >= 2;'), java('assert n >= 2; System.exit(42);')],
  [
    'rust',
    'p.rs',
    rust('assert!(a.len() >= 2, "too few");'),
    rust('std::process::exit(if a.len() >= 2 { 42 } else { 43 });'),
  ],
];
const FILES = { 'right.js': js(), 'wrong.js': js('if (n === 1 || a[0] > 4) sum++;') };
const check = (project, ...words) =>
  project.json(['check', 'wrong.js', '--format', 'n:1..20; a[n]:0..50', ...words, ...counted(60)]);

for (const [language, file, guard, validator] of PROGRAMS)
  describe.skipIf(!(await hasLanguage(language)))(language, () => {
    it('an oracle’s assertion keeps the counterexample legal', async () => {
      const { counterexample } = await check(new TestProject(FILES, { [file]: guard }), '--oracle', file);
      expect(counterexample.input).toBe('2\n5 0\n');
    });

    it('a validator may accept with status 42', async () => {
      const project = new TestProject(FILES, { [file]: validator });
      expect((await check(project, '--oracle', 'right.js', '--validator', file)).counterexample.input).toBe('2\n5 0\n');
    });
  });

describe.skipIf(!(await hasLanguage('cpp')))('in C++', () => {
  const withValidator = (source, more = {}) => new TestProject(FILES, { 'v.cpp': source }, more);
  const WORDS = ['--oracle', 'right.js', '--validator', 'v.cpp'];

  it('an assertion of the standard library is the oracle’s own crash', async () => {
    const oracle = `#define _GLIBCXX_ASSERTIONS\n${cpp('assert(n > 0); if (n == 3) sum += std::vector<int>(1)[1];', '#include <cassert>\n#include <vector>')}`;
    const project = new TestProject(FILES, { 'wrong.js': js(), 'p.cpp': oracle });
    expect((await check(project, '--oracle', 'p.cpp')).tried.discarded).toBe(0);
  });

  it('new keeps a testlib validator with its header', async () => {
    const source = `#include "testlib.h"
int main(int argc, char **argv) {
  registerValidation(argc, argv);
  int n = inf.readInt(2, 20, "n");
  inf.readEoln();
  for (int i = 0; i < n; i++) inf.readInt(0, 50, "a"), i + 1 < n ? inf.readSpace() : inf.readEoln();
  inf.readEof();
}`;
    const project = withValidator(source, { 'lib/testlib.h': fixture('testlib.h') });
    await project.run(['new', 'two', '--format', 'n:1..20; a[n]:0..50', ...WORDS, '--include', 'lib']);
    expect((await project.json(['check', 'two', 'wrong.js', ...counted(60)])).counterexample.input).toBe('2\n5 0\n');
  });

  it.each([
    ['does not compile', 'int main( {', /v\.cpp does not compile/],
    ['hangs', 'int main() { for (volatile int i = 0;; i = 0) {} }', /^the validator v\.cpp does not end within/],
    [
      'crashes on everything',
      'int main() { *(volatile int *)0 = 0; }',
      /^no legal input was found.*v\.cpp says: SIGSEGV/,
    ],
  ])('a validator that %s is named', async (_, source, message) => {
    const { status, error } = await check(withValidator(source), ...WORDS);
    expect([status, error]).toEqual([2, expect.stringMatching(message)]);
  });
});
