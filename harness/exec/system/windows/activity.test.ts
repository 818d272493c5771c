import { expect, it } from 'vitest';
import { activityOf } from './activity.js';

it.each([
  ['is blocked on its input', ['in-driver', 'waiting'], 'awaited', 'reading'],
  ['waits for a core while another thread reads', ['in-driver', 'working'], 'awaited', 'working'],
  ['sleeps while another thread reads', ['in-driver', 'sleeping'], 'awaited', 'asleep'],
  ['waits for a timer', ['waiting'], 'unclear', 'asleep'],
  ['is held up before its first read', ['in-driver'], 'untouched', 'unknown'],
  ['may read or be held up', ['in-driver'], 'unclear', 'polling'],
  ['is starting a thread', ['in-driver', 'untold'], 'awaited', 'working'],
  ['is ending', [], 'unclear', 'working'],
  ['runs under Wine, whose quotas say nothing', ['untold'], 'awaited', 'polling'],
] as const)('tells a program that %s', (_, threads, input, activity) =>
  expect(activityOf(threads, input)).toBe(activity),
);
