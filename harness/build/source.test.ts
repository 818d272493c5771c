import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { decodeText } from './source.js';

it.each([
  ['UTF-8', '합', false],
  ['UTF-8', '합', true],
  ['UTF-16LE', '합', true],
  ['UTF-16LE', '합', false],
  ['UTF-16BE', '합', true],
  ['UTF-16BE', '합', false],
  ['CP949', '합', false],
  ['CP949', '똠', false],
  ['Windows-1252', 'café', false],
])('reads %s with the comment %s (byte-order mark: %s)', (encoding, comment, addBOM) => {
  const text = `n = int(input())  # ${comment}\nprint(n)\n`;
  expect(decodeText(iconv.encode(text, encoding, { addBOM })).text).toBe(text);
});

it('makes every kind of line end LF', () => {
  expect(decodeText(Buffer.from('a\r\nb\r\r\nc\r\rd\n')).text).toBe('a\nb\nc\n\nd\n');
});
