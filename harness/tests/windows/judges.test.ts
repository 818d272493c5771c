// A problem's own programs, and the ways in which they are called.
import { expect, it } from 'vitest';
import { FIRST, FROM_ZERO, icpc, RIGHT, under, validator } from '../packages.js';
import { WindowsProject } from './project.js';

const BRIEF = ['--jobs', '1', '--seed', '1', '--shrink-time', '0'];

it('guesses a format, and has the oracle confirm it', async () => {
  const project = new WindowsProject({
    'a.py': FIRST,
    'right.py': RIGHT,
    'test/1.in': '4\n2 7 3 3\n',
    'test/1.out': '7\n',
  });
  const { stdout } = await project.run(['check', 'a.py', '--oracle', 'right.py', '--cases', '30', ...BRIEF]);
  expect(stdout).toMatch(/Format.*\[n\]/);
  expect(stdout).toContain('WA');
});

it('runs a generator, a validator, a checker and a command that builds, with a judge’s stack', async () => {
  const project = new WindowsProject({
    'zero.txt':
      '#include <stdio.h>\nint zero(int depth) { return depth ? zero(depth - 1) : 0; }\nint main() { printf("%d\\n", zero(500000)); }\n',
    'right.py': RIGHT,
    'gen.py': "print('2\\n-1 -2')",
    'val.py': validator(0),
    'same.py': 'import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())',
  });
  const judges = ['--oracle', 'right.py', '--gen', 'gen.py', '--validator', 'val.py', '--checker', 'same.py'];
  const command = ['--command', 'gcc -x c {file} -o zero && .\\zero'];
  expect(await project.json(['check', 'zero.txt', ...judges, ...command, '--cases', '1', ...BRIEF])).toMatchObject({
    verdict: 'WA',
    counterexample: { input: '2\n-1 -2\n', expected: '-1\n', actual: '0\n' },
  });
});

it('audits an ICPC package, and leaves out what would not run as on its judge', async () => {
  const project = new WindowsProject(
    icpc({
      'problem.yaml': 'name: Top\nvalidation: custom\n',
      'output_validators/same.py': `import sys
is_same = sys.stdin.read() == open(sys.argv[2]).read()
open(sys.argv[3] + 'judgemessage.txt', 'w').write('' if is_same else 'not the largest')
sys.exit(42 if is_same else 43)`,
      'answer_validators/in.py': 'import sys\nsys.exit(42 if input() in open(sys.argv[1]).read().split() else 43)',
      'generators/generators.yaml': 'data:\n  secret:\n    data:\n      low: {generate: low.py}\n',
      'generators/low.py': "open('testcase.in', 'w').write('1\\n-5\\n')\nopen('testcase.ans', 'w').write('-5\\n')",
      'submissions/wrong_answer/first.py': undefined,
      'submissions/wrong_answer/zero.py': FROM_ZERO,
      'submissions/accepted/script.sh': 'echo 1\n',
      ...under('submissions/wrong_answer/two', { 'main.c': 'int main() {}\n', 'sum.c': 'long sum;\n' }),
    }),
  );
  const audit = await project.json(['audit', 'top', '--mutants', '0', '--cases', '1', ...BRIEF]);
  expect(audit).toMatchObject({
    testNames: ['sample/1', 'secret/1', 'secret/low'],
    validatorFaults: [],
    skipped: [
      { name: 'accepted/script.sh', reason: expect.stringContaining('no shell script on Windows') },
      { name: 'wrong_answer/two', reason: expect.stringContaining('sum.c uses long') },
    ],
    solutions: [
      { name: 'accepted/right.py', onTests: 'OK' },
      { name: 'wrong_answer/zero.py', failedTest: { name: 'secret/low', detail: 'not the largest' } },
    ],
  });
});
