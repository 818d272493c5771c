import { expect, it } from 'vitest';
import { plainLines, plainText } from './formulas.js';

it.each([
  ['$1 \\le a_{i + 1} \\leq 2 \\cdot 10^{5}$', '1 ≤ a_{i+1} ≤ 2*10^5'],
  ['$$$1 \\leqslant n \\leqslant 200\\,000$$$', '1 ≤ n ≤ 200000'],
  ['\\(200{,}000\\), 200\u2009000, 200,000 and 200 000', '200000, 200000, 200,000 and 200 000'],
  ['0<=x!=y≦10^18', '0 ≤ x ≠ y ≤ 10^{18}'],
  ['−2³¹ ＜ 𝑎ᵢ,ⱼ × 𝑏₁', '-2^{31} < a_{i,j}*b_1'],
  ['$a_1, \\ldots, a_n$ and b…c⋯d', 'a_1, ..., a_n and b...c...d'],
  ['$\\sum \\lvert s \\rvert \\le \\frac{n(n-1)}{2}$', '∑ |s| ≤ (n(n-1))/(2)'],
  ['$\\text{len} \\in \\{1, 2\\}$, $\\texttt{a\\_b}$', 'len ∈ {1, 2}, `a_b`'],
  ['n – the size, 1–5 — “so”', 'n — the size, 1-5 — "so"'],
  ['a\u00A0b\u200Bc', 'a bc'],
  ['It costs $5 or $10.', 'It costs $5 or $10.'],
  ["'$' is a key, and '$' again", "'$' is a key, and '$' again"],
  ['`<=` and `\\n` stay', '`<=` and `\\n` stay'],
  ['an open { and a \\frac{', 'an open { and a ()/()'],
])('spells %s plainly', (text, plain) => {
  expect(plainText(text)).toBe(plain);
});

it('keeps the lines and the spaces of a picture', () => {
  expect(plainLines('$S_{1}S_{2}$  $T$\n$\\vdots$')).toBe('S_1S_2  T\n...');
});
