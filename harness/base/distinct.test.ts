import { expect, it } from 'vitest';
import { distinctIn, joinSketches, sketchOf } from './distinct.js';

const texts = (from: number, to: number): string[] => Array.from({ length: to - from }, (_, at) => `${from + at}\n`);

it('counts a few texts exactly, each once', () => {
  expect(distinctIn(joinSketches(sketchOf(texts(0, 60)), sketchOf([...texts(40, 90), ...texts(0, 9)])))).toBe(90);
});

it('gives one sketch however the texts are batched', () => {
  expect(joinSketches(sketchOf(texts(0, 700)), sketchOf(texts(300, 2000)))).toEqual(sketchOf(texts(0, 2000)));
});
