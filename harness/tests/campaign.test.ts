import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { Campaign } from '../engine/campaign.js';
import { Entrant, newRecord } from '../engine/entrant.js';
import { newRun } from '../engine/run.js';
import { RunnerFailure } from '../exec/program.js';

/** A worker whose every task waits until the test fails it. */
function idleHand() {
  const tasks = [];
  const ask = () => new Promise((_, fail) => tasks.push(fail));
  return { tasks, ask, wasCancelled: true, cancel() {}, hurry() {} };
}

it('hands out no more work once it has crashed', async () => {
  const request = { shard: [1, 1], seconds: 1000 };
  const record = newRecord('sum', { name: 'kim.js', hash: '', language: 'javascript' }, request);
  const entrants = [new Entrant({ plan: {}, corpus: [], faults: [] }, record, request)];
  const hands = [idleHand(), idleHand()];
  const interrupt = new AbortController().signal;
  const running = new Campaign({ run: newRun('1', request), entrants, hands, interrupt, emit() {} }).run();

  hands[0].tasks[0](new Error('the disk is full'));
  await expect(running).rejects.toThrow('the disk is full');
  hands[1].tasks[0](new RunnerFailure('the run was stopped'));
  await nextTurn();
  expect(hands.map(({ tasks }) => tasks.length)).toEqual([1, 1]);
});
