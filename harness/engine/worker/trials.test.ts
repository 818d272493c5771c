import { afterEach, expect, it, vi } from 'vitest';
import { SYSTEM_CLOCK } from '../../base/clock.js';
import { inParts } from './trials.js';

afterEach(() => vi.restoreAllMocks());

/** A trial of numbers, of which 50 alone fails. It notes how many it is given each time. */
function trialThatTakes(secondsEach, stopped = () => false) {
  let now = 0;
  vi.spyOn(SYSTEM_CLOCK, 'now').mockImplementation(() => now);
  const parts = [];
  const trial = inParts(async (cases) => {
    parts.push(cases.length);
    now += secondsEach * cases.length;
    return cases.map((each) => each === 50);
  }, stopped);
  return { parts, trial };
}
const NUMBERS = [...Array(250).keys()];

it('gives a slow oracle no case past the first failure', async () => {
  const { trial } = trialThatTakes(0.5);
  expect(await trial(NUMBERS, true)).toEqual([...Array(50).fill(false), true]);
});

it('soon gives a quick oracle every case at once', async () => {
  const { trial, parts } = trialThatTakes(1e-5);
  expect((await trial(NUMBERS, false)).indexOf(true)).toBe(50);
  await trial(NUMBERS, false);
  expect(parts).toEqual([4, 16, 64, 166, 250]);
});

it('returns what it has once it is stopped', async () => {
  expect(await trialThatTakes(0.5, () => true).trial(NUMBERS, false)).toHaveLength(4);
});
