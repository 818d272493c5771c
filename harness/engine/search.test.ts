import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { RunnerFailure } from '../exec/program.js';
import { findingOf } from '../findings/draft.js';
import { OpenFindings } from '../findings/open.js';
import { UNEXPLAINED } from '../model/explanation.js';
import { FaultLog } from '../model/fault.js';
import { POLICIES } from '../model/policy.js';
import { blankRecord } from '../model/run.js';
import { accused, DrivenClock, draft, failure } from '../tests/fakes.js';
import { SharedCounterexamples } from './counterexamples.js';
import { WorkerLost } from './pool.js';
import { allTurns } from './progress.js';
import { newRun } from './run.js';
import { Search } from './search.js';
import { CandidateState } from './state.js';

const NO_CASES = {
  done: 0,
  counts: {},
  seconds: 0.01,
  checkSeconds: 0,
  level: 0,
  timings: [],
  tags: [],
  sketch: [],
  ranges: { compared: [], onlyRan: [] },
  lengths: { compared: 0, onlyRan: 0 },
};

/** A worker whose every task waits until the test ends it. */
function idleWorker() {
  const worker = {
    phase: 'running',
    tasks: [],
    orders: new Set(),
    run: ({ name }, plan, given) =>
      new Promise((resolve, reject) => worker.tasks.push({ name, plan, given, resolve, reject })),
    async answer(result) {
      worker.tasks.at(-1).resolve({ result, faults: [] });
      await nextTurn();
    },
    async endBatch(more = {}) {
      const { length } = worker.tasks.at(-1).given.source.places;
      const result = { ...NO_CASES, done: length, counts: { passed: length }, ...more };
      await worker.answer({ results: [result], sharedSeconds: 0 });
    },
    async fail(error) {
      worker.tasks.at(-1).reject(error);
      await nextTurn();
    },
  };
  for (const order of ['stop', 'cancel', 'close']) worker[order] = () => worker.orders.add(order);
  return worker;
}

/** A search with one candidate for each problem, or for a class, with that many candidates of the first. */
function start({
  problems = ['sum'],
  isClass = false,
  workers: count = 1,
  jobs = [],
  share = 1,
  policy = POLICIES.fuzz,
  ...asked
} = {}) {
  const request = { shard: [1, 1], seconds: 10, shrinkSeconds: 30, ...asked };
  const [run, clock] = [newRun('1', request), new DrivenClock()];
  const store = {
    root: '/reports',
    add: (added) => findingOf(added, added.record.id),
    remove() {},
    markFixed: expect.unreachable,
  };
  const problemOf = (name) => ({ plan: { name, inputs: {} }, faults: new FaultLog(), runnerFailures: [] });
  const common = isClass && { ...problemOf(problems[0]), counterexamples: new SharedCounterexamples() };
  const candidates = problems.map((name, at) => {
    const problem = common || problemOf(name);
    const record = { ...blankRecord(accused({ problem: name })), todo: allTurns(request), limit: 2 };
    const variants = { plain: { program: { folder: '/kim', warm: [], at } } };
    const findings = new OpenFindings(store, accused());
    const candidate = new CandidateState({
      problem,
      role: 'contestant',
      record,
      request,
      findings,
      savedInputs: [],
      variants,
    });
    candidate.jobs.push(...jobs);
    problem.counterexamples?.enrol(candidate);
    return candidate;
  });
  const workers = Array.from({ length: count }, idleWorker);
  const stopping = new AbortController();
  const ended = new Search({
    run,
    policy,
    candidates,
    workers,
    mostActive: 8,
    interrupt: stopping.signal,
    clock,
    cores: { shareOfEach: () => share },
    emit() {},
  }).run();
  const wait = (seconds) => {
    for (let step = 0; step < 4 * seconds; step++) clock.jump(0.25);
  };
  return { run, clock, wait, candidates, candidate: candidates[0], workers, worker: workers[0], ended, stopping };
}
const shrunk = (failed) => ({
  failure: failed,
  finished: true,
  explanation: UNEXPLAINED,
  others: [],
  level: 0,
});

it('counts neither confirming nor a suspended process as searching', () => {
  const { run, clock, wait, worker } = start();
  wait(1);
  clock.jump(3600);
  worker.phase = 'confirming';
  wait(20);
  expect([run.seconds, [...worker.orders]]).toEqual([1.5, []]);
});

it('lets a candidate finish its case when time is up, but not a generator that never does', async () => {
  const { wait, worker, candidate, ended } = start({ seconds: 1 });
  wait(30);
  expect([...worker.orders]).toEqual(['stop']);
  worker.phase = 'drawing';
  wait(1);
  expect([...worker.orders]).toEqual(['stop', 'cancel']);
  await worker.fail(new RunnerFailure('the run was stopped'));
  await ended;
  expect(candidate.problem.faults.all).toMatchObject([{ who: 'generator', code: 'timed-out' }]);
});

it('runs a slow case that it had put off, though the time is up', async () => {
  const { wait, worker } = start({ seconds: 1 });
  wait(2);
  await worker.endBatch({ done: 0, counts: {}, deferred: '5\n' });
  expect(worker.tasks[1]).toMatchObject({ name: 'rerun', given: { input: '5\n' } });
});

it.each([
  ['a case within the limit', 1, 'running', {}, false],
  ['a slow oracle', 3, 'answering', {}, false],
  ['a case past the limit', 3, 'running', {}, true],
  ['a failure that is being confirmed', 1, 'confirming', {}, true],
  ['a case that the warm runner suspected', 1, 'running', { isUndecided: true }, true],
  ['a slow case that is put off', 1, 'running', { deferred: '5\n' }, true],
])('says whether Ctrl-C during %s leaves it undecided', async (_, seconds, phase, more, isUndecided) => {
  const { wait, worker, candidate, stopping, ended } = start();
  worker.phase = phase;
  wait(seconds);
  stopping.abort();
  wait(0.25);
  await worker.endBatch({ done: 0, counts: {}, ...more });
  await ended;
  expect(candidate.stored().gaps.some(({ code }) => code === 'undecided')).toBe(isUndecided);
});

it('stops shrinking at --until, and closes a worker that does not stop', async () => {
  const { wait, worker } = start({ seconds: undefined, until: 5000 });
  await worker.endBatch({ failure: failure('5\n') });
  wait(4);
  expect([worker.tasks[1].name, [...worker.orders]]).toEqual(['shrink', []]);
  wait(2);
  expect([...worker.orders]).toEqual(['stop']);
  wait(30);
  expect([...worker.orders]).toEqual(['stop', 'close']);
});

it('goes on with the other problems, and their time, when one loses its worker', async () => {
  const { run, wait, worker, candidates } = start({ problems: ['stuck', 'sum'] });
  wait(20);
  await worker.fail(new WorkerLost('it did not return'));
  expect(candidates.map(({ problem }) => problem.error)).toEqual(['it did not return', undefined]);
  expect([run.seconds, worker.tasks[1].plan.name]).toEqual([0, 'sum']);
});

it('holds a broken runner against the program that it ran, and tries the same cases again', async () => {
  const { worker, candidate, ended } = start();
  for (let times = 0; times < 5; times++) await worker.fail(new RunnerFailure('it was killed', '/oracle'));
  expect([candidate.canRun, worker.tasks[5].given.source.places[0]]).toEqual([true, 0]);
  for (let times = 0; times < 3; times++) await worker.fail(new RunnerFailure('it was killed', '/kim'));
  await ended;
  expect([candidate.dropped, candidate.problem.error]).toEqual([
    'it keeps crashing its runner: it was killed',
    undefined,
  ]);
});

it('keeps a second failure that comes while the first is being shrunk', async () => {
  const { workers, candidate } = start({ workers: 2 });
  await workers[0].endBatch({ failure: failure('5 5\n') });
  await workers[1].endBatch({ failure: failure('7 7\n', { verdict: 'RE' }) });
  await workers[0].answer(shrunk(failure('1\n')));
  expect(candidate.findings.all.map(({ input }) => input)).toEqual(['1\n', '7 7\n']);
  expect(workers[0].tasks.at(-1)).toMatchObject({ name: 'shrink', given: { failure: { verdict: 'RE' } } });
});

it('rechecks a finding again if its runner broke, and does not call a new crash a fix', async () => {
  const finding = findingOf(draft(failure('5\n')), 'saved');
  const { worker, candidate } = start({ jobs: [{ kind: 'recheck', finding }] });
  await worker.fail(new RunnerFailure('it was killed', '/kim'));
  await worker.answer({ kind: 'fails', failure: failure('5\n', { verdict: 'RE' }) });
  expect(worker.tasks.map(({ name }) => name)).toEqual(['rerun', 'rerun', 'shrink']);
  expect(candidate.stored()).toMatchObject({ verdict: 'RE', setAside: [finding.record.id] });
});

it('hands out no more work once it has crashed', async () => {
  const { workers, ended } = start({ workers: 2 });
  const crashed = expect(ended).rejects.toThrow('a bug');
  await workers[0].fail(new Error('a bug'));
  await crashed;
  await workers[1].fail(new RunnerFailure('the run was stopped'));
  expect(workers.map(({ tasks }) => tasks.length)).toEqual([1, 1]);
});

it('does not count as searching what compilers take from it', () => {
  const { run, wait } = start({ share: 0.25 });
  wait(4);
  expect(run.seconds).toBe(1);
});

it('gives slow samples no more than a tenth of the time', () => {
  const { run, wait } = start({ seconds: 3, jobs: [{ kind: 'samples' }] });
  wait(5);
  expect(run.seconds).toBeCloseTo(0.3);
});

it('puts the samples to the sanitizers after the first small cases, unless one of those fails', async () => {
  const tasksUntilJob = async (more) => {
    const { worker, candidate } = start({ policy: POLICIES.check, jobs: [{ kind: 'samples' }] });
    candidate.jobs.push({ kind: 'samples' });
    await worker.answer({ result: NO_CASES, declaredTags: [] });
    while (worker.tasks.at(-1).name === 'batch') await worker.endBatch(more);
    return [worker.tasks.slice(1, -1).flatMap(({ given }) => given.source.places).length, worker.tasks.at(-1).name];
  };
  expect(await tasksUntilJob()).toEqual([expect.toSatisfy((cases) => cases >= 200), 'samples']);
  expect(await tasksUntilJob({ failure: failure('5\n') })).toEqual([4, 'shrink']);
});

it('does not make the others pay for the run that shows a TLE', async () => {
  const { wait, worker } = start({ problems: ['slow', 'sum'], seconds: 3 });
  wait(4);
  await worker.endBatch({ failure: failure('5\n', { verdict: 'TLE' }) });
  await worker.answer(shrunk(failure('5\n', { verdict: 'TLE' })));
  expect(worker.tasks.at(-1)).toMatchObject({ name: 'batch', plan: { name: 'sum' } });
});

const CASE_SECONDS = { saved: 0.001, small: 0.0002, medium: 0.01, large: 0.05 };

/** Searches a class on one worker. `resultOf` may change how a candidate's batch ends, given its place in the class. */
async function searchClass(size, { slowness = () => 1, resultOf = () => ({}), ...asked } = {}) {
  const search = start({
    problems: Array(size).fill('sum'),
    isClass: true,
    policy: POLICIES.class,
    jobs: [{ kind: 'samples' }],
    secondsEach: 0.5,
    seconds: 1,
    ...asked,
  });
  const { worker, clock } = search;
  const spend = (seconds) => {
    for (let left = seconds; left > 0; left -= 0.5) clock.jump(Math.min(left, 0.5));
  };
  for (let done = 0; done < worker.tasks.length; done++) {
    const { name, given } = worker.tasks[done];
    if (name === 'samples') await worker.answer({ result: { ...NO_CASES, counts: { passed: 1 } }, declaredTags: [] });
    else if (name === 'shrink') await worker.answer(shrunk(given.failure));
    else {
      const { places, texts, lane = 'saved' } = given.source;
      const { length } = places ?? texts;
      const results = given.candidates.map(({ programs }) => {
        const { at } = programs.plain;
        const seconds = length * CASE_SECONDS[lane] * slowness(at);
        spend(seconds);
        return { ...NO_CASES, done: length, counts: { passed: length }, seconds, ...resultOf(at, given.source) };
      });
      await worker.answer({ results, sharedSeconds: 0 });
    }
  }
  await search.ended;
  return { ...search, records: search.candidates.map((each) => each.stored()) };
}

it('gives each of a large class its share, at a cost in proportion to the class', async () => {
  const slowness = (at) => (at % 10 === 0 ? 300 : 1);
  const [small, large] = [await searchClass(20, { slowness }), await searchClass(200, { slowness })];
  for (const [at, { counts, largeCases }] of large.records.entries()) {
    expect(counts.samples.passed).toBe(1);
    expect(counts.generated.passed).toBeGreaterThan(slowness(at) > 1 ? 10 : 1000);
    expect(largeCases).toBeGreaterThanOrEqual(slowness(at) > 1 ? 1 : 3);
  }
  expect(large.clock.seconds / small.clock.seconds).toBeCloseTo(10, 0);
  expect(large.worker.tasks.length / small.worker.tasks.length).toBeLessThan(10.5);
});

it('gives a share its least cases on a busy machine, but keeps to a time that was asked for', async () => {
  const triedIn = ({ records }) => records.filter(({ counts }) => counts.generated.passed >= 1000).length;
  expect(triedIn(await searchClass(20, { slowness: () => 15 }))).toBe(20);
  const hurried = await searchClass(20, { slowness: () => 15, secondsEach: undefined });
  expect(hurried.records.at(-1).counts).toMatchObject({ samples: { passed: 1 }, generated: {} });
  expect(triedIn(hurried)).toBe(0);
});

it('puts the counterexample of the last in a class to those that have had their share', async () => {
  const resultOf = (at, { texts }) => (at === 19 || (at === 0 && texts) ? { failure: failure('5\n') } : {});
  const { records, worker } = await searchClass(20, { resultOf });
  expect(records.flatMap(({ verdict }, at) => (verdict === 'WA' ? [at] : []))).toEqual([0, 19]);
  expect(worker.tasks.findLast(({ name }) => name === 'shrink').given.known).toEqual(['5\n']);
});
