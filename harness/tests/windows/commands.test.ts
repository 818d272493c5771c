// What a user of Windows types, sees and keeps, in a folder with Korean letters and a space.
import fs from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../bundle.js';
import { AMPLE_TIME, js, SMALLEST, sumProblem, TestProject, until, WRONG_JS } from '../project.js';
import { isWine, WindowsProject, windowsPath } from './project.js';

const ONE_CORE = ['--jobs', '1', ...AMPLE_TIME];
const TRUSTING = ['--sandbox', 'off'];

function koreanProject(...trees) {
  const project = new WindowsProject();
  project.root = project.path('과제 폴더');
  fs.mkdirSync(project.root);
  for (const files of trees) project.write(files);
  return project;
}

/** Runs TypeScript that can import the harness from `harness/`. Returns the JSON that it prints. */
async function evaluate(project, code, env) {
  const harness = windowsPath(packagePath('harness/')).replaceAll('\\', '/');
  project.write({ 'script.ts': code.replaceAll("'harness/", `'${harness}`) });
  const load = `import(require('url').pathToFileURL(process.argv[1])).then((b) => b.importSource(process.argv[2]))`;
  const files = [packagePath('harness/bundle.js'), project.path('script.ts')].map(windowsPath);
  const { stdout, stderr } = await project.startProgram(['node.exe', '-e', load, ...files], env).ended;
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

describe('a class', () => {
  const project = koreanProject(sumProblem(), {
    '반 1.zip': zipSync({
      'A.js': Buffer.from(js()),
      'a.js': Buffer.from(js('// Another student.')),
      '이: 영희?/main.js': Buffer.from("require('./lib/sum.js');"),
      '이: 영희?/lib/sum.js': Buffer.from(WRONG_JS),
      'park/main.js': Buffer.from("require('./con.js');"),
      'park/con.js': Buffer.from(js()),
    }),
  });
  const words = ['add', 'sum', '반 1.zip', '--cases', '8', '--seed', '1', ...ONE_CORE];

  it('is refused until the user trusts it', async () => {
    const { status, error } = await project.json(words);
    expect({ status, error }).toEqual({ status: 2, error: expect.stringMatching(/none on Windows.*--sandbox off/) });
  });

  it('keeps names apart that Windows confuses or forbids', async () => {
    const { taken, passedOver, results } = await project.json([...words, ...TRUSTING]);
    expect(taken.map(({ candidate }) => candidate)).toEqual(['a.js', 'A-2.js', '이_ 영희_-main.js']);
    expect(project.read('solvers/sum/A-2.js')).toBe(js());
    expect(passedOver).toContainEqual({ file: 'park/main.js', reason: expect.stringContaining('needs con.js') });
    expect(results.filter(({ verdict }) => verdict !== 'OK')).toMatchObject([{ counterexample: { input: SMALLEST } }]);
    expect(JSON.parse(project.read('solvers/sum/_a.js.files/.added')).handedIn.source).toBe('../../반 1.zip');
  });

  it('gets pages and a gradebook, also in a folder whose last backslash ate the quote', async () => {
    fs.mkdirSync(project.path('각 학생'));
    const { each } = await project.json(['report', '--each', '각 학생" --csv 점수.csv']);
    expect(each).toContain(windowsPath(project.path('각 학생/a.js.html')));
    expect(project.read('점수.csv')).toContain('이_ 영희_-main.js');
  });

  it('has findings that show themselves and replay, here and on Linux', async () => {
    const folder = project.path('reports/sum/이_ 영희_-main.js');
    const [id] = fs.readdirSync(folder);
    expect(project.read(folder, id, 'README.md')).toContain('node repeat.cjs');
    const repeated = project.startProgram(['node.exe', windowsPath(project.path(folder, id, 'repeat.cjs'))]);
    expect(await repeated.ended).toMatchObject({ status: 0, stdout: '1\n' });
    const onLinux = Object.assign(new TestProject(), { root: project.root });
    for (const place of isWine ? [project, onLinux] : [project]) {
      const { results } = await place.json(['replay', ...ONE_CORE, ...TRUSTING]);
      expect(results).toMatchObject([{ id, status: 'fails' }]);
    }
  });
});

it('refuses flags that npm has kept, and says nothing of the sandbox for one’s own files', async () => {
  const scripts = { gen: `node "${windowsPath(packagePath('harness/banrye.js'))}" gen` };
  const project = koreanProject({ 'package.json': JSON.stringify({ scripts }) });
  const npm = (...words) => project.startProgram(['cmd.exe', '/c', 'npm.cmd', 'run', '-s', 'gen', ...words]).ended;
  const words = ['--', '--format', "s[2]:'ab' 7", '--cases', '1', '--out', '입력 1', '--jobs', '1'];
  expect(await npm('--seed=5', ...words)).toMatchObject({ status: 2, stderr: expect.stringContaining('kept --seed') });
  expect(await npm(...words)).toMatchObject({ status: 0, stderr: '' });
  expect(project.read('입력 1/1.in')).toMatch(/^[ab]{2} 7\n$/);
});

it('waits for a file that is briefly locked, and loses nothing to one that stays so', async () => {
  const project = koreanProject({ 'brief.txt': 'old', 'held.txt': 'old' });
  const said = await evaluate(
    project,
    `import { once } from 'node:events';
    import fs from 'node:fs';
    import { Worker } from 'node:worker_threads';
    import { writeAtomic } from 'harness/base/files.js';
    const NOT_SHARED = 0x10000000;
    const holder = new Worker(
      \`const fs = require('fs'), held = fs.openSync('brief.txt', \${NOT_SHARED});
      require('worker_threads').parentPort.postMessage('held');
      const poll = setInterval(() => {
        if (fs.readdirSync('.').some((name) => name.startsWith('.draft-'))) fs.closeSync(held), clearInterval(poll);
      }, 100);\`,
      { eval: true },
    );
    await once(holder, 'message');
    writeAtomic('brief.txt', 'new');
    fs.openSync('held.txt', NOT_SHARED);
    try {
      writeAtomic('held.txt', 'new');
    } catch (error) {
      console.log(JSON.stringify(error.message));
    }`,
  );
  expect(said).toMatch(/^cannot write held.txt: another program has it open/);
  expect(project.tree('.')).toEqual({ 'brief.txt': 'new', 'held.txt': 'old', 'script.ts': expect.any(String) });
});

it('takes no tool from the working folder, and ends all that a command of --ask started', async () => {
  const project = koreanProject({
    'node.cmd': '',
    'Echo.js': 'process.stdin.pipe(process.stdout);',
    'hang.js': "require('fs').writeFileSync('pid', String(process.pid)); setInterval(() => {}, 1000);",
  });
  const seen = await evaluate(
    project,
    `import fs from 'node:fs';
    import path from 'node:path';
    import { setTimeout as sleep } from 'node:timers/promises';
    import { replyTo } from 'harness/ask/command.js';
    import { findTool } from 'harness/build/tools.js';
    import { system } from 'harness/exec/system/index.js';
    const stop = new AbortController();
    const ask = (line) => replyTo('합 ≤ 9', { line, folder: '.', seconds: 600, interrupt: stop.signal });
    await system.desktop.keepAwake();
    const reply = await ask('node.exe echo.js');
    const hanging = ask('node.exe hang.js').catch(({ message }) => message);
    while (!fs.existsSync('pid') || fs.statSync('pid').size === 0) await sleep(50);
    stop.abort();
    while (system.processes.isRunning(Number(fs.readFileSync('pid', 'utf8')))) await sleep(50);
    const names = [await findTool('node'), system.files.spelled(path.resolve('ECHO.JS'))].map((each) => path.basename(each));
    console.log(JSON.stringify([reply, await hanging, ...names]));`,
  );
  expect(seen).toEqual(['합 ≤ 9', 'the command of --ask was interrupted', 'node.exe', 'Echo.js']);
});

// Only Wine turns a signal from outside into Ctrl-C.
it.runIf(isWine)('saves a run at Ctrl-C, and prints the command that resumes it', async () => {
  const project = koreanProject(sumProblem(), { 'solvers/sum/김.js': js() });
  const { child, ended } = project.start(['fuzz', 'sum', '--time', '1h', '--reports', '밤 보고', ...ONE_CORE]);
  await until(() => project.state('밤 보고')?.entrants.length > 0);
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 130, stdout: expect.stringContaining('--resume --reports "밤 보고"') });
  expect(project.state('밤 보고').status).toBe('interrupted');
});
