import { expect, it } from 'vitest';
import { habitsOf } from './habits.js';

it.each([
  ['h = 31 * h + c;', true],
  ['h = h * BASE + s[i];', true],
  ['hash *= 16777619;', true],
  ['x = x * 10 + d;', false],
  ['h = (h * 31 + c) % M;', false],
  ['sum = sum + a * b;', false],
])('tells whether %s overflows on purpose', (line, wraps) => {
  expect(habitsOf(`// one\n${line}`).wrappingLines).toEqual(wraps ? [2] : []);
});

it('finds the values that may stand for infinity', () => {
  const { infinities } = habitsOf('int a = 1e9 + 7, b = 1 << 30, c = 999_999_999, d = 5000;');
  expect(infinities).toEqual(expect.arrayContaining(['1000000007', '1073741824', '999999999']));
  expect(infinities).not.toContain('5000');
});

it('sees chance in the code, and not in a header or a comment', () => {
  expect(habitsOf('#include <random>\n// rand()\nint operand;').isRandom).toBe(false);
  expect(habitsOf('int p = rand() % n;').isRandom).toBe(true);
});
