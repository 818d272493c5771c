import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { verdictOf, withJudge } from './judges.js';
import {
  counted,
  cpp,
  hasLanguage,
  js,
  python,
  SMALLEST,
  sumProblem,
  TestProject,
  until,
  WRONG_JS,
} from './project.js';

const hasAll = (await hasLanguage('cpp')) && (await hasLanguage('python'));
const FEW = counted(60);

it('new writes a problem that works as it is', async () => {
  const project = new TestProject({
    'a.js': js(
      'let best = 0, run = 0; for (const x of a) best = Math.max(best, run = Math.max(0, run + x)); sum = best;',
    ),
  });
  expect((await project.run(['new', 'best-run'])).status).toBe(0);
  expect((await project.json(['check', 'best-run', 'a.js', ...FEW])).counterexample).toMatchObject({
    input: '1\n-1\n',
    expected: '-1\n',
  });
  expect(await project.json(['new', 'best-run'])).toMatchObject({
    status: 2,
    error: expect.stringContaining('already'),
  });
});

describe.runIf(hasAll)('judges that are programs', () => {
  it.each([
    ['oracles/sum.py', python(), 'oracle'],
    ['solvers/sum/reference.cpp', cpp(), 'reference'],
  ])('%s is enough alone', async (file, source, judgedBy) => {
    const project = withJudge({ [file]: source });
    expect(await project.json(['check', 'sum', 'right.js', ...FEW])).toMatchObject({ status: 0, cases: 60 });
    expect((await project.json(['check', 'sum', 'wrong.js', ...FEW])).counterexample).toMatchObject({
      input: SMALLEST,
      judgedBy,
    });
  });

  it('an oracle that reads a local file is adapted, with no sample to try it on', async () => {
    const project = withJudge({ 'oracles/sum.cpp': cpp().replace('scanf', 'freopen("in.txt", "r", stdin); scanf') });
    project.write({ 'generators/sum.ts': project.read('generators/sum.ts').replace(/samples: .*/, '') });
    expect(await project.json(['check', 'sum', 'right.js', ...FEW])).toMatchObject({ status: 0, cases: 60 });
  });

  it('an oracle that leaks state when warm accuses no one', async () => {
    const leaky = python(
      'from fractions import Fraction as F\nF.runs = getattr(F, "runs", -1) + 1\ntotal += F.runs > 5',
    );
    expect(await withJudge({ 'oracles/sum.py': leaky }).json(['check', 'sum', 'right.js', ...FEW])).toMatchObject({
      status: 0,
      verdict: 'OK',
    });
  });

  it('an oracle that crashes is reported as that', async () => {
    const result = await withJudge({ 'oracles/sum.py': python('if n >= 3: raise ValueError') }).json([
      'check',
      'sum',
      'wrong.js',
      ...FEW,
    ]);
    expect(result).toMatchObject({
      status: 2,
      error: expect.stringMatching(/the oracle crashed: ValueError at line 4/),
    });
    expect(result.verdict).toBeUndefined();
  });
});

describe('checkers', () => {
  it('a tolerance', async () => {
    expect([
      await verdictOf('{ tolerance: 1e-6 }', js('sum += 1e-7;')),
      await verdictOf('{ tolerance: 1e-6 }', js('sum += 1e-4;')),
    ]).toEqual(['OK', 'WA']);
  });

  it('a function', async () => {
    const atLeast = "({ expected, actual }) => +actual >= +expected || 'too small'";
    expect([await verdictOf(atLeast, js('sum++;')), await verdictOf(atLeast, js('sum--;'))]).toEqual([
      'OK',
      'WA too small',
    ]);
  });

  it.each(['async () => true', '() => 1', '() => null.x'])('the function %s accuses no one', async (checker) => {
    expect(await verdictOf(checker, js('sum++;'))).toContain('the checker failed');
  });

  it.runIf(hasAll)('a testlib checker, whose own failure accuses no one', async () => {
    const checker = (status) => ({
      'generators/_checker.py': `import sys\nout, ans = (int(open(f).read()) for f in sys.argv[2:])\nsys.exit(0 if out >= ans else ${status})\n`,
    });
    const testlib = "{ testlib: '_checker.py' }";
    expect(await verdictOf(testlib, js('sum++;'), checker(1))).toBe('OK');
    expect(await verdictOf(testlib, js('sum--;'), checker(2))).toBe('WA');
    expect(await verdictOf(testlib, js('sum--;'), checker(3))).toContain('the checker failed: exit status 3');
  });
});

it.each([
  ['one case only', "export default { format: (io) => [io.int('a', 3, 3)] };", /gives one case only, "3\\n"/],
  [
    'no case',
    "export default { format: (io) => [io.int('a', 3, 2)] };",
    /cannot be satisfied.*a must be at least 3 and at most 2/,
  ],
  ['a syntax error', '\nexport default { format( };', /generators\/sum.ts:2/],
  [
    'a throw',
    'export default {\n  format: (io) => io.integer(),\n};',
    /io.integer is not a function \(generators\/sum.ts:2\)/,
  ],
  [
    'a mistyped key',
    "export default { timelimit: 1, format: (io) => [io.int('a', 1, 2)] };",
    /generators\/sum.ts: .*timelimit/,
  ],
  [
    'a sample that the oracle fails',
    "export default { format: (io) => [io.int('a', 1, 2)], samples: [{ input: '1', output: '5' }] };",
    /answers "1" to sample 1, whose answer is "5"/,
  ],
])('a generator with %s gets a clear message', async (_, source, message) => {
  const project = new TestProject(sumProblem(), { 'generators/sum.ts': source, 'a.js': js() });
  expect(await project.json(['check', 'sum', 'a.js', ...FEW])).toMatchObject({
    status: 2,
    error: expect.stringMatching(message),
  });
});

it('one broken problem does not keep fuzz from the others', async () => {
  const project = new TestProject(sumProblem(), { 'solvers/sum/a.js': WRONG_JS, 'generators/lib/notes.txt': '' });
  expect(await project.json(['fuzz', 'lib', 'sum', ...FEW])).toMatchObject({
    status: 2,
    error: expect.stringContaining('lib has no right solution'),
    results: [{ candidate: 'a.js', verdict: 'WA' }],
  });
});

it('gen exits with 1 when the oracle and the reference differ', async () => {
  const project = new TestProject(sumProblem(), { 'solvers/sum/reference.ts': 'export default { solve: () => 3 };' });
  expect(await project.json(['gen', 'sum', ...FEW, '--out', 'cases'])).toMatchObject({ status: 1, disputed: true });
});

it('Ctrl-C ends gen in a hint that never returns', async () => {
  const project = new TestProject(
    sumProblem("hints: [() => { process.getBuiltinModule('fs').writeFileSync('stuck', ''); for (;;); }],"),
  );
  const { child, ended } = project.start(['gen', 'sum', ...FEW, '--out', 'cases']);
  await until(() => fs.existsSync(project.path('stuck')));
  child.kill('SIGINT');
  expect((await ended).status).toBe(130);
});

it('takes a name for the problem, though a file has it too', async () => {
  const project = new TestProject(sumProblem(), { sum: 'a program that make built', 'a.js': js() });
  expect((await project.json(['check', 'sum', 'a.js', ...FEW])).verdict).toBe('OK');
});
