import { expect, it } from 'vitest';
import { parseSignature } from '../model/signature.js';
import { checkerOf } from './value-checker.js';

const ANY_ORDER = { anyOrder: true };

it.each([
  ['int[]', {}, '[1, 2]', '[1,2]', 'right'],
  ['int[]', {}, '[1, 2]', '[2, 1]', 'wrong'],
  ['int[]', {}, '[1, 2]', '[1, 2, 3]', 'wrong'],
  ['int', {}, '3', '3.0', 'right'],
  ['int', {}, '3', '"3"', 'wrong'],
  ['long', {}, '1000000.0', '1000001', 'wrong'],
  ['unknown', {}, '1000000.0', '1000001', 'wrong'],
  ['unknown', {}, '2.0', '2.0000001', 'right'],
  ['int', {}, '1000000', '1000001', 'wrong'],
  ['long', {}, '9007199254740993', '9007199254740992', 'wrong'],
  ['bool', {}, 'true', '1', 'right'],
  ['double', {}, '2', '2.000001', 'right'],
  ['double', {}, '2', '2.001', 'wrong'],
  ['double', { tolerance: 0.01 }, '2', '2.001', 'right'],
  ['double', {}, '2', 'NaN', 'wrong'],
  ['string', {}, '"a b"', '"a  b"', 'wrong'],
  ['string', {}, '"가"', '"\\uac00"', 'right'],
  ['int[]', ANY_ORDER, '[1, 1, 2]', '[2, 1, 1]', 'right'],
  ['int[]', ANY_ORDER, '[1, 1, 2]', '[2, 2, 1]', 'wrong'],
  ['int[][]', ANY_ORDER, '[[1, 2], [3]]', '[[3], [2, 1]]', 'inner-order'],
  ['int[][]', { ...ANY_ORDER, spacing: 'exact' }, '[[1, 2], [3]]', '[[3], [2, 1]]', 'wrong'],
  ['int[][]', ANY_ORDER, '[[1, 2], [2, 1]]', '[[2, 1], [1, 2]]', 'right'],
  ['int[][]', ANY_ORDER, '[[1, 2], [2, 1]]', '[[1, 2], [1, 2]]', 'wrong'],
  ['TreeNode[]', ANY_ORDER, '[[1, 2, 3], [4]]', '[[4], [1, 3, 2]]', 'wrong'],
])('compares results of the type %s under %j: %s and %s', (type, comparing, expected, actual, kind) => {
  const result = checkerOf(comparing, parseSignature(`f(n: int): ${type}`))('', expected, actual);
  expect(result.excused ?? result.kind).toBe(kind);
});
