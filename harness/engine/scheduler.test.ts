import { expect, it } from 'vitest';
import { blankRecord } from '../model/run.js';
import { allTurns, Progress } from './progress.js';
import { Scheduler } from './scheduler.js';

const problem = {};
const COSTS = { saved: 0.05, small: 0.0001, medium: 0.002, large: 0.05 };

function candidate({ slowness = 1, weight = 1, cases, saved } = {}) {
  const progress = new Progress({ ...blankRecord({}), todo: allTurns({ cases, shard: [1, 1] }) }, saved);
  return { problem, progress, weight, slowness, met: { saved: 0, small: 0, medium: 0, large: 0 } };
}

/** One worker, for so many seconds or until the cases run out. */
function simulate(candidates, seconds, { mostActive = 24, counted = false } = {}) {
  const scheduler = new Scheduler({ counted, candidates: candidates.length, mostActive, seconds });
  const batches = [];
  for (let now = 0; now < seconds; ) {
    const batch = scheduler.nextBatch(scheduler.active(candidates));
    if (!batch) break;
    const { turns, members } = batch;
    const { track } = batch.strategy;
    for (const { progress, slowness, met } of members) {
      const size = turns[1] - turns[0];
      progress.end(progress.begin(track, turns, 0), size, size * COSTS[track] * slowness);
      met[track] += size;
      now += size * COSTS[track] * slowness;
    }
    batches.push({ track, turns, members });
  }
  return batches;
}
const secondsOf = ({ progress }) => Object.values(progress.spent).reduce((a, b) => a + b);

it('gives each lane its share, and starts with a few small cases', () => {
  const one = candidate();
  expect(simulate([one], 200)[0]).toMatchObject({ track: 'small', turns: [0, 4] });
  for (const [lane, share] of Object.entries({ small: 0.58, medium: 0.16, large: 0.26 }))
    expect(one.progress.spent[lane] / 200).toBeCloseTo(share, 1.7);
});

it('gives equal time to the quick and the slow, and little to one that has failed', () => {
  const [quick, slow, failed] = [candidate(), candidate({ slowness: 10 }), candidate({ weight: 0.04 })];
  simulate([quick, slow, failed], 200);
  expect(secondsOf(slow) / secondsOf(quick)).toBeCloseTo(1, 1);
  expect(secondsOf(failed) / secondsOf(quick)).toBeLessThan(0.2);
});

it('gives everyone every case of a counted run, in the same batches', () => {
  const all = [candidate({ cases: 1000 }), candidate({ cases: 1000, slowness: 50 })];
  expect(simulate(all, Infinity, { counted: true }).every(({ members }) => members.length === 2)).toBe(true);
  for (const { met } of all) expect(met).toEqual({ saved: 0, small: 969, medium: 24, large: 7 });
});

it('starts with saved inputs, but does not let many large ones use up the run', () => {
  const one = candidate({ saved: Array(100).fill('7 '.repeat(50_000)) });
  expect(simulate([one], 2)[0]).toMatchObject({ track: 'saved', turns: [0, 1] });
  expect(one.progress.spent.saved).toBeLessThan(0.5);
  expect(one.met.small).toBeGreaterThan(1000);
});

it('takes a crowd a few at a time, and gives the last of them large cases too', () => {
  const crowd = Array.from({ length: 300 }, () => candidate({ slowness: 0.3 }));
  const batches = simulate(crowd, 30, { mostActive: 8 });
  expect(Math.max(...batches.map(({ members }) => members.length))).toBe(8);
  expect(Math.min(...crowd.map(({ met }) => met.large))).toBeGreaterThan(0);
  expect(Math.min(...crowd.map(({ met }) => met.small))).toBeGreaterThan(500);
  const starts = batches.flatMap(({ members }, at) =>
    members.filter((member) => !batches[at - 1]?.members.includes(member)),
  );
  expect(starts.length / crowd.length).toBeLessThan(4);
});

it('stores turns that are in flight as still to do', () => {
  const { progress } = candidate({ cases: 31 });
  progress.begin('small', [0, 10], 0);
  progress.end(progress.begin('small', [10, 20], 0), 4, 1);
  expect(progress.stored().todo.small).toEqual([
    [0, 10],
    [14, 31],
  ]);
});

it('gives only a head start of small cases while programs are being built', () => {
  const one = candidate();
  const scheduler = new Scheduler({ counted: false, candidates: 1, mostActive: 8, seconds: 10 });
  scheduler.isHeadStart = true;
  const tracks = new Set();
  for (let batch = scheduler.nextBatch([one]); batch; batch = scheduler.nextBatch([one])) {
    tracks.add(batch.strategy.track);
    one.progress.end(one.progress.begin('small', batch.turns, 0), batch.turns[1] - batch.turns[0], 0.2);
  }
  expect([[...tracks], one.progress.spent.small]).toEqual([['small'], expect.closeTo(0.6)]);
});

it('lets a candidate that began later catch up, and share batches from then on', () => {
  const [early, late] = [candidate(), candidate()];
  early.progress.end(early.progress.begin('small', [0, 77], 0), 77, 0.01);
  const small = simulate([early, late], 1).filter(({ track }) => track === 'small');
  expect(small.find(({ members }) => members.length === 2).turns[0]).toBe(77);
});

it('gives time first to a candidate that was just edited, and evens that out in a long run', () => {
  const ratioAfter = (seconds) => {
    const [old, edited] = [candidate(), { ...candidate(), comesFirst: true }];
    simulate([old, edited], seconds);
    return secondsOf(edited) / secondsOf(old);
  };
  expect(ratioAfter(10)).toBeGreaterThan(2);
  expect(ratioAfter(400)).toBeLessThan(1.2);
});

it('shows a slow program a hundred small cases in a short run, and then a large one', () => {
  const slow = candidate({ slowness: 180 });
  const batches = simulate([slow], 3);
  expect(batches.findLast(({ track }) => track === 'small').turns[1]).toBeGreaterThan(100);
  expect(batches.at(-1).track).not.toBe('small');
});

it('gives most of a short run to small cases, but the first large ones however slow they are', () => {
  const quick = candidate();
  simulate([quick], 3);
  expect(quick.progress.spent.small / 3).toBeGreaterThan(0.6);
  const { progress } = candidate();
  progress.end(progress.begin('small', [0, 5000], 0), 5000, 1.5);
  progress.end(progress.begin('medium', [0, 50], 0), 50, 0.6);
  progress.end(progress.begin('large', [0, 2], 0), 2, 0.8);
  const trackWith = (secondsLeft) =>
    new Scheduler({ counted: false, candidates: 1, mostActive: 8, seconds: 3 }).nextBatch(
      [{ problem, progress, weight: 1 }],
      secondsLeft,
    ).strategy.track;
  expect([trackWith(1.2), trackWith(0.1)]).toEqual(['large', 'small']);
});
