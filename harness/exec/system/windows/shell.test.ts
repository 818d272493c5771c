import fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { expanded, meant, split } from './arguments.js';
import { windowsFiles } from './files.js';
import { quoteFor, shellIn } from './quote.js';
import { windowsShell } from './shell.js';

const here = fs.mkdtempSync(path.join(tmpdir(), 'banrye-test-'));
for (const name of ['my dir', 'shard1', 'Shard2']) fs.mkdirSync(path.join(here, name));
afterAll(() => fs.rmSync(here, { recursive: true }));

it.each([
  ['..\\풀이\\a.cpp', '..\\풀이\\a.cpp'],
  ['--time=8h', '--time=8h'],
  ['n>=2', '"n>=2"'],
  ['a,b', '"a,b"'],
  ["n:1..2^30; s[n]:'a-z' n%2==0", `"n:1..2^30; s[n]:'a-z' n%2==0"`],
])('quotes %s alike for cmd and PowerShell', (word, typed) => {
  for (const shell of ['cmd', 'PowerShell', 'old PowerShell']) expect(quoteFor(shell, word)).toBe(typed);
});

it.each([
  ['$&a.zip', '"$&a.zip"', '"`$&a.zip"', '"`$&a.zip"'],
  ['a$(b)', '"a"^$"(b)"', '"a`$(b)"', '"a`$(b)"'],
  [`s:"'a" t`, `"s:""'a"" t"`, `"s:""'a"" t"`, `"s:\\""'a\\"" t"`],
  ['a\\%CD:~1%', '"a\\\\"^%"CD:~1%"', '"a\\%CD:~1%"', '"a\\%CD:~1%"'],
  ['a b\\', '"a b\\\\"', '"a b\\"', '"a b\\\\"'],
  ['%PATH% x', '""^%"PATH% x"', '"%PATH% x"', '"%PATH% x"'],
])('quotes %s for each shell in its own way', (word, ...typed) => {
  expect(['cmd', 'PowerShell', 'old PowerShell'].map((shell) => quoteFor(shell, word))).toEqual(typed);
});

it('tells the shell by its variables', () => {
  const machine =
    'C:\\Program Files\\WindowsPowerShell\\Modules;C:\\WINDOWS\\system32\\WindowsPowerShell\\v1.0\\Modules';
  const withOwn = (name) => ({ PSModulePath: `C:\\Users\\김\\OneDrive\\문서\\${name}\\Modules;${machine}` });
  const all = [{ PSModulePath: machine }, withOwn('WindowsPowerShell'), withOwn('PowerShell'), { MSYSTEM: 'MINGW64' }];
  expect(all.map(shellIn)).toEqual(['cmd', 'old PowerShell', 'PowerShell', 'bash']);
});

it('splits a command and keeps its backslashes', () => {
  expect(split(`C:\\bin\\cc.exe "C:\\my dir\\" 'a b' -DA=\\"x\\"&&.\\a>b`)).toEqual([
    ...['C:\\bin\\cc.exe', 'C:\\my dir\\', 'a b', '-DA="x"', { operator: '&&' }],
    ...['.\\a', { operator: '>' }, 'b'],
  ]);
});

it('writes steps as a line of cmd', () => {
  const steps = [{ words: ['g++', '-I', 'a b', 'main.cpp'] }, { words: ['./main'], environment: { A: 'x y' } }];
  expect(windowsShell.line(steps)).toBe('g++ -I "a b" main.cpp && set "A=x y" && .\\main');
});

it('mends a word that ran on past a folder’s last backslash, if nothing is in doubt', () => {
  expect(meant(['--samples', 'my dir" --time 5'], here)).toEqual(['--samples', 'my dir', '--time', '5']);
  expect(meant(['--samples=my dir"'], here)).toEqual(['--samples=my dir']);
  expect(() => meant(['my dir" --format n:1..5;', 'a[n]:0..9'], here)).toThrow('leave out the backslash');
  const intact = ['--format', 's[3]:"ab"', '--gen', "'my gen.py' 5"];
  expect(meant(intact, here)).toEqual(intact);
});

it.each([["'n:1..5;", "a[n]:0..9'"], ["'n:1..230'"], ["--require='n"]])('refuses %s from cmd', (...words) => {
  expect(() => meant(words, here)).toThrow('Use double quotes');
});

it('expands ~ and *', () => {
  expect(meant(['~\\a.cpp', '~a'], here)).toEqual([`${homedir()}\\a.cpp`, '~a']);
  expect(expanded('shard*', here)).toEqual(['Shard2', 'shard1']);
  expect(expanded('none*', here)).toEqual(['none*']);
});

it('changes only the names that Windows forbids', () => {
  const names = ['con', 'AUX.c', 'a: b?.py', 'last.', 'auxiliary.c', 'com10', '김 철수.cpp'];
  expect(names.map(windowsFiles.allowedName)).toEqual(['con_', 'AUX_.c', 'a_ b_.py', 'last_', ...names.slice(4)]);
});
