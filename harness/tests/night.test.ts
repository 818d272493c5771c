import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  asCandidates,
  classOf,
  codesOf,
  counted,
  FEW,
  hasLanguage,
  js,
  SMALLEST,
  sumProblem,
  TestProject,
  UNHURRIED,
  until,
  WRONG_JS,
} from './project.js';

const hasSupervisor = process.platform === 'linux' && (await hasLanguage('cpp'));

it.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  'saves and prints what there is on %s, and resumes; an edited candidate starts afresh',
  async (signal) => {
    const project = classOf({ 'kept.js': js(), 'edited.js': js() });
    const interrupted = async (words, isDue) => {
      const { child, ended } = project.start(['fuzz', 'sum', '--json', ...words]);
      await until(() => project.state()?.owner.pid === child.pid && isDue(project.state()));
      child.kill(signal);
      const { status, stdout } = await ended;
      expect([status, JSON.parse(stdout).results.length]).toEqual([130, 2]);
      return project.state();
    };
    const first = await interrupted(
      ['--time', '1h'],
      ({ entrants }) => entrants.length > 0 && entrants.every(({ counts }) => counts.generated.passed > 0),
    );
    project.write(asCandidates({ 'edited.js': WRONG_JS }));
    const second = await interrupted(['--resume'], ({ entrants }) => entrants[0].verdict === 'WA');
    expect(second).toMatchObject({ id: first.id, seed: first.seed, request: { seconds: 3600 } });
    expect(second.seconds).toBeGreaterThan(first.seconds);
    expect(second.entrants[1].counts.generated.passed).toBeGreaterThanOrEqual(
      first.entrants[1].counts.generated.passed,
    );
    expect(second.entrants[0].hash).not.toBe(first.entrants[0].hash);
  },
);

it('has a failure on disk before it is shrunk, and keeps the best so far on Ctrl-C', async () => {
  // To finish, shrinking needs hundreds of fresh starts. The program notes the length of each input that it fails.
  const first = `100\n${Array(100).fill(1000).join(' ')}\n`;
  const project = new TestProject(sumProblem(), { 'case.in': first, failed: '' });
  const note = `require('fs').appendFileSync(${JSON.stringify(project.path('failed'))}, n + '\\n')`;
  project.write({ 'kim.js': js(`if (n >= 10 && a.every((x) => x === 1000)) ${note}, sum++;`) });
  const words = ['--input', 'case.in', '--runner', 'fresh', '--sandbox', 'off', ...UNHURRIED];
  const { child, ended } = project.start(['check', 'sum', 'kim.js', '--json', ...words]);
  // By the time that a second shorter input fails, shrinking has taken the first.
  await until(() => new Set(project.read('failed').match(/\d+\n/g)).size >= 3);
  expect(project.recordsOf('_checks/sum')).toMatchObject([{ verdict: 'WA', shrinking: 'unfinished' }]);
  child.kill('SIGINT');

  const { status, stdout } = await ended;
  const result = JSON.parse(stdout);
  const { id, input, path } = result.counterexample;
  expect([status, codesOf(result)]).toEqual([130, ['unfinished']]);
  expect(input).toMatch(/^\d+\n(1000\s){10,99}$/);
  expect([project.read(path, 'case.in'), project.recordsOf('_checks/sum')]).toMatchObject([input, [{ id }]]);
});

it('makes one finding of one kind, however long the search goes on', async () => {
  const project = classOf({ 'one.js': WRONG_JS });
  const { child, ended } = project.start(['fuzz', 'sum', '--json', '--time', '1h', '--seed', '1', ...UNHURRIED]);
  const casesMet = () => project.state()?.entrants[0]?.counts.generated.passed ?? 0;
  await until(() => project.recordsOf('sum').some(({ shrinking }) => shrinking === 'finished'));
  const before = casesMet();
  await until(() => casesMet() > before + 2000);
  child.kill('SIGINT');
  const [{ findings }] = JSON.parse((await ended).stdout).results;
  expect(findings.map((id) => project.read('reports/sum/one.js', id, 'case.in'))).toEqual([SMALLEST]);
});

it('marks a finding fixed, and keeps its input for every candidate', async () => {
  const needle = js('if (sum === 123457) sum++;');
  const project = classOf({ 'kim.js': needle });
  project.write({
    'generators/sum.ts': project
      .read('generators/sum.ts')
      .replace('samples: [', `samples: [{ input: '124\\n457${' 1000'.repeat(123)}', output: '123457' }, `),
  });
  const { id } = (await project.fuzz([...FEW, '--shrink-time', '0'])).of['kim.js'].counterexample;
  project.write({ ...sumProblem(), ...asCandidates({ 'kim.js': js(), 'lee.js': needle }) });
  const { of } = await project.fuzz([...FEW, '--shrink-time', '0']);
  expect([of['kim.js'].verdict, of['lee.js'].verdict, of['lee.js'].cases]).toEqual(['OK', 'WA', 0]);
  expect(JSON.parse(project.read('reports/sum/kim.js', id, 'finding.json')).status).toBe('fixed');
});

it('stays green under --fail-on new while only known findings fail', async () => {
  const project = classOf({ 'kim.js': WRONG_JS });
  const statusOf = async (...words) => (await project.fuzz([...FEW, ...words])).status;
  expect([await statusOf('--fail-on', 'new'), await statusOf('--fail-on', 'new'), await statusOf()]).toEqual([1, 0, 1]);
});

describe('a candidate that kills its parent', () => {
  const fuzz = (env) =>
    classOf({ 'rude.js': js('process.kill(process.ppid, "SIGKILL");'), 'wrong.js': WRONG_JS }).fuzz(
      [...FEW, '--sandbox', 'off', '--runner', 'fresh', '--shrink-time', '0'],
      env,
    );

  it.runIf(hasSupervisor)('is reported with no verdict when that is the supervisor, and the run goes on', async () => {
    const { of, skipped } = await fuzz({});
    expect([of['wrong.js'].verdict, of['rude.js']]).toEqual(['WA', undefined]);
    expect(skipped).toMatchObject([
      { candidate: 'rude.js', reason: expect.stringContaining('keeps crashing its runner') },
    ]);
  });

  it('gets RE when that is a shell, whose end cannot be told from its own', async () => {
    const { of, skipped } = await fuzz({ BANRYE_WITHOUT: 'proc' });
    expect([of['wrong.js'].verdict, skipped]).toEqual(['WA', []]);
    expect(of['rude.js'].counterexample).toMatchObject({ verdict: 'RE', detail: 'SIGKILL' });
  });
});

it('keeps the machine awake through a long run, and no longer', async () => {
  const project = classOf({ 'kim.js': js() });
  project.write({ 'bin/caffeinate': '#!/bin/sh\necho awake > state\nshift\n"$@"\necho released > state\n', state: '' });
  fs.chmodSync(project.path('bin/caffeinate'), 0o755);
  const { child } = project.start(['fuzz', 'sum', '--time', '8h'], {
    PATH: `${project.path('bin')}:${process.env.PATH}`,
  });
  await until(() => project.read('state') === 'awake\n');
  child.kill('SIGKILL');
  await until(() => project.read('state') === 'released\n');
  expect(project.state().status).toBe('running');
});

describe('shards', () => {
  it('are disjoint parts of one run’s cases', async () => {
    const project = classOf({});
    const gen = async (out, ...words) => {
      await project.run(['gen', 'sum', '--cases', '100', '--seed', '1', '--out', out, ...words]);
      return Object.entries(project.tree(out));
    };
    const parts = [
      await gen('1', '--shard', '1/3'),
      await gen('2', '--shard', '2/3'),
      await gen('3', '--shard', '3/3'),
    ];
    expect(parts.flat()).toHaveLength(200);
    for (const files of parts) expect(files.length).toBeGreaterThan(50);
    expect(parts.flat().sort()).toEqual((await gen('all')).sort());
  });

  it('merge into one finding and one page', async () => {
    const project = classOf({ 'right.js': js(), 'wrong.js': WRONG_JS });
    for (const shard of ['1', '2'])
      await project.fuzz([...counted(40), '--shrink-time', '0', '--shard', `${shard}/2`, '--reports', shard]);
    expect((await project.run(['merge', '1', '2'])).status).toBe(0);
    expect(project.recordsOf('sum')).toMatchObject([{ candidate: 'wrong.js', verdict: 'WA' }]);
    expect(project.read('reports/_run/report.html')).toMatch(/40 cases .* 2 of 2 shards/);
  });
});
