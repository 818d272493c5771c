import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { TestProject } from '../tests/project.js';
import { editedBytes, patchOf } from './patch.js';

it.each([
  ['a.c', 'UTF-8', '', '\n', '\n'],
  ['김 철수.c', 'CP949', '', '\r\n', ''],
  ['"q".c', 'UTF-8', '\uFEFF', '\r\n', '\r\n'],
  ['a.c', 'UTF-16LE', '\uFEFF', '\r\n', ''],
])('gives git a patch of %s in %s that changes no other byte', (name, encoding, mark, lineEnd, last) => {
  const saved = (...lines) => iconv.encode(mark + lines.join(lineEnd) + last, encoding);
  const before = saved('x < 1; // 똠', '// 둘', 'y;');
  for (const [edit, after] of [
    [{ line: 1, after: 'x <= 1; // 똠' }, saved('x <= 1; // 똠', '// 둘', 'y;')],
    [{ line: 3, after: 'y = 0;\ny;' }, saved('x < 1; // 똠', '// 둘', 'y = 0;', 'y;')],
  ]) {
    const project = new TestProject({ [name]: before, patch: patchOf(name, before, editedBytes(before, edit)) });
    execFileSync('git', ['apply', 'patch'], { cwd: project.root, stdio: 'ignore' });
    expect(fs.readFileSync(project.path(name))).toEqual(after);
  }
});
