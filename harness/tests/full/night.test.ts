import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { soak } from '../../bench/soak.js';
import { shellQuote } from '../../build/tools.js';
import { asCandidates, classOf, FEW, hasTool, js, SMALLEST, UNHURRIED, until, WRONG_JS } from '../project.js';

it('loses nothing to kill -9, again and again', async () => {
  const project = classOf({
    'right.js': js(),
    'wrong.js': WRONG_JS,
    'crashes.js': js('if (n === 4) null.x;'),
    'broken.js': '(',
  });
  // Samples are met however little the search gets done in its seconds.
  const samples =
    "samples: [{ input: '3\\n7 8 9\\n', output: '24\\n' }, { input: '4\\n6 7 8 9\\n', output: '30\\n' }, ";
  project.write({ 'generators/sum.ts': project.read('generators/sum.ts').replace('samples: [', samples) });
  const { kills, lost, damaged, setbacks, results } = await soak(project.root, 8, 3, '1');
  expect({ kills, lost, damaged, setbacks }).toEqual({ kills: 3, lost: 0, damaged: 0, setbacks: 0 });
  expect(
    results
      .filter(({ problem }) => problem === 'sum')
      .map(({ verdict, counterexample }) => [verdict, counterexample?.input]),
  ).toEqual([
    ['CE', undefined],
    ['RE', '4\n0 0 0 0\n'],
    ['OK', undefined],
    ['WA', SMALLEST],
  ]);
});

it.runIf(await hasTool('bwrap'))('says how to resume the very run, which still requires its sandbox', async () => {
  const project = classOf({ 'kim.js': js() });
  const { child, ended } = project.start(['fuzz', 'sum', '--time', '1h', '--sandbox', 'require', '--reports', 'a b']);
  await until(() => project.state('a b')?.entrants.length > 0);
  child.kill('SIGINT');
  expect((await ended).stdout).toContain("To go on: banrye fuzz --resume --reports 'a b'");
  expect(await project.json(['fuzz', '--resume', '--reports', 'a b'], { BANRYE_WITHOUT: 'bubblewrap' })).toMatchObject({
    status: 2,
    error: expect.stringContaining('sandbox'),
  });
});

it('tells kinds apart, and caps them', async () => {
  const crashes = [3, 4, 5, 6, 7, 8].map((count) => `if (n === ${count}) null.x;`).join('\n');
  // This run ends when the cap is reached.
  const { of } = await classOf({ 'many.js': js(crashes) }).fuzz(['--time', '1h', '--seed', '1', ...UNHURRIED]);
  expect(of['many.js'].findings).toHaveLength(4);
});

it.runIf(await hasTool('bwrap'))('says that the disk is full, and damages nothing', async () => {
  const project = classOf({ 'kim.js': WRONG_JS });
  expect((await project.fuzz(FEW)).of['kim.js'].findings).toHaveLength(1);
  fs.rmSync(project.path('reports/_run'), { recursive: true });
  project.write({ ...asCandidates({ 'lee.js': WRONG_JS }), 'small/.keep': '' });
  // A small file system of our own, filled until there is room for the run's state but not for a finding.
  const script = `cp -r reports/. small; head -c 999999 /dev/zero > small/fill; truncate -s -20480 small/fill; "$@"; echo "status $?"; rm small/fill; cp -r small after`;
  project.command = [
    'bwrap',
    '--dev-bind',
    '/',
    '/',
    '--size',
    '131072',
    '--tmpfs',
    project.path('small'),
    'sh',
    '-c',
    script,
    'sh',
    ...project.command,
  ];
  const { stdout, stderr } = await project.run(['fuzz', 'sum', ...FEW, '--reports', 'small', '--sandbox', 'off']);
  expect([stdout, stderr]).toEqual([
    expect.stringContaining('status 2'),
    expect.stringMatching(/banrye: cannot write .*the disk is full/),
  ]);
  expect(project.findings('after')).toEqual(project.findings());
});

it.runIf(await hasTool('parallel'))(
  'runs shards under GNU parallel, and merges them in any order, once or twice',
  async () => {
    const project = classOf({ 'right.js': js(), 'wrong.js': WRONG_JS });
    const fuzz = `${project.command.map(shellQuote).join(' ')} fuzz sum --seed 1 --cases 300 --shrink-time 0 --shard {}/3 --reports shard{}; test $? = 1`;
    execFileSync('parallel', ['--will-cite', fuzz, ':::', '1', '2', '3'], {
      cwd: project.root,
      env: { ...process.env, PARALLEL_HOME: project.root },
    });
    await project.run(['merge', 'shard1', 'shard2', 'shard3', '--reports', 'x/reports']);
    for (const shard of ['shard3', 'shard1', 'shard2', 'shard1'])
      await project.run(['merge', shard, '--reports', 'y/reports']);
    expect(project.tree('y/reports')).toEqual(project.tree('x/reports'));
    expect(fs.readdirSync(project.path('x/reports/sum/wrong.js'))).toHaveLength(1);
    expect(project.read('x/reports/_run/report.html')).toMatch(/300 cases .* 3 of 3 shards/);
  },
);

it('lets two runs share one folder', async () => {
  const project = classOf({ 'kim.js': WRONG_JS, 'lee.js': js('if (n === 4) null.x;') });
  const runs = await Promise.all(['1', '2'].map((seed) => project.fuzz([...FEW, '--seed', seed])));
  expect(runs.map(({ status }) => status)).toEqual([1, 1]);
  // A damaged finding would be among these, as skipped.
  expect((await project.json(['replay'])).results).toMatchObject([
    { status: 'fails', input: SMALLEST },
    { status: 'fails', input: '4\n0 0 0 0\n' },
  ]);
});
