import { expect, it } from 'vitest';
import { TextBuilder } from './text-builder.js';

it('prints whole numbers as String does, beside every power of ten and the last whole billions', () => {
  const edges = [...Array.from({ length: 16 }, (_, power) => 10 ** power), 2 ** 31, 9_007_199e9, 2 ** 53 - 2];
  const values = edges.flatMap((edge) => [edge - 1, edge, edge + 1]).flatMap((value) => [value, -value]);
  const text = new TextBuilder();
  for (const value of values) {
    text.addWhole(value);
    text.add(' ');
  }
  expect(text.finish()).toBe(`${values.join(' ')} `);
});

it('grows past its first buffer', () => {
  const text = new TextBuilder();
  for (let at = 0; at < 10_000; at++) {
    text.addPadded(1_000_000_007);
    text.addAscii(10);
  }
  expect(text.finish()).toBe('000001000000007\n'.repeat(10_000));
});
