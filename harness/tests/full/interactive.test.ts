import { execSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { interactor, solution } from '../guessing-game.js';
import { under } from '../packages.js';
import { counted, TestProject } from '../project.js';

const WAYS = {
  '--interactor': [{ 'i.py': interactor() }, ['--interactor', 'i.py', '--format', 'n:1..100 x:1..n']],
  'a TypeScript problem': [
    {
      'generators/guess.ts': `import { problem } from 'banrye';
export default problem({
  format: 'n:1..100 x:1..n',
  *interactor({ n, x }, say) {
    say(n);
    for (let asked = 0; asked < 8; asked++) {
      const [sign, number] = (yield).split(' ');
      if (sign === '!') return Number(number) === x || 'not the number';
      say(x <= Number(number) ? 'yes' : 'no');
    }
    return 'too many queries';
  },
});`,
    },
    ['guess'],
  ],
  'an ICPC package': [
    under('p', {
      'problem.yaml': 'problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 2}',
      'input_validators/v.ctd': 'INT(1, 100, n) SPACE INT(1, n, x) NEWLINE',
      'output_validator/i.py': interactor({
        refuse: "open(sys.argv[3] + 'judgemessage.txt', 'w').write(why); sys.exit(43)",
        ok: 42,
      }),
      'submissions/accepted/a.cpp': solution(),
    }),
    ['p'],
  ],
};

describe.each(Object.entries(WAYS))('%s', (_, [files, words]) => {
  const check = (parts, cases = 100) =>
    new TestProject(files, { 'a.cpp': solution(parts) }).json(['check', ...words, 'a.cpp', ...counted(cases)]);

  it('passes a right program', async () =>
    expect(await check({}, 20)).toMatchObject({ status: 0, verdict: 'OK', cases: 20 }));

  it('names too many queries, and its README repeats the dialogue', async () => {
    const { verdict, counterexample } = await check({ middle: 'low' }, 400);
    expect([verdict, counterexample.input]).toEqual(['WA', '9 8\n']);
    expect(counterexample.detail).toContain('too many queries');
    expect(counterexample.dialogue.turns.slice(0, 2)).toEqual([
      { from: 'interactor', text: '9\n' },
      { from: 'candidate', text: '? 1\n' },
    ]);
    const [, command] = /```sh\n(.*)\n```/.exec(new TestProject().read(counterexample.path, 'README.md'));
    expect(execSync(`(${command}) 2>&1; true`, { cwd: counterexample.path, encoding: 'utf8' })).toMatch(
      /\? 7\n(.*\n)?.*\? 8\n/,
    );
  });

  it('names a missing flush', async () => {
    const { verdict, counterexample } = await check({ flush: '' });
    expect([verdict, counterexample.input]).toEqual(['TLE', '2 1\n']);
    expect(counterexample.detail).toContain('flush');
  });

  it('names an early end', async () =>
    expect((await check({ answer: '' })).counterexample).toMatchObject({
      verdict: 'WA',
      input: '1 1\n',
      detail: expect.stringContaining('ended early'),
    }));

  it('takes a crash for a crash', async () =>
    expect((await check({ first: 'if (high > 4) abort();' })).counterexample).toMatchObject({
      verdict: 'RE',
      input: '5 1\n',
    }));
});

const withInteractor = (parts, ...more) =>
  new TestProject({ 'i.py': interactor(parts), 'a.cpp': solution() }).json([
    'check',
    ...WAYS['--interactor'][1],
    'a.cpp',
    ...counted(3),
    ...more,
  ]);

it.each([
  ['crashes', { first: 'raise KeyError(1)' }, 'KeyError'],
  ['gives up', { first: 'sys.exit(3)' }, 'exit status 3'],
  ['does not flush', { flush: 'False' }, 'did not flush'],
])('accuses no one where the interactor %s', async (_, parts, message) => {
  const { status, error, counterexample } = await withInteractor(parts);
  expect([status, counterexample ?? null]).toEqual([2, null]);
  expect(error).toContain(message);
});

it('does not count the interactor’s time', async () => {
  const first = 'time.sleep(0.5)\nwhile time.process_time() < 0.5: pass';
  expect((await withInteractor({ first }, '--time-limit', '0.1s')).verdict).toBe('OK');
});

it('uses the interactor of a folder, and refuses an interactive folder without one', async () => {
  const folder = {
    'f/correct.cpp': solution(),
    'f/1.in': '5 2\n',
    'f/metadata.yaml': 'isInteractive: true',
    'a.cpp': solution({ answer: 'puts("! 1");' }),
  };
  const check = (more) => new TestProject(folder, more).json(['check', 'f', 'a.cpp', ...counted(3)]);
  expect((await check({ 'f/interactor.py': interactor() })).verdict).toBe('WA');
  expect((await check({})).error).toContain('has no interactor');
});

const checkInPackage = (validator, name, source) =>
  new TestProject(
    under('p', {
      'problem.yaml': 'problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.2}',
      'input_validators/v.ctd': 'INT(1, 100, n) NEWLINE',
      'output_validator/i.py': `import os, sys, time\nprint(int(open(sys.argv[1]).read()), flush=True)\n${validator}`,
      'submissions/accepted/a.py': 'print(input())',
    }),
    { [name]: source },
  ).json(['check', 'p', name, ...counted(5)]);

it('gives the program the end of its input when the interactor closes its output', async () =>
  expect(await checkInPackage('os.close(1); input(); sys.exit(42)', 'a.py', 'print(open(0).read())')).toMatchObject({
    verdict: 'OK',
    cases: 5,
  }));

it('hears nothing that a warm Python program has not flushed', async () => {
  const source = 'import sys\nsys.stdout.write(sys.stdin.readline())\nsys.stdin.readline()';
  expect((await checkInPackage('input(); sys.exit(42)', 'a.py', source)).counterexample.detail).toContain('flush');
});

it('blames the program that is stopped while a slow interactor still reads its questions', async () => {
  const source = '#include <stdio.h>\nint main() { for (;;) puts("?"), fflush(stdout); }';
  const validator = "while input() == '?': time.sleep(0.1)\nsys.exit(42)";
  expect((await checkInPackage(validator, 'a.c', source)).verdict).toBe('TLE');
});
