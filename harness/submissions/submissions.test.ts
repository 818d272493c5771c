import fs from 'node:fs';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { cpp, python, TestProject } from '../tests/project.js';
import { listingOf } from './listing.js';
import { submissionsOf } from './submissions.js';

const zipOf = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]))),
  );

function taken(zip) {
  const project = new TestProject({ 'class.zip': zip, 'in/scratch/.keep': '' });
  const { submissions, passedOver } = submissionsOf(
    listingOf(project.path('class.zip'), project.path('in/scratch')),
    {},
  );
  return {
    project,
    files: Object.fromEntries(submissions.map(({ candidate, files }) => [candidate.name, files])),
    reasons: Object.fromEntries(passedOver.map(({ file, reason }) => [file, reason])),
  };
}

it('reads names in CP949, as a Mac decomposes them, and with backslashes', () => {
  const zip = zipOf({
    'XXXXXX\\main.cpp.txt': cpp(),
    ['이영희/a.py'.normalize('NFD')]: python(),
    'Ágata/a.py': python(),
  });
  const inCp949 = Buffer.from(
    zip.toString('latin1').replaceAll('XXXXXX', iconv.encode('똠방각', 'CP949').toString('latin1')),
    'latin1',
  );
  expect(Object.keys(taken(inCp949).files).sort()).toEqual(['Ágata-a.py', '똠방각-main.cpp', '이영희-a.py']);
});

it('takes or lists every file, and writes nothing outside its place', () => {
  const others = [
    '__MACOSX/kim/._a.py',
    'kim/.DS_Store',
    'kim/report.pdf',
    'kim/unused.h',
    'kim/a.py.json',
    'kim/cmake-build-debug/id.c',
    '../../out.py',
    '/abs.py',
    'bad.zip',
  ];
  const { project, files, reasons } = taken(
    zipOf({
      ...Object.fromEntries(others.map((name) => [name, 'x'])),
      'kim/a.py': python(),
      'lee.zip': zipOf({ 'a.cpp': cpp() }),
      'big.cpp': ' '.repeat(2 ** 20 + 1),
    }),
  );
  expect(files).toEqual({ 'kim-a.py': ['kim/a.py'], 'lee-a.cpp': ['lee/a.cpp'] });
  expect(Object.keys(reasons).sort()).toEqual([...others, 'big.cpp'].sort());
  expect([reasons['../../out.py'], reasons['big.cpp']]).toEqual([
    'its path leads out of the zip',
    'it is larger than the limit of 1 MB',
  ]);
  expect(fs.readdirSync(project.path('in'))).toEqual(['scratch']);
});

it('makes one candidate of a submission’s files, and two of two programs', () => {
  const { files } = taken(
    zipOf({
      'kim/main.cpp': `#include "sum.h"\n${cpp()}`,
      'kim/sum.h': 'int f();',
      'kim/lib/sum.cpp': '// called from main()\nint f() { return 1; }',
      'han/solution.py': python(),
      'han/test_solution.py': 'import solution',
      'lee/main.py': 'import reading\n',
      'lee/reading.py': python(),
      'park/Main.java': 'class Main { public static void main(String[] a) { new Sum(); } }',
      'park/Sum.java': 'class Sum {}',
      'queue.py': python(),
      'choi.py': `import queue\n${python()}`,
      'empty.cpp': '',
    }),
  );
  expect(files).toMatchObject({
    'kim-main.cpp': ['kim/main.cpp', 'kim/sum.h', 'kim/lib/sum.cpp'],
    'lee-main.py': ['lee/main.py', 'lee/reading.py'],
    'park-Main.java': ['park/Main.java', 'park/Sum.java'],
  });
  expect(Object.keys(files).sort()).toEqual([
    'choi.py',
    'empty.cpp',
    'han-solution.py',
    'kim-main.cpp',
    'lee-main.py',
    'park-Main.java',
    'queue.py',
  ]);
});

it('refuses a damaged zip, and one past the limit', () => {
  expect(() => taken(zipOf({ 'a.py': python() }).subarray(0, 60))).toThrow('is damaged');
  const many = Object.fromEntries(Array.from({ length: 20_001 }, (_, at) => [`${at}.pdf`, '']));
  expect(() => taken(zipOf(many))).toThrow('more than the limit of 20,000 files');
});
