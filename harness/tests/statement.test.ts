import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { counted, js, TestProject, until } from './project.js';

const GUARANTEE = 'It is guaranteed that the robot can reach the goal.';
const VALUES = '- 0 ≤ A_i ≤ 10^9';
const statement = ({ most = 1000, values = VALUES, more = '', output = '', answer = '24' } = {}) => `# Sum

Time limit: 3 seconds

Memory limit: 512 megabytes

Add the numbers.

## Input

The first line contains an integer N. The second line contains N integers A_1, A_2, ..., A_N. ${more}

## Constraints

- 1 ≤ N ≤ ${most}
${values}

## Output

Print the sum. ${output}

## Sample Input 1

\`\`\`
5
3 1 4 9 7
\`\`\`

## Sample Output 1

\`\`\`
${answer}
\`\`\`
`;
const FORMAT = /^N:1\.\.(1000|1e3); A\[N\]:0\.\.1e9$/;
const OVERFLOW = 'sum |= 0;';
const CHECK = ['check', 'a.js', '--oracle', 'right.js', ...counted(200)];
const NAMED = [...CHECK, '--statement', 'problem.md'];
const BARE = ['check', 'a.js', ...counted(200)];
const contestant = (mistake, files = {}) => new TestProject({ 'right.js': js(), 'a.js': js(mistake) }, files);

describe('a statement that is read whole', () => {
  it('gives the bounds and the limits, vouches for the input, and is not needed for a replay', async () => {
    const project = contestant(OVERFLOW, { 'problem.md': statement() });
    expect(await project.json([...NAMED, '--keep'])).toMatchObject({
      status: 1,
      format: expect.stringMatching(FORMAT),
      unread: [],
      counterexample: { legality: 'statement', assumes: [] },
      kept: expect.stringContaining('test/banrye-'),
      tried: { slowest: { limit: 11 } },
    });
    fs.rmSync(project.path('problem.md'));
    expect((await project.json(['replay'])).results).toMatchObject([{ status: 'fails', legality: 'statement' }]);
  });

  it('is remembered, is read again when edited, and takes --require', async () => {
    const project = contestant('if (n > 50) sum++;', { 'problem.md': statement() });
    expect((await project.run(NAMED)).stdout).toMatch(
      /Statement: problem\.md, which gives 1 sample, a time limit of 3 s and a memory limit of 512 MB\nFormat, from the statement: N:/,
    );
    expect(await project.json([...BARE, '--require', 'N<=50'])).toMatchObject({ verdict: 'OK' });
    project.write({ 'problem.md': statement({ most: 40 }) });
    expect((await project.json(BARE)).format).toMatch(/^N:1\.\.40\b/);
    expect((await project.json(['replay'])).results).toMatchObject([{ status: 'skipped' }]);
  });

  it('is remembered when it is pasted', async () => {
    const project = contestant('');
    const pasted = await project.run([...CHECK, '--statement', '-'], {}, statement());
    expect(pasted).toMatchObject({ status: 0, stdout: expect.stringContaining('Statement: the pasted text') });
    expect((await project.json(BARE)).format).toMatch(FORMAT);
  });

  it('gives way to the command line', async () => {
    const project = contestant('if (n === 5) sum++;', { 'problem.md': statement() });
    expect(await project.json([...NAMED, '--format', 'n:5..5; a[n]:1..9', '--time-limit', '1'])).toMatchObject({
      format: 'n:5..5; a[n]:1..9',
      counterexample: { legality: 'format' },
      tried: { slowest: { limit: 5 } },
    });
    expect((await project.run([...NAMED, '--format', 'guess'])).stdout).toContain('Format, guessed from the samples');
  });

  it('is watched', async () => {
    const project = contestant('', { 'problem.md': statement() });
    const { child, output, ended } = project.start([...NAMED, '--watch']);
    await until(() => output.stdout.includes('Watching'));
    project.write({ 'problem.md': statement({ most: 40 }) });
    await until(() => output.stdout.includes('N:1..40'));
    child.kill('SIGINT');
    await ended;
  });
});

describe('a statement that leaves something open', () => {
  it('has its unread sentences beside the counterexample, at the true bounds', async () => {
    const project = contestant(OVERFLOW, { 'README.md': statement({ more: GUARANTEE }) });
    const { stdout } = await project.run(CHECK);
    expect(stdout).toMatch(/To correct it: .* --statement README\.md --format 'N:.*\n.*\n {2}Not understood: "It is/s);
    const { unread, counterexample } = await project.json(BARE);
    expect([unread, counterexample.legality]).toEqual([[GUARANTEE], 'guessed']);
    expect(project.read(counterexample.path, 'README.md')).toMatch(/read from the statement.*Not understood/s);
    expect((await project.json(['replay'])).unread).toEqual([GUARANTEE]);
  });

  it('names the fields that the samples filled in, and is not kept by new', async () => {
    const project = contestant('', { 'problem.md': statement({ values: '' }) });
    expect((await project.run(NAMED)).stdout).toMatch(/Guessed from the samples: A\n.*the bounds of A are a guess/s);
    expect((await project.json(['new', 'sum', '--from', 'a.js'])).error).toContain('a format that you vouch for');
  });

  it('compares no output where several are right, and still finds a crash', async () => {
    const output = 'If there are multiple answers, print any of them.';
    const project = contestant('sum++;', { 'problem.md': statement({ output }) });
    const { status, stdout } = await project.run(NAMED);
    expect([status, stdout]).toEqual([2, expect.stringMatching(/A checker is needed.*print any.*no evidence/s)]);
    expect((await project.json([...NAMED, '--exact'])).verdict).toBe('WA');
    project.write({ 'a.js': js('if (n === 2) process.exit(3);') });
    expect((await project.json(NAMED)).verdict).toBe('RE');
  });
});

describe('a file that is not the statement', () => {
  const SAMPLE = { 'test/1.in': '3\n2 8 6\n' };

  it.each([
    ['My solutions.', 'holds no statement', /^$/],
    [statement({ answer: '9' }), 'right.js answers "24" to the sample 1', /README\.md is not used as the statement/],
  ])('is an error if it is named, and is passed over if it is found', async (text, error, notice) => {
    const project = contestant('', { 'README.md': text, ...SAMPLE });
    expect((await project.json([...CHECK, '--statement', 'README.md'])).error).toContain(error);
    const found = await project.run(CHECK);
    expect(found.stdout).toContain('Format, guessed from the samples');
    expect(found.stderr.replace(/.*sandbox.*\n/, '')).toMatch(notice);
  });

  it('is not remembered for the next problem', async () => {
    const project = contestant('', { 'problem.md': statement(), ...SAMPLE });
    await project.run(NAMED);
    project.write({ 'a.js': js('sum = n;'), 'right.js': js('sum = n;') });
    const { stdout, stderr } = await project.run(CHECK);
    expect(stderr).toContain('problem.md, which was remembered, is not used');
    expect(stdout).toContain('Format, guessed from the samples');
  });
});

it('prints the notation alone, with the rest beside it', async () => {
  const project = new TestProject({ 'problem.md': statement({ more: GUARANTEE }) });
  const { stdout, stderr } = await project.run(['format', '--statement', 'problem.md']);
  expect(stdout.trimEnd()).toMatch(FORMAT);
  expect(stderr).toContain(`Not understood: "${GUARANTEE}"`);
  expect(await project.json(['format', '--statement', 'problem.md'])).toMatchObject({
    unread: [GUARANTEE],
    guessed: [],
  });
});

it('keeps a statement as a problem, with what was not understood', async () => {
  const output =
    'You may print each letter in any case. Your answer is correct if its absolute or relative error does not exceed 10^-6.';
  const project = contestant('sum += 1e-9;', { 'problem.md': statement({ more: GUARANTEE, output }) });
  const made = await project.run(['new', 'sum', '--oracle', 'right.js', '--statement', 'problem.md']);
  expect(made.stdout).toContain(GUARANTEE);
  expect(project.read('generators/sum.ts')).toMatch(
    /\/\/ - It is guaranteed.*timeLimit: 3,.*memoryLimit: 512,.*tolerance: 0\.000001, ignoreCase: true.*3 1 4 9 7/s,
  );
  expect((await project.json(['check', 'sum', 'a.js', ...counted(100)])).verdict).toBe('OK');
  expect((await project.json(NAMED)).verdict).toBe('OK');
});

describe('a README with no samples', () => {
  const README = statement().replace(/## Sample Input.*/s, '');

  it('vouches for an input only if it can be of no other program', async () => {
    const alone = contestant(OVERFLOW, { 'README.md': README });
    expect((await alone.json(CHECK)).counterexample.legality).toBe('statement');
    const among = contestant(OVERFLOW, { 'README.md': README, 'b.js': js() });
    expect((await among.json(CHECK)).counterexample.legality).toBe('guessed');
  });
});
