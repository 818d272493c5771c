import { expect, it } from 'vitest';
import { commandLineOf } from './command-line.js';

it.each([
  [['C:\\bin\\g++.exe', '-O2', '풀이.cpp'], 'C:\\bin\\g++.exe -O2 풀이.cpp'],
  [['C:\\Program Files\\a.exe', ''], '"C:\\Program Files\\a.exe" ""'],
  [['a', 'C:\\my folder\\'], 'a "C:\\my folder\\\\"'],
  [['a', 'say "x"', 'b\\"c'], 'a "say \\"x\\"" "b\\\\\\"c"'],
])('writes %j as one line', (words, line) => {
  expect(commandLineOf(words)).toBe(line);
});

it('keeps cmd from reading the words of a batch file as commands', () => {
  expect(commandLineOf(['C:\\my tools\\k.bat', 'a&b', '%PATH%'])).toMatch(
    / \/d \/s \/c ""C:\\my tools\\k\.bat" "a&b" "%%cd:~,%PATH%%cd:~,%""$/,
  );
});
