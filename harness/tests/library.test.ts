import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { js, TestProject, trustingWords, WRONG_JS } from './project.js';

const VALIDATOR = js('if (n !== a.length || n < 1 || n > 20) process.exit(1);');
const GENERATOR = 'const n = 1 + (process.argv[2] % 5); console.log(n); console.log(Array(n).fill(n * 50).join(" "));';
const LONG = ['8\n11 12 13 14 15 16 17 18\n', '116\n'];

const problem = (number, title, more = {}, settings = '') =>
  Object.fromEntries(
    Object.entries({
      'metadata.yaml': `title: ${title}\nexternalLink: https://www.acmicpc.net/problem/${number}\n${settings}`,
      'correct.js': js(),
      'validator.js': VALIDATOR,
      'generator.js': GENERATOR,
      ...more,
    }).map(([name, text]) => [`lib/testcase/boj/${number}/${name}`, text]),
  );
const sample = (name, [input, output]) => ({ [`${name}.in`]: input, [`${name}.out`]: output });

async function withLibrary(files = {}) {
  const project = new TestProject(
    problem(4000, 'Sum', sample('sample_1', LONG)),
    problem(4004, 'Twin', sample('sample_1', ['1\n7\n', '7\n'])),
    problem(4008, 'Other twin', sample('sample_1', ['1\n7\n', '7\n'])),
    problem(4012, 'Any', {}, 'isSpecialJudge: true'),
    { 'lib/tests/4000/correct.js': js('sum = 0;') },
    files,
  );
  const env = { XDG_DATA_HOME: project.path('data') };
  const run = (...words) => project.run(words, env);
  const json = async (...words) => JSON.parse((await run(...words, '--json')).stdout);
  const quick = ['--cases', '5', '--seed', '1', '--jobs', '1', '--shrink-time', '0.2s', ...(await trustingWords())];
  return { project, run, json, quick, add: () => json('library', 'add', 'lib') };
}

describe('a library', () => {
  test('judges a file by its number, and is left as it was', async () => {
    const { project, run, quick, add } = await withLibrary({ 'boj4000.js': WRONG_JS });
    const before = project.tree('lib');
    expect((await add()).library).toMatchObject({ kind: 'folder', problems: 4, withSolution: 4 });
    const { status, stdout } = await run('check', 'boj4000.js', '--keep', ...quick);
    expect(status).toBe(1);
    expect(stdout).toContain('Problem 4000 Sum, found in the library by its number and the judge’s name');
    expect(stdout).toContain('Judged by the library’s correct.js');
    expect(stdout).toContain('The expected answer is that of the library’s solution.');
    expect(project.read('boj4000_1.ans')).toMatch(/^\d+\n$/);
    expect(project.tree('lib')).toEqual(before);
    expect((await run('replay', ...(await trustingWords()))).status).toBe(1);
    fs.rmSync(project.path('lib'), { recursive: true });
    expect((await run('replay', ...(await trustingWords()))).stdout).toContain("the library's problem is gone");
  });

  test('is searched by samples, and the user’s own are run too', async () => {
    const { json, quick, add } = await withLibrary({
      'a.js': js('if (a[0] === 777) sum++;'),
      ...sample('test/1', LONG),
      ...sample('test/2', ['1\n777\n', '777\n']),
    });
    await add();
    const { library, counterexample } = await json('check', 'a.js', ...quick);
    expect(library).toMatchObject({ number: '4000', sign: 'samples', solution: 'correct.js' });
    expect(counterexample).toMatchObject({ input: '1\n777\n', judgedBy: 'library' });
  });

  test('asks where several problems fit', async () => {
    const { project, run, quick, add } = await withLibrary({ 'a.js': js(), ...sample('test/1', ['1\n7\n', '7\n']) });
    await add();
    const { status, stderr } = await run('check', 'a.js', ...quick);
    expect(status).toBe(2);
    expect(stderr).toContain(`4008 Other twin: banrye check ${project.path('lib/testcase/boj/4008')} a.js`);
  });

  test('passes over a problem that is not the file’s, or cannot be judged', async () => {
    const { run, quick, add } = await withLibrary({
      'bare/4000.js': js('sum = 0;'),
      'boj/4000.js': js('sum = n;'),
      ...sample('boj/test/1', ['2\n5 6\n', '2\n']),
      'boj4012.js': js(),
    });
    await add();
    for (const [file, why] of [
      ['bare/4000.js', 'gives too few of its answers'],
      ['boj/4000.js', 'its solution answers "11" to your sample 1.in'],
      ['boj4012.js', 'has no checker'],
    ]) {
      const { stdout, stderr } = await run('check', file, ...quick);
      expect(stdout + stderr).toMatch(new RegExp(`is passed over: .*${why}`));
      expect(stdout).not.toContain('Judged by');
    }
  });

  test('is cloned from a git URL, and a failed update leaves it', async () => {
    const { project, json } = await withLibrary();
    const git = (...words) =>
      execFileSync('git', ['-C', project.path('lib'), '-c', 'user.name=a', '-c', 'user.email=a@b.c', ...words]);
    const commitAndAdd = () => {
      git('add', '.');
      git('commit', '-qm', 'Change');
      return json('library', 'add', `file://${project.path('lib')}`);
    };
    git('init', '-q');
    const { library } = await commitAndAdd();
    project.write(problem(4016, 'New'));
    expect((await commitAndAdd()).library).toMatchObject({ kind: 'git', folder: library.folder, problems: 5 });
    fs.rmSync(project.path('lib'), { recursive: true });
    expect((await json('library', 'add', library.source)).error).toContain('git could not clone');
    expect((await json('library', 'add', 'lib')).error).toContain('neither a folder nor a git URL');
    expect((await json('library', 'list')).libraries).toMatchObject([{ problems: 5, isGone: false }]);
    expect(fs.existsSync(`${library.folder}/testcase/boj/4016/correct.js`)).toBe(true);
  });
});
