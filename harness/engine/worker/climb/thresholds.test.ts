import { expect, it } from 'vitest';
import { streamOf } from '../../../format/random.js';
import { atThreshold } from './thresholds.js';

const rootOf = (n) => Math.floor((Math.sqrt(2 * Number(n) - 1) - 1) / 2);
const time = async (text) => ({ seconds: 0, output: String(rootOf(text.split(' ')[1])) });

it('finds values at which a root in floating point is one off', async () => {
  const random = streamOf('1');
  let wrong = 0;
  for (let tries = 0; tries < 20; tries++) {
    const [small, wide] = (await atThreshold('7 1000000000000000000\n', time, random)).split(' ');
    const [n, root] = [BigInt(wide), BigInt(rootOf(wide))];
    expect([small, n <= 10n ** 18n]).toEqual(['7', true]);
    if (2n * root * (root + 1n) + 1n > n || 2n * (root + 1n) * (root + 2n) + 1n <= n) wrong++;
  }
  expect(wrong).toBeGreaterThan(4);
});

it('leaves alone an input with no wide number, and a program whose output does not change', async () => {
  expect(await atThreshold('7 1000 0.123456789\n', time, streamOf('1'))).toBeUndefined();
  expect(await atThreshold('123456789\n', async () => ({ seconds: 0, output: 'YES' }), streamOf('1'))).toBeUndefined();
});
