// `check` with an oracle and no generator.
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { counted, FEW, js, SMALLEST, TestProject, until, WRONG_JS } from '../project.js';

const FORMAT = 'n:1..2e5; a[n]:0..1000';
const SAMPLES = { 'test/1.in': '2\n0 70\n', 'test/1.out': '70\n', 'test/2.in': '1\n5\n', 'test/2.out': '5\n' };
/** The smallest failure that is distinct and sorted, as the samples are. */
const LIKE_SAMPLES = '3\n0 1 2\n';
const contestant = (...more) => new TestProject({ 'a.js': WRONG_JS, 'brute.js': js() }, ...more);
const CHECK = ['check', 'a.js', '--oracle', 'brute.js', ...FEW];

describe('--format', () => {
  it('finds and shrinks, is remembered, and can be kept as a problem', async () => {
    const project = contestant(SAMPLES);
    const found = { status: 1, counterexample: { input: SMALLEST, legality: 'format' } };
    expect(await project.json([...CHECK, '--format', FORMAT])).toMatchObject({ ...found, format: FORMAT });
    expect(await project.json(['check', 'a.js', ...FEW])).toMatchObject({ ...found, format: FORMAT });
    expect((await project.run(['new', 'total', '--from', 'a.js'])).status).toBe(0);
    expect(project.read('oracles/total.js')).toBe(js());
    expect(await project.json(['check', 'total', 'a.js', ...FEW])).toMatchObject({
      ...found,
      tried: { knownCases: 2 },
    });

    project.write({ 'test/1.in': '2\n-1 71\n' });
    const stale = await project.json(CHECK);
    expect(stale.stderr).toContain('the remembered format is not used');
    expect(stale.counterexample.legality).toBe('guessed');
  });

  it('names the sample, the line and the field that do not match', async () => {
    const { status, error } = await contestant(SAMPLES).json([...CHECK, '--format', 'n:1..9; a[n]:1..99']);
    expect([status, error]).toEqual([
      2,
      expect.stringContaining('the sample 1.in does not match the format: line 2: a is 0, below 1'),
    ]);
  });
});

describe('a guessed format', () => {
  it('says so wherever its finding is shown', async () => {
    const project = contestant(SAMPLES);
    const { stdout } = await project.run([...CHECK, '--junit', 'j.xml']);
    expect(stdout).toMatch(
      /They differ if n may be 3\. May it\?.*\n.*--require 'n<=2'\n.*banrye check a\.js --oracle brute\.js .*--format 'n:1\.\.10; a\[n\]:0\.\.100'\n/,
    );
    await project.run(['report', '--candidate', 'a.js', '--out', 'page.html']);
    const readme = Object.entries(project.findings()).find(([name]) => name.endsWith('README.md'))[1];
    for (const text of [
      readme,
      project.read('j.xml'),
      project.read('page.html'),
      (await project.run(['replay'])).stdout,
    ])
      expect(text).toContain('if n may be 3');
    expect((await project.json(['replay'])).results[0].legality).toBe('guessed');
  });

  it('gives partial evidence for an OK, and keeps a failing sample as it is', async () => {
    const project = contestant(SAMPLES, { 'a.js': js() });
    expect(await project.json(CHECK)).toMatchObject({
      verdict: 'OK',
      evidence: 'partial',
      warnings: expect.arrayContaining([expect.objectContaining({ code: 'guessed' })]),
    });
    project.write({ 'a.js': js('if (n === 2) sum++;') });
    expect((await project.json(CHECK)).counterexample).toMatchObject({ input: '2\n0 70\n', legality: 'user' });
  });

  const secondCounts = (rest) => `#include <cstdio>
int main() { int k, n, x, sum = 0, seen[50] = {}; scanf("%d %d", &k, &n); while (n--) { scanf("%d", &x); sum += x; ${rest} } printf("%d\\n", sum); }`;

  it('follows how the oracle reads, and drops the cases that it misbehaves on', async () => {
    const project = new TestProject({
      'a.cpp': secondCounts('if (x >= 50) sum++;'),
      'brute.cpp': secondCounts('seen[x]++;'),
      'test/1.in': '3 3\n40 10 10\n',
    });
    expect(await project.json(['check', 'a.cpp', '--oracle', 'brute.cpp', ...counted(60)])).toMatchObject({
      verdict: 'OK',
      format: 'k:1..10 n:1..10; a[n]:1..100',
    });
  });

  it.each([
    ['no samples', {}, 'Put them into test/'],
    [
      'an oracle that takes no guess',
      {
        ...SAMPLES,
        'brute.js': js('if (sum !== 70) throw new Error();'),
        'test/2.in': '2\n1 69\n',
        'test/2.out': '70\n',
      },
      'no format was found',
    ],
  ])('shows the notation with %s', async (_, files, message) => {
    const { status, error } = await contestant(files).json(CHECK);
    expect([status, error]).toEqual([2, expect.stringMatching(new RegExp(`${message}[\\s\\S]*--format 'n:1`))]);
  });
});

describe('--keep', () => {
  const PROB = '.cph/.a.js_0123.prob';
  const cph = (more) =>
    `\uFEFF{"name":"합 ]","tests":[{"id":12345678901234567890,"input":"2\\r\\n0 70","output":"70"},{"input":"1\\n5\\n","output":""}${more}],"timeLimit":1000,"memoryLimit":64}`;

  it.each([
    ['oj', SAMPLES, /^test\/banrye-\w+\.in$/, '.out'],
    ['CP Editor', { 'a_1.in': '2\n0 70\n', 'a_1.ans': '70\n', 'a_2.in': '1\n5', 'b_7.in': 'x' }, /^a_3\.in$/, '.ans'],
    [
      'CompetiTest',
      { 'a_input0.txt': '2\n0 70\n', 'a_output0.txt': '70\n', 'a_input1.txt': '1\n5\n' },
      /^a_input2\.txt$/,
      '',
    ],
  ])('adds to the samples of %s, once, and the input stays a guess', async (_, files, name, ending) => {
    const project = contestant(files);
    const { kept, format } = await project.json([...CHECK, '--keep']);
    expect(kept.slice(project.root.length + 1)).toMatch(name);
    expect([project.read(kept), project.read(ending ? kept.replace(/\.in$/, ending) : 'a_output2.txt')]).toEqual([
      LIKE_SAMPLES,
      '3\n',
    ]);
    project.write({ 'a.js': `${WRONG_JS}\n` });
    expect(await project.json([...CHECK, '--keep'])).toMatchObject({
      kept: null,
      format,
      counterexample: { legality: 'guessed' },
    });
  });

  it('takes the limits of cph, and changes nothing else in its file', async () => {
    const project = contestant({ [PROB]: cph('') });
    const { tried } = await project.json([...CHECK, '--keep']);
    expect(tried.slowest.limit).toBe(5);
    expect(project.read(PROB).replace(/"id":\d+\}/, '"id":0}')).toBe(
      cph(`,${JSON.stringify({ input: LIKE_SAMPLES, output: '3\n', id: 0 })}`),
    );
  });
});

describe('several oracles', () => {
  it('accuse no one where they differ, and say which gave what', async () => {
    const project = contestant({ 'second.js': js(), 'third.js': WRONG_JS });
    const { status, verdict, dispute } = await project.json([
      ...CHECK,
      '--oracle',
      'second.js',
      '--oracle',
      'third.js',
      '--format',
      'n:1..9; a[n]:0..9',
    ]);
    expect([status, verdict]).toEqual([1, 'OK']);
    expect(dispute.counterexample).toMatchObject({
      input: SMALLEST,
      expected: '0\n',
      actual: '1\n',
      detail: expect.stringMatching(/^brute\.js .* third\.js/),
    });
  });

  it('leave the large cases to the quick one', async () => {
    const project = contestant({
      'a.js': js('if (n > 400) sum++;'),
      'brute.js': js('if (n > 100) for (;;);'),
      'quick.js': js(),
    });
    const { counterexample } = await project.json([
      ...CHECK,
      '--oracle',
      'quick.js',
      '--format',
      'n:1..500; a[n]:0..0',
      '--shrink-time',
      '0',
    ]);
    expect(counterexample).toMatchObject({ verdict: 'WA', expected: '0\n', judgedBy: 'reference' });
  });
});

it('--watch checks again when the file, a module of it or the oracle is saved', async () => {
  const project = contestant(SAMPLES, {
    'a.js': js("if (n >= 3) sum += require('./off.js');"),
    'off.js': 'module.exports = 1;',
  });
  const { child, output, ended } = project.start([...CHECK, '--format', 'n:1..9; a[n]:0..99', '--watch']);
  const waited = (times) => until(() => output.stdout.split('Watching for a save').length > times);
  await waited(1);
  project.write({ 'saving.js': `${js()}\n` });
  fs.renameSync(project.path('saving.js'), project.path('brute.js'));
  await waited(2);
  project.write({ 'off.js': 'module.exports = 0;' });
  await waited(3);
  child.kill('SIGINT');
  const { status, stdout } = await ended;
  expect([status, stdout]).toEqual([
    130,
    expect.stringMatching(/\nWA [\s\S]*brute\.js was saved[\s\S]*still fails[\s\S]*off\.js was saved[\s\S]*\nOK /),
  ]);
});
