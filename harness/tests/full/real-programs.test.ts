// Everyday programs and tools, and the verdicts that their judges give.

import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findTool } from '../../build/tools.js';
import { sh } from '../../exec/system/posix/tool.js';
import { check, folder, validator, wrongWhen } from '../folders.js';
import {
  AMPLE_TIME,
  codesOf,
  counted,
  cpp,
  hasLanguage,
  hasTool,
  java,
  js,
  onSample,
  python,
  sumProblem,
  TestProject,
} from '../project.js';

const FEW = [...counted(20), ...AMPLE_TIME];
const checked = (files, words = [], env = {}) =>
  new TestProject(sumProblem(), files).json(['check', 'sum', Object.keys(files)[0], ...FEW, ...words], env);
const RUST = (
  rest,
  top = '',
) => `${top} fn main() { let a: Vec<i32> = std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().map(|x| x.parse().unwrap()).collect();
  let mut sum: i32 = a[1..].iter().sum(); ${rest} println!("{}", sum); }`;

/** The second file of each adds one to the sum of three numbers or more. */
const SEVERAL = {
  cpp: {
    'day/a.cpp': cpp('sum += skew(n);', '#include "../lib/skew.h"'),
    'lib/skew.h': 'int skew(int n) { return n >= 3; }',
  },
  python: {
    'day/a.py': python('from lib.skew import skew\ntotal += skew(n)'),
    'day/lib/skew.py': 'def skew(n): return n >= 3',
  },
  javascript: { 'day/a.js': js("sum += require('../skew')(n);"), 'skew.js': 'module.exports = (n) => n >= 3;' },
  java: {
    'day/Main.java': java('sum += Skew.of(n);'),
    'day/Skew.java': 'class Skew { static int of(int n) { return n >= 3 ? 1 : 0; } }',
  },
  rust: {
    'day/a.rs': RUST('sum += skew::of(a[0]);', 'mod skew;'),
    'day/skew.rs': 'pub fn of(n: i32) -> i32 { (n >= 3) as i32 }',
  },
};

describe('a program of several files', () => {
  it.for(Object.entries(SEVERAL))(
    'is judged, kept, and shown without banrye in %s',
    async ([language, files], { skip }) => {
      skip(!(await hasLanguage(language)));
      const project = new TestProject(sumProblem(), files);
      const [main, other] = Object.keys(files);
      const { counterexample } = await project.json([
        'add',
        'sum',
        main,
        '--name',
        'kim',
        ...FEW,
        '--shrink-time',
        '0',
      ]);
      const { command } = JSON.parse(project.read(counterexample.path, 'finding.json'));
      expect((await sh({ cwd: counterexample.path })`sh -c ${command}`).stdout).toBe(counterexample.actual);

      project.write({ [other]: files[other].replace('>= 3', '< 0') });
      expect((await project.json(['replay', ...AMPLE_TIME])).results).toMatchObject([{ status: 'fails' }]);
      expect((await project.json(['replay', '--with', main, ...AMPLE_TIME])).results).toMatchObject([
        { status: 'fixed' },
      ]);
    },
  );

  it('takes a library from --include or from the compiler’s variable, and names one that is missing', async () => {
    const files = { 'a.cpp': cpp('sum += ZERO;', '#include <contest/all>'), 'lib/contest/all': '#define ZERO 0' };
    expect((await checked(files, ['--include', 'lib'])).verdict).toBe('OK');
    expect((await checked(files, [], { CPLUS_INCLUDE_PATH: 'lib' })).verdict).toBe('OK');
    expect((await checked(files)).compileError).toMatch(/^The header contest\/all was not found.*--include/);
  });

  it('imports what the user’s Python can, and sees nothing beside that', async () => {
    const project = new TestProject(sumProblem(), { 'site/zero.py': 'ZERO = 0', secret: '' });
    project.write({
      'a.py': python(`import os, zero\ntotal += zero.ZERO + os.path.exists(${JSON.stringify(project.path('secret'))})`),
    });
    const { verdict, stderr } = await project.json(['check', 'sum', 'a.py', ...FEW], {
      PYTHONPATH: project.path('site'),
    });
    expect(verdict).toBe(stderr.includes('without a sandbox') ? 'WA' : 'OK');
  });

  it.each([
    ['a.py', python('if n > 2: import absent_module')],
    ['a.js', js("require('absent_module');")],
  ])('says that %s lacks a module, and saves no finding', async (name, source) => {
    const project = new TestProject(sumProblem(), { [name]: source });
    expect(await project.json(['check', 'sum', name, ...FEW])).toMatchObject({
      status: 2,
      error: expect.stringContaining('imports absent_module, which is not installed'),
    });
    expect(project.findings()).toEqual({});
  });
});

it('runs any other language by --command, and replays it', async () => {
  const project = new TestProject(sumProblem(), {
    'a.awk': 'NR == 2 { for (i = 1; i <= NF; i++) s += $i; print s + (NF >= 3) }',
    'b.txt': cpp(),
  });
  expect((await project.json(['check', 'sum', 'a.awk'])).error).toContain('--command');
  expect(
    (await project.json(['check', 'sum', 'a.awk', '--command', 'awk -f {file}', ...FEW, '--shrink-time', '1s']))
      .verdict,
  ).toBe('WA');
  expect((await project.json(['replay'])).results).toMatchObject([{ status: 'fails' }]);
  expect(
    (await project.json(['replay', '--with', 'b.txt', '--command', 'g++ -x c++ b.txt -o b && env ./b'])).results,
  ).toMatchObject([{ status: 'fixed' }]);
  expect((await project.json(['check', 'sum', 'a.awk', '--command', 'absent-tool'])).error).toContain(
    'absent-tool must be on your PATH',
  );
});

it.for([
  [
    'a stack that it raises itself',
    'python',
    {
      'a.py': `import resource as r\nr.setrlimit(r.RLIMIT_STACK, (r.getrlimit(r.RLIMIT_STACK)[1],) * 2)\n${python('assert r.getrlimit(r.RLIMIT_STACK)[0] % 2**64 > 2**28')}`,
    },
  ],
  [
    'globals named as functions of libc',
    'cpp',
    { 'a.cpp': cpp('read = close = mmap = fork = 1;', 'int read, close, mmap, fork;') },
  ],
  [
    'an array that nearly fills its memory',
    'java',
    { 'Main.java': java('int[] big = new int[25_000_000]; sum += big[n];') },
  ],
  ['much garbage', 'java', { 'Main.java': java('for (int i = 0; i < 4000; i++) sum += (new int[25_000 + i])[n];') }],
  [
    'large arrays that soon are garbage',
    'java',
    { 'Main.java': java('for (int i = 0; i < 9; i++) sum += (new int[6_000_000 + i])[n];') },
  ],
  [
    'another exercise’s Stack beside it',
    'java',
    { 'Main.java': java('sum += new Stack<Integer>().size();'), 'Stack.java': 'class Stack {}' },
  ],
  ['a module named main', 'python', { 'a.py': python('from main import ZERO'), 'main.py': 'ZERO = 0' }],
  [
    'modules within modules',
    'rust',
    { 'a.rs': RUST('sum += b::c::ZERO;', 'mod b;'), 'b.rs': 'pub mod c;', 'b/c.rs': 'pub const ZERO: i32 = 0;' },
  ],
  ['an edition before 2021', 'rust', { 'a.rs': RUST('sum += [0].into_iter().map(|&x| x).sum::<i32>();') }],
  [
    'a package and an object',
    'kotlin',
    {
      'a.kt':
        'package a.b\nobject Go { @JvmStatic fun main(x: Array<String>) { readln(); println(readln().split(" ").sumOf { it.toInt() }) } }',
    },
  ],
  [
    'a char that must be signed',
    'cpp',
    { 'a.cpp': cpp('volatile char c = -1; sum += c > 0;') },
    { CXX: 'g++ -funsigned-char' },
  ],
])('passes a program with %s', async ([, language, files, env], { skip }) => {
  skip(!(await hasLanguage(language)));
  const result = await checked(files, [], env);
  expect([result.verdict, codesOf(result)]).toEqual(['OK', []]);
});

it.for(['g++', 'clang++ -stdlib=libc++'])('takes and refuses with %s what GCC does', async (CXX, { skip }) => {
  skip(!(await hasTool(CXX.split(' ')[0])));
  const verdictOf = async (rest) =>
    (await checked({ 'a.cpp': cpp(rest, '#include <algorithm>') }, [], { CXX })).verdict;
  expect(await verdictOf('int b[] = {sizeof a * n}; sum += std::__gcd(0, 0) + std::__lg(1) + !b[0];')).toBe('OK');
  expect(await verdictOf('int b[] = {1e9};')).toBe('CE');
});

/** `.ci/run` installs these, and names their folder. */
const other = (name) => `${process.env.BANRYE_TEST_TOOLCHAINS}/${name}/bin`;

it.runIf(process.env.BANRYE_TEST_TOOLCHAINS).each([
  ['jdk8', java()],
  [
    'jdk25',
    'void main() { IO.readln(); IO.println(Arrays.stream(IO.readln().split(" ")).mapToInt(Integer::parseInt).sum()); }',
  ],
])('judges Java under %s', async (jdk, source) => {
  expect((await checked({ 'Sum.java': source }, [], { PATH: `${other(jdk)}:${process.env.PATH}` })).verdict).toBe('OK');
});

it('gives the samples to the sanitizers in a timed run too', async () => {
  const project = new TestProject(sumProblem(), {
    'a.cpp': cpp(onSample('volatile int big = 2147483647; big = big + n;')),
  });
  const result = await project.json([
    'check',
    'sum',
    'a.cpp',
    '--strict',
    '--time',
    '10ms',
    '--shrink-time',
    '0',
    ...AMPLE_TIME,
  ]);
  expect(result.verdict).toBe('RE');
});

it('does not let a flag for comparing take the place of a checker', async () => {
  const project = new TestProject(sumProblem('checker: () => true,'), { 'a.js': js() });
  expect(await project.json(['check', 'sum', 'a.js', '--ignore-case'])).toMatchObject({
    status: 2,
    error: expect.stringContaining('has a checker'),
  });
});

it('shows a program’s own crash though it reads a local file', async () => {
  const result = await checked({ 'a.py': `import sys\nsys.stdin = open("in.txt")\n${python('a[n]')}` });
  expect([result.counterexample.detail, codesOf(result)]).toEqual(['IndexError at line 6', ['local-file']]);
});

it.runIf(await hasLanguage('java'))('takes the file that a Java program prints to for its output', async () => {
  const result = await checked({ 'Main.java': java('', { first: 'System.setOut(new PrintStream("sum.txt"));' }) });
  expect([result.verdict, codesOf(result)]).toEqual(['OK', ['local-file']]);
});

describe('a classic test', () => {
  const GENERATOR = 'import sys\nprint(1)\nprint(int(sys.argv[2]) % int(sys.argv[1]), end="")';
  const run = (files, ...words) =>
    new TestProject({ 'gen.py': GENERATOR, 'brute.py': python(), ...files }).json([
      'check',
      'a.py',
      '--oracle',
      'brute.py',
      '--gen',
      'gen.py 9 {seed}',
      ...counted(20),
      ...words,
    ]);

  it('gives its generator arguments, and its input a last newline', async () => {
    expect((await run({ 'a.py': 'text = open(0).read()\nprint(text[2:-1])' })).verdict).toBe('OK');
  });

  it('warns of spacing, and counts it with --exact', async () => {
    const files = { 'a.py': python('print()') };
    expect(codesOf(await run(files))).toContain('spacing');
    expect((await run(files, '--exact')).verdict).toBe('WA');
  });

  it('takes its limits from the flags', async () => {
    const result = await run(
      { 'a.py': python('room = b"x" * 90_000_000') },
      '--memory-limit',
      '16',
      '--shrink-time',
      '0',
    );
    expect(result.counterexample.detail).toContain('the limit is 64 MB');
    expect((await run({ 'a.py': python() }, '--time-limit', '500ms')).tried.slowest.limit).toBe(3.5);
  });

  it.each([
    ['seed = int(input())', /EOFError: EOF when reading a line.*seed as an argument/],
    ['print(1, file=open("in.txt", "w"))', /printed nothing.*not to a file/],
  ])('says what is wrong with the generator %s', async (source, message) => {
    expect(await run({ 'gen.py': source, 'a.py': python() })).toMatchObject({
      status: 2,
      error: expect.stringMatching(message),
    });
  });
});

describe('a folder', () => {
  it('takes a limit of 0 for the default, and gives no allowance outside boj', async () => {
    const files = { 'metadata.yaml': 'timeLimitMs: 0', 'correct.py': python(), '1.in': '1\n5\n' };
    const project = new TestProject({ 'a.py': python() });
    const limitIn = async (place) => {
      project.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${place}/${name}`, text])));
      return (await project.json(['check', place, 'a.py', '--cases', '5'])).tried.slowest.limit;
    };
    expect([await limitIn('testcase/boj/1'), await limitIn('testcase/koi/2020/1')]).toEqual([8, 2]);
  });

  it('allows the 80 MB of output that its judge does', async () => {
    const big = 'print("x" * 40_000_000)';
    const project = new TestProject({ 'p/correct.py': big, 'p/metadata.yaml': 'outputOnly: true', 'a.py': big });
    expect((await project.json(['check', 'p', 'a.py', '--cases', '1'])).verdict).toBe('OK');
  });

  it('says when it cannot follow the validator', async () => {
    const unusual = validator('inf.readSomeOtherWay(1, 9, "n"); while (std::getchar() != EOF) {}');
    const project = folder({ 'repo/set/7/validator.cpp': unusual, 'a.cpp': wrongWhen('0') });
    expect(codesOf(await check(project, '--cases', '100'))).toContain('not-followed');
  });
});

describe.runIf(await hasTool('bwrap'))('the sandbox', () => {
  const withBwrap = async (script) => {
    const project = new TestProject(sumProblem(), {
      'a.js': js(),
      'bin/bwrap': `#!/bin/sh\n${script}\nexec ${await findTool('bwrap')} "$@"`,
    });
    fs.chmodSync(project.path('bin/bwrap'), 0o755);
    return project.json(['check', 'sum', 'a.js', ...FEW, '--sandbox', 'require'], {
      PATH: `${project.path('bin')}:${process.env.PATH}`,
    });
  };

  it('works with a bubblewrap that has no --size', async () => {
    expect((await withBwrap('case " $* " in " --help ") exit 0;; *" --size "*) exit 1;; esac')).verdict).toBe('OK');
  });

  it('names the remedy where AppArmor refuses it', async () => {
    const { error } = await withBwrap('echo "bwrap: setting up uid map: Permission denied" >&2; exit 1');
    expect(error).toContain('kernel.apparmor_restrict_unprivileged_userns=0');
  });

  it('does not let a program start a thousand processes', async () => {
    const forks =
      'for (int i = 0; i < 1000; i++) { int id = fork(); if (id == 0) pause(); if (id < 0) return 1; } usleep(200000);';
    const { verdict } = await checked({ 'a.cpp': cpp(forks, '#include <unistd.h>') }, [
      '--shrink-time',
      '0',
      '--runner',
      'fresh',
    ]);
    expect(verdict).toBe('RE');
  });
});
