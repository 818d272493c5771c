import { expect, it } from 'vitest';
import type { Format } from './io.js';
import { parse } from './reader.js';

const list: Format<number[]> = (io) => {
  const n = io.count('N', 1, 5);
  io.endLine();
  const items = io.ints('a', n, 0, 100);
  io.endLine();
  return items;
};

function errorOf(format: Format<unknown>, text: string): string {
  try {
    parse(format, text);
    return 'legal';
  } catch (error) {
    return (error as Error).message;
  }
}

it('forgives blank lines and extra spaces, and prints the input as the format would', () => {
  expect(parse(list, '\n 2 \r\n\n\t7   8')).toMatchObject({ text: '2\n7 8\n', value: [7, 8] });
});

it.each([
  ['', 'line 1: the input ends where N should follow'],
  ['2\n\n', 'line 1: the input ends where a should follow'],
  ['2\n7\n8\n', 'line 2: the line ends where a should follow'],
  ['2 7 8\n', 'line 1: found "7" where the line should end, after N'],
  ['1\n7\n\n8\n', 'line 4: found "8" where the input should end, after a'],
  ['1\n101\n', 'line 2: a is 101, above 100'],
  ['1\n07\n', 'line 2: a is "07", not a plain whole number'],
])('names the line and the cause in %j', (text, message) => {
  expect(errorOf(list, text)).toBe(message);
});

const LONG = '1'.repeat(100_000);
const START = `${'1'.repeat(24)}…`;

it.each<[Format<unknown>, string, string]>([
  [(io) => io.int('x', 0, 9), LONG, `x is ${START}, above 9`],
  [(io) => io.bigint('x', -5n, 10n ** 18n), LONG, `x is ${START}, above 1000000000000000000`],
  [(io) => io.bigint('x', -5n, 9n), `-${LONG}`, `x is -${START.slice(1)}, below -5`],
  [(io) => io.decimal('x', 0, 9, 2), LONG, `x is ${START}, above 9`],
  [(io) => io.decimal('x', 0, 9, 2), `${LONG}.123`, `x is ${START}, with more than 2 decimal places`],
  [(io) => io.oneOf('x', ['a', LONG]), 'b', `x is "b", not one of a, ${START}`],
  [(io) => io.word('x', [1, 5], '1'), LONG, 'length of x is 100000, above 5'],
  [(io) => io.word('x', 5, '1'), LONG, `x is "${START}", which has 100000 letters, not 5`],
  [(io) => io.require(false, LONG), '', `${'1'.repeat(400)}…`],
])('keeps the error about a long token short (%#)', (format, text, message) => {
  expect(errorOf(format, text)).toBe(`line 1: ${message}`);
});

it('holds none of the lines that follow an error', () => {
  const text = Buffer.from(`1\n${'1\n'.repeat(2_000_000)}`).toString();
  const before = process.memoryUsage().heapUsed;
  let grown = Infinity;
  const measured: Format<unknown> = (io) => {
    list(io);
    grown = process.memoryUsage().heapUsed - before;
  };
  expect(errorOf(measured, text)).toBe('line 3: found "1" where the input should end, after a');
  expect(grown).toBeLessThan(text.length);
});
