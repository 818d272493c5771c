import { expect, it } from 'vitest';
import { python } from './languages/python.js';

it.each([
  ['ValueError: invalid literal', 'ValueError'],
  ['struct.error: argument out of range', 'struct.error'],
  ['decimal.InvalidOperation: []', 'decimal.InvalidOperation'],
  ['json.decoder.JSONDecodeError: Expecting value', 'json.decoder.JSONDecodeError'],
])('names the exception of %s', (last, name) => {
  expect(python.crash.what.exec(`self.size: 3\nTraceback (most recent call last):\n${last}\n`)?.[1]).toBe(name);
});
