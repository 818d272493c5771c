import { expect, it } from 'vitest';
import { hotLineIn, withQuotedLine } from './hot-line.js';

const messageOf = (lines: Record<number, number>): string | undefined =>
  hotLineIn({
    steps: Object.values(lines).reduce((sum, steps) => sum + steps, 0),
    lines: new Map(Object.entries(lines).map(([line, steps]) => [Number(line), steps])),
  })?.message;

it('names one line, or the loop that shares the time', () => {
  expect(messageOf({ 3: 5, 9: 95 })).toBe('Line 9 takes 95% of the time');
  expect(messageOf({ 3: 5, 8: 30, 9: 40, 11: 25 })).toBe('Lines 8 to 11 take 95% of the time, and line 9 the most');
  expect(messageOf({ 3: 45, 90: 55 })).toBe('Line 90 takes 55% of the time');
});

it('names no line on a few samples', () => {
  expect([messageOf({ 3: 2 }), messageOf({})]).toEqual([undefined, undefined]);
});

it('quotes the line', () => {
  expect(withQuotedLine({ line: 2, message: 'Line 2' }, 'a\r\n  b();\r\n').message).toBe('Line 2: b();');
});
