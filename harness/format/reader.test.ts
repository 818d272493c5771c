import { expect, it } from 'vitest';
import type { Format } from './io.js';
import { parse } from './reader.js';
import { rangesOf } from './tape.js';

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

it.each(['-0', '-', '00', '-07', '+1', '1.0', '1e3', '1-', '--1', '１'])('takes %j for no whole number', (token) => {
  expect(errorOf((io) => io.int('x', -9, 9999), token)).toBe(`line 1: x is "${token}", not a plain whole number`);
});

it('gives the same case and ranges whether or not it records', () => {
  const mixed: Format<unknown> = (io) =>
    io.repeat(io.count('n', 1, 9), (at) => [
      io.int('x', -(2 ** 53) + 1, 2 ** 53 - 1 - at),
      io.bigint('y', -(10n ** 18n), 10n ** 18n),
      io.decimal('z', 0, 9, 2),
      io.word('s', [1, 3], 'ab가'),
    ]);
  const text = '2 -9007199254740991 1000000000000000000 1.5 ab 999999999999999 -7 0.25 가a\n';
  const [recorded, plain] = [true, false].map((recording) => parse(mixed, text, recording));
  expect([plain.text, plain.value]).toEqual([
    text,
    [
      [-9007199254740991, 10n ** 18n, 1.5, 'ab'],
      [999999999999999, -7n, 0.25, '가a'],
    ],
  ]);
  expect([plain.value, rangesOf(plain.entries)]).toEqual([recorded.value, rangesOf(recorded.entries)]);
});

it.each([
  ['abc', 'line 1: s is "c" at letter 3, where only "ab" are legal'],
  ['ab', 'line 1: s has only 2 letters; more should follow'],
  ['abab', 'line 1: s is "abab", which has 4 letters, not 3'],
])('refuses the word %j with no recording too', (text, message) => {
  expect(() => parse((io) => io.word('s', 3, 'ab'), text, false)).toThrow(message);
});
