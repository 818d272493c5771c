import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { UserError } from '../base/errors.js';
import { build } from '../build/build.js';
import { prepareHost } from '../build/host.js';
import { javascript } from '../build/languages/javascript.js';
import { classify } from './classify.js';
import { type Program, RunnerFailure } from './program.js';
import { Runner } from './runner.js';

const { host: machine } = await prepareHost('off');
const JOB = { input: '', cpuSeconds: 60 };

describe.each([
  ['the best runner here', machine],
  ['the portable runner', { scratch: machine.scratch }],
])('with %s', (_, host) => {
  async function runnerOf(text: string, changes: Partial<Program> = {}, megabytes = 256): Promise<Runner> {
    const { program } = await build(text, { host, language: javascript, allowance: { seconds: 60, megabytes } });
    const runner = new Runner(host, { ...program, ...changes });
    onTestFinished(() => runner.close());
    return runner;
  }

  it.each([
    ['removed', (file: string) => fs.rmSync(file)],
    ['cut short', (file: string) => fs.truncateSync(file)],
  ])('gives no ending for a program whose file was %s', async (_, damage) => {
    const runner = await runnerOf('console.log(1)');
    expect((await runner.fresh(JOB)).stdout).toBe('1\n');
    damage(path.join(runner.program.folder, 'main.cjs'));
    await expect(runner.fresh(JOB)).rejects.toBeInstanceOf(UserError);
  });

  it.each([1e7, 1e300])('runs a program under limits of %d', async (limit) => {
    const runner = await runnerOf('console.log(1)', {}, limit);
    expect(await runner.fresh({ input: '', cpuSeconds: limit })).toMatchObject({ stop: 'none', stdout: '1\n' });
    expect(await runner.warm([''], limit)).toMatchObject([{ stdout: '1\n' }]);
  });

  it('shows no folder of ours in what a program prints as it crashes', async () => {
    const runner = await runnerOf('console.error(__filename); process.exit(3)');
    const ending = await runner.fresh(JOB);
    const stderr = `${ending.stderr}${runner.program.builtIn}/main.cpp:3`;
    expect(classify({ ...ending, stderr }, runner.program).stderr).toBe('main.cjs\nmain.cpp:3');
  });

  it('counts the input that a program left unread', async () => {
    const runner = await runnerOf("require('fs').readSync(0, Buffer.alloc(3))");
    expect(await runner.fresh({ ...JOB, input: '1234567', countsUnread: true })).toMatchObject({ unreadBytes: 4 });
  });

  it('takes the files that a program writes for its output', async () => {
    const text =
      "console.log('printed'); for (const each of process.argv.slice(2)) require('fs').writeFileSync(...each.split('='))";
    const runner = await runnerOf(text, { outputFiles: ['in', 'ans'], outputBytes: 20_000 });
    const run = (...words: string[]): Promise<unknown> => runner.fresh({ ...JOB, arguments: words });
    const long = 'x'.repeat(15_000);
    expect(await run(`in=${long}`, 'ans=')).toMatchObject({ stop: 'none', stdout: `${long}\0` });
    expect(await run('ans=2')).toMatchObject({ stdout: 'printed\n\x002' });
    expect(await run('in=')).toMatchObject({ stdout: '' });
    expect(await run(`in=${long}`, `ans=${long}`)).toMatchObject({ stop: 'output' });
  });

  it('starts a program in another folder, and leaves that as it is', async () => {
    const startsIn = fs.realpathSync(fs.mkdtempSync(path.join(machine.scratch, 'home-')));
    fs.writeFileSync(path.join(startsIn, 'kept'), '');
    const runner = await runnerOf('console.log(process.cwd())', { startsIn });
    expect((await runner.fresh(JOB)).stdout).toBe(`${startsIn}\n`);
    expect(fs.readdirSync(startsIn)).toEqual(['kept']);
  });

  it('blames no program when it is cancelled', async () => {
    const runner = await runnerOf('setInterval(() => {}, 1000)');
    const failure = runner.fresh(JOB).catch((error) => error);
    runner.cancel();
    expect(await failure).toBeInstanceOf(RunnerFailure);
    expect((await failure).folder).toBeUndefined();
  });

  it.runIf(host === machine && machine.supervisor)('names the program whose supervisor died', async () => {
    const runner = await runnerOf("process.kill(process.ppid, 'SIGKILL'); setInterval(() => {}, 1000)");
    await expect(runner.fresh(JOB)).rejects.toMatchObject({ folder: runner.program.folder });
  });

  it('is ready with the first warm runner that starts', async () => {
    const { program } = await runnerOf('console.log(1)');
    const broken = { name: 'reuse', command: ['/bin/sh', '-c', 'exit 1'] } as const;
    const runner = await runnerOf('console.log(1)', { warm: [broken, ...program.warm] });
    await runner.ready();
    expect([runner.level, runner.isWarm]).toEqual([1, true]);
  });
});
