import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { type Layout, readLayout } from './layout.js';

function layoutOf(files: Record<string, string>): Layout {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'layout-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.mkdirSync(path.join(folder, 'test'));
  for (const [name, text] of Object.entries({ 'correct.py': '', '1.in': '1\n', ...files }))
    fs.writeFileSync(path.join(folder, name), text);
  return readLayout(folder);
}

const empty = (names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, '']));

it('takes no hidden file, backup, answer or archive for an input', () => {
  const others = `._1.in .1.in.swp test/._2.in .#1.in #1.in# 1.in~ 1.in.~1~ 1.in.bak 1.in.BAK 1.in.swp 1.in.orig
    1.in.save.1 testcase1~ testcase1:Zone.Identifier testcase1.ans 1.in.out 1.in.gz testcases.zip 1.in.py`;
  const inputs = ['2.in.txt', 'old.in', 'testcase_3.txt', 'test/4.in'];
  const { samples } = layoutOf(empty([...others.split(/\s+/), ...inputs]));
  expect(samples.map(({ name }) => name).sort()).toEqual(['1.in', '2.in.txt', '4.in', 'old.in', 'testcase_3.txt']);
});

it('takes no hidden file or backup for a program', () => {
  const layout = layoutOf(empty(['._correct.py', 'correct.bak.cpp', 'checker.2.cpp', 'Checker.cpp', 'generator.py~']));
  expect(layout.solutions.map((file) => path.basename(file))).toEqual(['correct.py']);
  expect([path.basename(layout.checker ?? ''), layout.generators]).toEqual(['Checker.cpp', []]);
});

it.each(['metadata.yaml', 'metadata.yml', 'Metadata.yaml', 'METADATA.YML'])('reads %s', (name) => {
  expect(layoutOf({ [name]: 'timeLimitMs: 500', [`${name}~`]: '' }).metadata).toEqual({ timeLimitMs: 500 });
});

it.each([
  [{ 'metadata.yaml': '', 'metadata.yml': '' }, 'has both metadata.yaml and metadata.yml'],
  [{ 'metadata.json': '{}' }, 'metadata.json is not read'],
  [{ 'metadata.yaml.txt': '' }, 'metadata.yaml.txt is not read'],
  [{ 'metadata.yml': 'is_special_judge: true' }, 'is_special_judge must be spelt isSpecialJudge'],
  [{ 'metadata.yml': 'isSpecialJudge: true' }, 'has no checker'],
  [{ 'checker.cs': '' }, 'checker.cs is in a language that banrye does not run'],
])('refuses %j rather than lose a setting', (files, message) => {
  expect(() => layoutOf(files)).toThrow(message);
});
