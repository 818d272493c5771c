import { expect, it } from 'vitest';
import { growthOf } from '../../explain/growth.js';
import { draw } from '../../format/drawer.js';
import { streamOf } from '../../format/random.js';
import { scalerOf } from '../../format/scaling.js';
import { HIGHEST_STYLE } from '../../format/style.js';
import { Climb } from './climb.js';
import { RareAnswers } from './rare-answers.js';

const format = (io) => io.ints('a', io.count('N', 1, 50_000), 1e8, 9e8);

/** A pretend program that is quadratic in the length of the falling run that ends its input. */
async function time(text) {
  const numbers = text.trim().split(' ').map(Number);
  const run = numbers.length - numbers.findLastIndex((number, at) => !(numbers[at - 1] > number));
  return { seconds: 1e-7 * numbers.length + 1e-9 * run ** 2, output: '' };
}

it('climbs to the one shape that is slow, and draws it at the bounds', async () => {
  const [climb, random] = [new Climb(), streamOf('1')];
  climb.noteLength(500_000);
  let [slowest, tries] = [0, 0];
  const counted = (text) => time(text).finally(() => tries++);
  while (tries < 150 && slowest < 2) {
    const found = await climb.step(
      scalerOf(format),
      { time: counted, limit: 1, slowestSeconds: slowest },
      random,
      () => false,
    );
    slowest = Math.max(slowest, found ? (await time(found.text)).seconds : 0);
  }
  expect(slowest).toBeCloseTo(2.5, 1);
});

it('draws nothing at the bounds while every shape promises a quick run there', async () => {
  const [climb, random] = [new Climb(), streamOf('1')];
  climb.noteLength(500_000);
  let tries = 0;
  const linear = async (text) => ++tries && { seconds: 1e-7 * text.length, output: '' };
  const climber = { time: linear, limit: 1, slowestSeconds: 0.05 };
  while (tries < 60) expect(await climb.step(scalerOf(format), climber, random, () => false)).toBeUndefined();
});

it('says how time grows, and what that comes to at the bounds', async () => {
  const growthOn = (items) =>
    growthOf(
      scalerOf(format),
      time,
      draw(format, streamOf('1'), 'large', { style: { ...HIGHEST_STYLE, items } }).recipe,
      500_000,
    );
  expect(await growthOn('falling')).toEqual({ words: 'about n²', secondsAtBounds: expect.closeTo(2.5, 0) });
  expect((await growthOn('rising')).words).toBe('about n');
});

it('notices one answer that drowns the others, and varies the cases that have another', async () => {
  const rare = new RareAnswers();
  const answered = (text, expected) => ({ text, expected, judgedBy: 'oracle' });
  rare.count([answered('rare', 'YES\nNO\n'), ...Array(98).fill(answered('common', 'NO\nNO\n'))]);
  expect(rare.common).toBeUndefined();
  rare.count([answered('common', 'NO\n')]);
  expect(rare.common).toEqual({ text: 'NO', share: 0.99 });
  const read = [];
  const tape = { entries: [{ field: 'x', kind: 'int', value: 1, min: 0, max: 9 }], lists: [] };
  const editor = { read: async (text) => read.push(text) && tape, write: async (edits) => edits };
  expect(await rare.vary(editor, streamOf('1'), 8)).toHaveLength(8);
  expect(read).toEqual(['rare', 'rare']);
});
