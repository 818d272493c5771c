import { expect, it } from 'vitest';
import { withGuardedShifts } from './shifts.js';

/** What the guard compares, as in "n > 30". */
const guardIn = (line, language) =>
  /(?:\(\(|if )\(*(.*?)\)+ > (\d+)/
    .exec(withGuardedShifts(line, language).split(/<<|shl/)[1])
    ?.slice(1)
    .join(' > ');

it.each([
  ['for (int m = 0; m < (1 << n); m++)', 'cpp', 'n > 30'],
  ['for (int m = 0; m < 1<<a.length; m++)', 'java', 'a.length > 30'],
  ['long long all = 1LL << n * m;', 'cpp', 'n * m > 62'],
  ['if (x & (1 << bit)) count++;', 'java', 'bit > 31'],
  ['int all = 1 << (n - 1);', 'java', 'n - 1 > 30'],
  ['for (m in 0 until (1 shl n))', 'kotlin', 'n > 30'],
  ['for m in 0..(1 << n) {', 'rust', 'n > 30'],
  ['for m := 0; m < 1<<n; m++ {', 'go', 'n > 30'],
])('guards %s', (line, language, guard) => expect(guardIn(line, language)).toBe(guard));

it.each([
  ['int big = 1 << 30;', 'cpp'],
  ['cout << 1 << n;', 'cpp'],
  ['cout << -1 << endl; cout << i + 1 << endl;', 'cpp'],
  ['x = 11 << n; y = a1 << n; // 1 << n', 'cpp'],
  ['x = 1 << k++; y = 1 << next();', 'java'],
  ['const big = 1n << n;', 'javascript'],
  ['let big: u64 = 1 << n;', 'rust'],
  ['print(1 << n)', 'python'],
])('leaves %s alone', (line, language) => expect(withGuardedShifts(line, language)).toBe(line));

it('keeps the value within the range, and stops the program past it', () => {
  const count = new Function('n', withGuardedShifts('\nreturn (1 << n) - 1;', 'javascript'));
  expect(count(30)).toBe(2 ** 30 - 1);
  expect(() => count(31)).toThrow('shift past its range at line 2');
});
