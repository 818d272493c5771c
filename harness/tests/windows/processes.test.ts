import fs from 'node:fs';
import { expect, it } from 'vitest';
import { asCandidates, js, sumProblem, until } from '../project.js';
import { isWine, NODE, WindowsProject, windowsPath } from './project.js';

const ONE_CASE = ['--cases', '1', '--shrink-time', '0'];

/** Starts a child that never ends, and leaves a folder named for each of the two processes. Windows soon uses an id again. */
function startingChild(project) {
  fs.mkdirSync(project.path('pids'));
  return `const child = require('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 999)'], { stdio: 'ignore', detached: true });
child.unref();
for (const pid of [process.pid, child.pid]) require('fs').mkdirSync(${JSON.stringify(windowsPath(project.path('pids/')))} + '/' + pid, { recursive: true });`;
}

const pidsIn = (project) => fs.readdirSync(project.path('pids'));

async function survivorsOf(project) {
  const script = 'for (const pid of process.argv.slice(1)) try { process.kill(+pid, 0); console.log(pid) } catch {}';
  const { status, stdout } = await project.startProgram([NODE, '-e', script, ...pidsIn(project)]).ended;
  return { status, stdout };
}
const NONE = { status: 0, stdout: '' };

it('ends a child that a program leaves behind', async () => {
  const project = new WindowsProject(sumProblem());
  project.write({ 'a.js': js(startingChild(project)) });
  expect(await project.json(['check', 'sum', 'a.js', ...ONE_CASE])).toMatchObject({ verdict: 'OK' });
  expect(pidsIn(project).length).toBeGreaterThan(1);
  await expect.poll(() => survivorsOf(project), { timeout: 60_000 }).toEqual(NONE);
});

// Wine turns SIGINT into Ctrl-C. On Windows itself, Node can only kill.
it.each([...(isWine ? [['SIGINT', 130]] : []), ['SIGKILL', null]])(
  'leaves no process after %s',
  async (signal, status) => {
    const project = new WindowsProject(sumProblem());
    project.write(asCandidates({ 'a.js': js(`${startingChild(project)}\nfor (;;);`) }));
    const { child, ended } = project.start(['fuzz', 'sum', '--time', '1h', '--time-factor', '999']);
    await until(() => pidsIn(project).length > 1);
    expect(await survivorsOf(project)).not.toEqual(NONE);
    child.kill(signal);
    expect((await ended).status).toBe(status);
    await expect.poll(() => survivorsOf(project), { timeout: 60_000 }).toEqual(NONE);
  },
);

it.each([
  ['OLE', 'printed over', "for (const text = 'x'.repeat(2 ** 20); ; ) require('fs').writeSync(1, text);"],
  ['TLE', 'slept or waited', 'setInterval(() => {}, 1e6);'],
  ['RE', 'exit status 255', 'process.exit(-1);'],
])('gives %s, and says "%s"', async (verdict, words, code) => {
  const project = new WindowsProject(sumProblem(), { 'a.js': js(code) });
  const { stdout } = await project.run(['check', 'sum', 'a.js', ...ONE_CASE, '--time-factor', '0.5']);
  expect(stdout).toMatch(new RegExp(`^${verdict} .*${words}`, 'm'));
});
