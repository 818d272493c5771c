import { describe, expect, it } from 'vitest';
import { counted, js, sumProblem, TestProject } from './project.js';

const FEW = counted(100);
const FORMAT = ['--format', 'n:1..20; a[n]:0..50'];
const RULE = 'a.length === n && n >= 2 && n <= 20 && a.every((x) => x >= 0 && x <= 50) && a[0] > a[1]';
const FILES = {
  'right.js': js(),
  'legal.js': js(`process.exit(${RULE} ? 42 : 43);`),
  'wrong.js': js('if (n >= 3) sum++;'),
  'wrong-if-illegal.js': js(`if (!(${RULE})) sum++;`),
  'gen.js': `const seed = +process.argv[2], n = 2 + (seed % 5);
console.log(n);
console.log(Array.from({ length: n }, (_, i) => ((seed * (i + 3)) >>> 2) % 9).join(' '));`,
  'test/1.in': '2\n7 3\n',
  'test/1.out': '10\n',
};
const ORACLE = ['--oracle', 'right.js'];
const VALIDATOR = ['--validator', 'legal.js'];
const LEAST_LEGAL = { input: '3\n1 0 0\n', legality: 'validator' };

describe('--validator', () => {
  it.each([
    ['a format', FORMAT],
    ['a generator', ['--gen', 'gen.js']],
  ])('has the last word on the cases of %s', async (_, source) => {
    const project = new TestProject(FILES);
    const check = (file) => project.json(['check', file, ...ORACLE, ...source, ...VALIDATOR, ...FEW]);
    expect(await check('wrong-if-illegal.js')).toMatchObject({ status: 0, verdict: 'OK' });
    expect((await check('wrong.js')).counterexample).toMatchObject(LEAST_LEGAL);
  });

  it('has the last word on the cases of a guess', async () => {
    const project = new TestProject(FILES, { 'test/2.in': '4\n9 0 0 5\n', 'test/3.in': '5\n1 0 8 8 2\n' });
    const result = await project.json(['check', 'wrong-if-illegal.js', ...ORACLE, ...VALIDATOR, ...FEW]);
    expect(result).toMatchObject({ status: 0, verdict: 'OK' });
  });

  it('works with a problem whose oracle takes the format’s value', async () => {
    const project = new TestProject(FILES, sumProblem(), { 'legal.js': js('process.exit(a[0] > 0 ? 0 : 1);') });
    const { counterexample } = await project.json(['check', 'sum', 'wrong.js', ...VALIDATOR, ...FEW]);
    expect(counterexample).toMatchObject({ ...LEAST_LEGAL, expected: '1\n' });
  });

  it('keeps the evidence partial if it accepts only short inputs', async () => {
    const words = [...ORACLE, '--format', 'n:1..5000; a[n]:0..50', ...VALIDATOR, ...counted(40)];
    const project = new TestProject(FILES, { 'legal.js': js('process.exit(n <= 100 ? 0 : 1);') });
    const { warnings } = await project.json(['check', 'right.js', ...words]);
    expect(warnings.find(({ code }) => code === 'rare-legal').message).toBe(
      'legal inputs were found only up to n = 100',
    );
  });

  it('is remembered by check, and kept by new', async () => {
    const project = new TestProject(FILES);
    await project.run(['check', 'wrong-if-illegal.js', ...ORACLE, ...FORMAT, ...VALIDATOR, ...counted(10)]);
    const again = await project.run(['check', 'wrong-if-illegal.js', ...FEW]);
    expect(again).toMatchObject({ status: 0, stdout: expect.stringContaining('as remembered: --validator legal.js') });
    await project.run(['new', 'falling', '--from', 'wrong-if-illegal.js']);
    project.write({ 'legal.js': 'process.exit(1);' });
    expect((await project.json(['check', 'falling', 'wrong.js', ...FEW])).counterexample).toMatchObject(LEAST_LEGAL);
  });

  it('refuses an input on which one of its threads fails', async () => {
    const legal =
      'import threading\ndef main():\n    assert int(input()) >= 2\nthreading.Thread(target=main).start()\n';
    const project = new TestProject(FILES, { 'legal.py': legal, 'one.js': js('if (n === 1) sum++;') });
    const result = await project.json(['check', 'one.js', ...ORACLE, ...FORMAT, '--validator', 'legal.py', ...FEW]);
    expect(result).toMatchObject({ verdict: 'OK', tried: { failed: 0 } });
    expect(result.tried.illegal).toBeGreaterThan(0);
  });

  it('ends the check if it refuses a sample, and says why', async () => {
    const project = new TestProject(FILES, { 'legal.js': 'console.error("n is even"); process.exit(1);' });
    const { status, error } = await project.json(['check', 'wrong.js', ...ORACLE, ...FORMAT, ...VALIDATOR, ...FEW]);
    expect(status).toBe(2);
    expect(error).toContain('the validator refuses the sample 1.in: legal.js says: n is even');
  });
});

describe('gen --format', () => {
  const gen = (project, ...more) =>
    project.json(['gen', '--format', 'n:1..5000; a[n]:0..50', '--out', 'out', '--seed', '1', ...more]);

  it('writes as many legal inputs as are asked for, of all sizes, and the same for a seed', async () => {
    const project = new TestProject({ 'legal.js': js('process.exit(a[0] > 0 ? 0 : 1);') });
    expect(await gen(project, '--cases', '12', ...VALIDATOR)).toMatchObject({ status: 0, cases: 12 });
    const files = project.tree('out');
    const numbers = Object.values(files).map((text) => text.split(/\s/).map(Number));
    expect(Object.keys(files)).toEqual(Array.from({ length: 12 }, (_, at) => `${at + 1}.in`).sort());
    expect(numbers.filter(([, first]) => first === 0)).toEqual([]);
    expect(numbers.map(([n]) => n)).toContain(5000);
    await gen(project, '--cases', '12', ...VALIDATOR);
    expect(project.tree('out')).toEqual(files);
  });

  it.each(['5.in', '5.out'])('writes nothing if the user has a %s there', async (name) => {
    const project = new TestProject({ [`out/${name}`]: 'mine\n' });
    expect((await gen(project, '--cases', '8')).status).toBe(2);
    expect(project.tree('out')).toEqual({ [name]: 'mine\n' });
  });
});

describe('format', () => {
  it('prints the guess, which needs no oracle, and later the remembered format', async () => {
    const project = new TestProject(FILES, { 'test/2.in': '4\n9 0 0 5\n' });
    const guess = await project.json(['format', 'right.js']);
    expect(guess).toMatchObject({ status: 0, format: expect.stringMatching(/^n:.*a\[n\]/), unread: [] });
    expect((await project.run(['format'])).stdout).toBe(`${guess.format}\n`);
    await project.run(['check', 'right.js', ...ORACLE, ...FORMAT, ...counted(1)]);
    expect((await project.json(['format', 'right.js'])).format).toBe(FORMAT[1]);
  });
});

it('calls an oracle that contradicts a sample by its file’s name', async () => {
  const project = new TestProject(FILES, { 'test/1.out': '11\n' });
  const { error } = await project.json(['check', 'wrong.js', ...ORACLE, ...FORMAT, ...FEW]);
  expect(error).toMatch(/^the oracle right\.js answers "10" to 1\.in/);
});
