import { expect, it } from 'vitest';
import { DrivenClock } from '../tests/fakes.js';
import { Timeouts } from './timeouts.js';

const numbers = (count) => '7 '.repeat(count);

it('spares a solver only what is as large as two of its timeouts', () => {
  const timeouts = new Timeouts(new DrivenClock());
  const spared = () => [1, 50, 100].filter((count) => timeouts.spares(numbers(count)));
  timeouts.add(numbers(1), 3);
  expect(spared()).toEqual([]);
  timeouts.add(numbers(100), 3);
  expect(spared()).toEqual([100]);
  timeouts.add(numbers(50), 3);
  expect(spared()).toEqual([50, 100]);
});

it('tries again after a while', () => {
  const clock = new DrivenClock();
  const timeouts = new Timeouts(clock);
  for (const _ of [1, 2]) timeouts.add('1', 3);
  clock.jump(119);
  expect(timeouts.spares('1')).toBe(true);
  clock.jump(1);
  expect(timeouts.spares('1')).toBe(false);
});
