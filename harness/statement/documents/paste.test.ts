import { expect, it } from 'vitest';
import { textPieces } from './text.js';

const texts = (text: string): string[] => textPieces(text).map((piece) => piece.text);
const tokens = (formula: string): string => formula.replaceAll(' ', '\n');

it.each([
  ['in italics', 'one integer n𝑛 (1≤n≤1051≤𝑛≤105) from 11 to 109109.', 'one integer n (1 ≤ n ≤ 105) from 1 to 109.'],
  ['as it is', 'the ii-th of a1,…,ana1,…,an (1≤ai≤101≤ai≤10)', 'the i-th of a1,...,an (1 ≤ ai ≤ 10)'],
  ['after its TeX', 'NN and A_{i}Ai, with 1 \\leq N \\leq 10^51≤N≤105', 'N and A_i, with 1 ≤ N ≤ 10^5'],
  ['before its TeX', '정수 N$N$이 주어진다. (1≤N≤105$1 \\le N \\le 10^5$)', '정수 N이 주어진다. (1 ≤ N ≤ 10^5)'],
  ['nowhere', 'At most 11 or 1010 of "aa", with 1 ≤ n ≤ 22', 'At most 11 or 1010 of "aa", with 1 ≤ n ≤ 22'],
])('takes once a formula that is repeated %s', (_, pasted, plain) => {
  expect(texts(pasted)).toEqual([plain]);
});

it('joins the lines that a formula ends', () => {
  expect(texts('The line has integers 𝑛\n and 𝑘\n (1≤𝑛≤105\n, 1≤𝑘≤9\n) — the sizes, and the 𝑖\n-th is 𝑎𝑖\n.')).toEqual([
    'The line has integers n and k (1 ≤ n ≤ 105, 1 ≤ k ≤ 9) — the sizes, and the i-th is ai.',
  ]);
});

it('joins formulas that have a line for each token', () => {
  const pasted = `${tokens('1 ≤ N ≤ 300 1 ≤ a i ≤ 10 9 − 5 ≤ K ≤ 10')}\nInput\nIt is in the following format:\n\nN\n\na\n1\n \n…\n \na\nN\n`;
  expect(texts(pasted)).toEqual([
    '1 ≤ N ≤ 300',
    '1 ≤ a_i ≤ 10^9',
    '-5 ≤ K ≤ 10',
    'Input',
    'It is in the following format:',
    'N\na_1 ... a_N',
  ]);
});

it('drops the whole copy beside such a formula', () => {
  const before = `an integer \nn\n𝑛\n (\n1≤n≤105\n${tokens('1 ≤ 𝑛 ≤ 10 5')}\n) — the size.`;
  const after = `an integer \nn\nn (\n${tokens('1 ≤ n ≤ 10 5')}\n1≤n≤105) — the size.`;
  expect([before, after].flatMap(texts)).toEqual(Array(2).fill('an integer n (1 ≤ n ≤ 10^5) — the size.'));
});

it("restores KaTeX's scripts, and keeps a list's items apart", () => {
  expect(texts('1≤N≤2×10 \n5\n \n1≤A \ni\n\u200B\n ≤10 \n9\n \nN is an integer\nS is a string')).toEqual([
    '1 ≤ N ≤ 2*10^5',
    '1 ≤ A_i ≤ 10^9',
    'N is an integer',
    'S is a string',
  ]);
});

it('joins wrapped lines', () => {
  const wrapped =
    'The first line of the input has the number of the towers\nN, and then the heights of all the towers follow in one\nline.\n\nAll differ.';
  expect(texts(wrapped)).toEqual([wrapped.split('\n\n')[0].replaceAll('\n', ' '), 'All differ.']);
});
