import { expect, it } from 'vitest';
import type { Format } from '../format/io.js';
import { parse } from '../format/reader.js';
import { replay } from '../format/replayer.js';
import {
  changePairs,
  deleteItems,
  editsOf,
  lowerEach,
  lowerEqualValues,
  lowerFields,
  type Pass,
  swapItems,
} from './passes.js';

const list: Format<unknown> = (io) => io.ints('a', io.count('N', 1, 9), -1000, 1000);
const one: Format<unknown> = (io) => io.int('x', -1000, 1000);

/** The inputs that a pass offers, in order and each once. */
function tried(pass: Pass, format: Format<unknown>, text: string): string[] {
  const inputs = [...editsOf([pass], parse(format, text))].map((edit) => replay(format, edit)?.text.trim() ?? 'none');
  return [...new Set(inputs)];
}

it('deletes as many items as it may, then smaller chunks, from the end', () => {
  expect(tried(deleteItems, list, '4 5 6 7 8')).toEqual([
    ...['1 5', '1 8'],
    ...['2 5 6', '2 7 8'],
    ...['3 5 6 7', '3 5 6 8', '3 5 7 8', '3 6 7 8'],
  ]);
});

it('deletes nothing from a list at its least length', () => {
  expect(tried(deleteItems, list, '1 5')).toEqual([]);
});

it('deletes from all lists that share a count', () => {
  const twoLists: Format<unknown> = (io) => {
    const n = io.count('N', 1, 9);
    return [io.ints('a', n, 0, 99), io.ints('b', n, 0, 99)];
  };
  expect(tried(deleteItems, twoLists, '2 11 12 21 22')).toEqual(['1 11 21', '1 12 22']);
});

it('renumbers the values that name items after a deleted one', () => {
  const withIndex: Format<unknown> = (io) => {
    const n = io.count('N', 3, 9);
    return [io.ints('a', n, 0, 99), io.int('k', 1, n.value)];
  };
  expect(tried(deleteItems, withIndex, '4 11 12 13 14 3').slice(-2)).toEqual(['3 12 13 14 3', '3 12 13 14 2']);
});

it('lowers a value to the simplest, to fewer digits, then by ever smaller steps', () => {
  expect(tried(lowerEach('digits'), one, '640')).toEqual(['0', '9', '99']);
  expect(tried(lowerEach('rough'), one, '640')).toEqual(['0', '9', '99', '320', '480', '560', '600', '620']);
  expect(tried(lowerEach('exact'), one, '-4')).toEqual(['0', '-1', '-2', '-3', '4']);
});

it('lowers a choice to each other option', () => {
  expect(tried(lowerEach('exact'), (io) => io.oneOf('x', ['add', 'cut', 'sum']), 'sum')).toEqual(['add', 'cut']);
});

it('lowers equal values together', () => {
  expect(tried(lowerEqualValues, list, '3 2 7 2')).toEqual(['3 0 7 0', '3 1 7 1']);
});

it('lowers a field to its simplest, to its ranks, then by division', () => {
  expect(tried(lowerFields, list, '3 80 20 80').slice(0, 4)).toEqual(['3 0 0 0', '3 1 0 1', '3 8 2 8', '3 40 10 40']);
});

it('swaps neighbours', () => {
  expect(tried(swapItems, list, '3 7 8 9')).toEqual(['3 8 7 9', '3 7 9 8']);
});

it('lowers two values at once, or moves an amount between them', () => {
  expect(tried(changePairs, list, '2 2 0')).toEqual(['2 0 -2', '2 0 2', '2 1 -1', '2 1 1']);
});
