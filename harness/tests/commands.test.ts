import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../bundle.js';
import {
  AMPLE_TIME,
  asCandidates,
  codesOf,
  copyOfExamples,
  counted,
  cpp,
  FEW,
  hasLanguage,
  js,
  SMALLEST,
  sumProblem,
  TestProject,
  trustingWords,
  WRONG_JS,
} from './project.js';

const hasCpp = await hasLanguage('cpp');

describe('the examples', () => {
  it('run with Node alone, skipping the rest with a line on what to install', async () => {
    const { status, results, skipped, stderr } = await copyOfExamples().json(['fuzz', ...counted(40), ...AMPLE_TIME], {
      PATH: '/nowhere',
    });
    expect(status).toBe(0);
    expect(results.filter(({ verdict }) => verdict === 'WA').map(({ problem }) => problem)).toEqual([
      'fishing-king',
      'rabbit-race',
      'zigzag-rabbit',
    ]);
    expect(skipped).toHaveLength(6);
    for (const { reason } of skipped) expect(reason).toMatch(/toolchain was found: apt install/);
    expect(stderr.match(/without a sandbox/g)).toHaveLength(1);
  });
});

describe('check', () => {
  it('prints the result of design §2, and saves its finding where git ignores it', async () => {
    const project = new TestProject(sumProblem(), { 'kim.js': WRONG_JS });
    execSync('git init -q && git add -A', { cwd: project.root });
    const result = await project.json(['check', 'sum', 'kim.js', ...FEW]);
    const { id, path, explanation } = result.counterexample;
    expect(result).toMatchObject({
      status: 1,
      problem: 'sum',
      candidate: 'kim.js',
      verdict: 'WA',
      runner: 'reuse',
      warnings: [],
      findings: [id],
    });
    expect(result.counterexample).toMatchObject({
      input: SMALLEST,
      expected: '0\n',
      actual: '1\n',
      stderr: '',
      judgedBy: 'oracle',
    });
    expect(explanation.shared[0]).toMatchObject({ trait: 'N was at least 3', passing: [0, expect.any(Number)] });
    expect(JSON.parse(project.read(path, 'finding.json'))).toMatchObject({
      version: 2,
      seed: result.seed,
      verdict: 'WA',
      judgedBy: 'oracle',
      flags: [],
    });
    expect(project.read(path, 'source.cjs')).toBe(WRONG_JS);
    expect(execSync('git ls-files --others --exclude-standard', { cwd: project.root, encoding: 'utf8' })).toBe('');
  });

  it('says what was tried when it finds nothing', async () => {
    const project = new TestProject(sumProblem(), { 'kim.js': js() });
    const { status, cases, counterexample, tried } = await project.json(['check', 'sum', 'kim.js', ...FEW]);
    expect([status, cases, counterexample]).toEqual([0, 100, null]);
    expect(tried).toMatchObject({
      boundsMissed: [],
      tagsReached: ['a zero'],
      tagsMissed: ['never'],
      slowest: { limit: 2.75 },
    });
    expect((await project.run(['check', 'sum', 'kim.js', ...FEW])).stdout).toMatch(/Never reached +never/);
  });

  it('shows a passing input that differs in one value', async () => {
    const project = new TestProject(sumProblem(), { 'kim.js': js('if (a[0] > 6) sum++;') });
    const { counterexample } = await project.json(['check', 'sum', 'kim.js', ...FEW]);
    expect([counterexample.input, counterexample.explanation.neighbour]).toEqual([
      '1\n7\n',
      { input: '1\n6\n', change: 'a is 6, not 7' },
    ]);
  });

  it('keeps the best so far, and says so, when shrinking runs out of time', async () => {
    const project = new TestProject(sumProblem(), { 'kim.js': WRONG_JS, 'case.in': '4\n9 9 9 9\n' });
    const result = await project.json(['check', 'sum', 'kim.js', '--input', 'case.in', '--shrink-time', '0']);
    expect([result.counterexample.input, codesOf(result)]).toEqual(['4\n9 9 9 9\n', ['unfinished']]);
  });

  it('prints no colour and no control character into a pipe', async () => {
    const project = new TestProject(sumProblem(), { 'kim.js': js('console.log("\\x1b[2J\\x07\\r");') });
    const eager = { FORCE_COLOR: '1', CI: 'true', NO_COLOR: undefined };
    const { stdout } = await project.run(['check', 'sum', 'kim.js', ...FEW, '--shrink-time', '0'], eager);
    expect(stdout).toContain('\\x1b[2J\\x07\\x0d');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  it('takes a relative path from the user’s shell under npm run', async () => {
    const project = new TestProject({ 'kim.js': 'console.log(1);' });
    project.command = ['npm', '--prefix', packagePath(), 'run', '-s'];
    const { stdout } = await project.run([
      'check',
      '--',
      'zigzag-rabbit',
      'kim.js',
      '--reports',
      'mine',
      '--json',
      ...FEW,
      '--shrink-time',
      '0',
    ]);
    expect(JSON.parse(stdout).counterexample.path).toContain(project.path('mine'));
  });
});

describe.runIf(hasCpp)('add and replay', () => {
  it('follow a mistake from checking in to fixed', async () => {
    const project = new TestProject(sumProblem(), { 'some/wrong.cpp': cpp('sum += n >= 3;'), 'fixed.cpp': cpp() });
    const { status, counterexample } = await project.json(['add', 'sum', 'some/wrong.cpp', ...FEW]);
    const { id, path } = counterexample;
    expect([status, path]).toEqual([1, project.path('reports/sum/wrong.cpp', id)]);
    expect(Object.keys(project.tree(path))).toEqual(['README.md', 'actual.txt', 'case.in', 'case.out', 'finding.json']);
    expect(JSON.parse(project.read(path, 'finding.json')).flags).toEqual(
      expect.arrayContaining(['-O2', '-std=gnu++17', '-DONLINE_JUDGE']),
    );
    const [, command] = /```sh\n(.*)\n```/.exec(project.read(path, 'README.md'));
    expect(execSync(command, { cwd: path, encoding: 'utf8', env: { ...process.env, TMPDIR: project.root } })).toBe(
      '1\n',
    );

    const replay = async (...words) => {
      const { status, results } = await project.json(['replay', ...words]);
      return [status, ...results.map((result) => result.status)];
    };
    expect(await replay(path)).toEqual([1, 'fails']);
    expect(await replay(id, '--with', 'fixed.cpp')).toEqual([0, 'fixed']);
    expect(await project.json(['replay', id, '--with', 'fixed.cpp'], { PATH: '/nowhere' })).toMatchObject({
      status: 2,
      error: expect.stringContaining('toolchain'),
    });
    project.write({ 'solvers/sum/wrong.cpp': cpp() });
    expect(await replay()).toEqual([0, 'fixed']);
    fs.rmSync(project.path('solvers/sum/wrong.cpp'));
    expect(await replay()).toEqual([2, 'skipped']);
  });

  it('give a compile error as CE, with the compiler’s message', async () => {
    const result = await new TestProject(sumProblem(), { 'a.cpp': cpp('oops;') }).json(['check', 'sum', 'a.cpp']);
    expect(result).toMatchObject({
      status: 1,
      verdict: 'CE',
      counterexample: null,
      compileError: expect.stringMatching(/main.cpp:8.*oops/),
    });
  });
});

describe('add', () => {
  it('never overwrites without --force', async () => {
    const project = new TestProject(sumProblem(), asCandidates({ 'kim.js': js() }), { 'kim.js': WRONG_JS });
    expect(await project.json(['add', 'sum', 'kim.js'])).toMatchObject({
      status: 2,
      error: expect.stringContaining('--force'),
    });
    expect(project.read('solvers/sum/kim.js')).toBe(js());
    expect(await project.json(['add', 'sum', 'kim.js', '--force', '--expect', 'WA', ...FEW])).toMatchObject({
      status: 0,
      verdict: 'WA',
    });
    expect(JSON.parse(project.read('solvers/sum/kim.js.json'))).toEqual({ expect: 'WA' });
  });

  it('names a folder’s files by their paths', async () => {
    const project = new TestProject(sumProblem(), {
      'class/kim/main.js': js(),
      'class/이/1/main.js': js(),
      'class/_x.js': js(),
      'class/notes.md': '',
    });
    const { status, results } = await project.json(['add', 'sum', 'class', ...counted(5), ...(await trustingWords())]);
    expect([status, results.map(({ candidate }) => candidate).sort()]).toEqual([
      0,
      ['added-_x.js', 'kim-main.js', '이-1-main.js'],
    ]);
  });
});

describe('fuzz', () => {
  it('fails when an expected failure’s saved case passes', async () => {
    const project = new TestProject(
      sumProblem(),
      asCandidates({ 'kim.js': WRONG_JS, 'kim.js.json': '{ "expect": "WA" }' }),
    );
    expect((await project.fuzz(FEW)).status).toBe(0);
    const before = project.findings();
    project.write(asCandidates({ 'kim.js': js() }));
    const { status, of } = await project.fuzz(FEW);
    expect([status, codesOf(of['kim.js']), (await project.json(['replay'])).status]).toEqual([
      1,
      ['expected-passes'],
      1,
    ]);
    expect(project.findings()).toEqual(before);
  });

  it('accuses no candidate where oracle and reference differ', async () => {
    const reference =
      "import { solver } from 'banrye';\nexport default solver({ solve: (a) => a.reduce((x, y) => x + y) + Number(a.length >= 3) });";
    const files = sumProblem();
    files['oracles/sum.ts'] = files['oracles/sum.ts'].replace('tags:', 'cost: (a) => a.length ** 3, tags:');
    const project = new TestProject(files, asCandidates({ 'reference.ts': reference, 'right.js': js() }));
    const { status, of } = await project.fuzz(FEW);
    expect([status, of['right.js'].verdict, of['reference.ts'].counterexample.input]).toEqual([1, 'OK', SMALLEST]);
    expect(await project.json(['check', 'sum', 'solvers/sum/right.js', ...FEW])).toMatchObject({
      status: 1,
      verdict: 'OK',
      dispute: { verdict: 'WA' },
    });
  });

  it('leaves a damaged finding as it is, says so, and goes on', async () => {
    const project = new TestProject(sumProblem(), asCandidates({ 'kim.js': js() }), {
      'reports/sum/old.js/abcdef/finding.json': '{ "vers',
    });
    expect(await project.fuzz(FEW)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/abcdef is damaged.*finding.json/),
    });
    expect(await project.json(['replay', 'abcdef'])).toMatchObject({
      status: 2,
      error: expect.stringContaining('damaged'),
    });
    expect(project.read('reports/sum/old.js/abcdef/finding.json')).toBe('{ "vers');
    project.write({ 'reports/sum/old.js/abcdef/finding.json': '{ "version": 99 }' });
    expect((await project.json(['replay'])).results).toMatchObject([
      { id: 'abcdef', status: 'skipped', reason: expect.stringContaining('newer banrye') },
    ]);
  });
});

it('gen writes the same files for the same seed, at any --jobs', async () => {
  const project = new TestProject();
  const gen = async (out, ...words) => {
    await project.run(['gen', 'rabbit-race', '--cases', '70', '--out', out, ...words]);
    return project.tree(out);
  };
  const first = await gen('a', '--seed', '5', '--jobs', '1');
  expect(Object.keys(first)).toHaveLength(140);
  expect(await gen('b', '--seed', '5', '--jobs', '2')).toEqual(first);
  const other = await gen('c', '--seed', '6');
  expect(Object.keys(other)).toEqual(Object.keys(first));
  expect(other['1.in']).not.toBe(first['1.in']);
});

it('list shows problems, candidates and toolchains', async () => {
  const { problems, toolchains } = await new TestProject(
    sumProblem(),
    asCandidates({ 'a.py': '', 'a.py.json': '{ "language": "pypy" }', '_lib.js': '' }),
  ).json(['list']);
  expect(problems.find(({ name }) => name === 'sum').candidates).toEqual([{ name: 'a.py', language: 'pypy' }]);
  expect(toolchains.find(({ language }) => language === 'javascript').version).toBe(`Node ${process.version}`);
});

it.each([
  [['check', 'fishing-kin', 'a.js'], 'Did you mean fishing-king?'],
  [['fuzz', '--tim', '3'], 'Did you mean --time?'],
  [['fuz'], 'Did you mean fuzz?'],
  [['fuzz', '--time', 'long'], 'such as 30s'],
  [['fuzz', '--cases', '0'], 'from 1 to'],
  [['fuzz', '--shard', '3/2'], 'such as 2/8'],
  [['fuzz', '--candidate', 'nobody'], 'there is no candidate nobody'],
  [['fuzz', '--resume'], 'there is no unfinished run'],
  [['check', 'sum', 'missing.js'], 'missing.js: there is no such file'],
  [['check', 'sum', 'a.rb'], 'the unknown extension .rb'],
  [['check', 'sum', 'a.js', '--language', 'pipy'], 'Did you mean pypy?'],
  [['check', 'sum', 'huge.js'], 'larger than the limit of 1 MB'],
  [['check', 'sum', 'a.js', '--input', 'huge.in'], 'larger than the limit of 32 MB'],
  [['check', 'sum', 'a.js', '--input', 'bad.in'], 'bad.in is not a legal input: line 2: a is 1001, above 1000'],
  [['replay', 'ffffff'], 'there is no finding ffffff'],
])('%j ends with status 2 and a clear message', async (words, message) => {
  const project = new TestProject(sumProblem(), {
    'a.js': js(),
    'a.rb': '',
    'bad.in': '1\n1001\n',
    'huge.js': '',
    'huge.in': '',
  });
  fs.truncateSync(project.path('huge.js'), 2 ** 20 + 1);
  fs.truncateSync(project.path('huge.in'), 2 ** 25 + 1);
  const { status, stdout, stderr } = await project.run([...words, '--json']);
  expect([status, JSON.parse(stdout).error]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});

it('check ends with status 2 when the toolchain is missing', async () => {
  const result = await new TestProject(sumProblem(), { 'a.cpp': cpp() }).json(['check', 'sum', 'a.cpp'], {
    PATH: '/nowhere',
  });
  expect(result).toMatchObject({ status: 2, error: expect.stringContaining('apt install g++') });
});

it('refuses to go on without a sandbox when one is required', async () => {
  const project = new TestProject(sumProblem(), { 'a.js': js() });
  const result = await project.json(['check', 'sum', 'a.js', '--sandbox', 'require'], { BANRYE_WITHOUT: 'bubblewrap' });
  expect(result).toMatchObject({ status: 2, error: expect.stringContaining('--sandbox require') });
});
