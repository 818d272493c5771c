import { symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { macosNative } from '../exec/system/macos/native.js';
import { TestProject } from '../tests/project.js';
import { describeRepair } from './adapt.js';
import { companionsOf } from './companions.js';
import { languageOf } from './languages/index.js';

function namesFor(files, ...libraries) {
  const project = new TestProject(files);
  const [source] = Object.keys(files);
  return [
    ...companionsOf(
      project.path(source),
      languageOf(source),
      libraries.map((each) => project.path(each)),
    ).files.keys(),
  ].sort();
}

it('follows headers through one another and out of the folder, and takes a library only when asked', () => {
  const files = {
    'day/a.cpp': '#include "../lib/x.h"\n#include <big/all>',
    'lib/x.h': '#include "y.h"',
    'lib/y.h': '',
    'day/z.h': '',
    'acl/big/all': '',
  };
  expect(namesFor(files)).toEqual(['lib/x.h', 'lib/y.h']);
  expect(namesFor(files, 'acl')).toEqual(['_/big/all', 'lib/x.h', 'lib/y.h']);
});

it('takes no file that is not a source, under its own name or behind a link', () => {
  const project = new TestProject({ 'a.cpp': '#include "key"\n#include "link.h"', key: 'secret' });
  symlinkSync(project.path('key'), project.path('link.h'));
  expect(companionsOf(project.path('a.cpp'), languageOf('a.cpp')).files.size).toBe(0);
});

it('finds the modules and packages that Python imports, and none that a comment names', () => {
  const files = {
    'a.py': 'import sys, one as o\nfrom pack import (two,\n three)\n# import four',
    'one.py': '',
    'four.py': '',
    'pack/__init__.py': '',
    'pack/two.py': 'from .five import x',
    'pack/five.py': '',
  };
  expect(namesFor(files)).toEqual(['one.py', 'pack/__init__.py', 'pack/five.py', 'pack/two.py']);
});

it('does not say on a Mac that a judge would reject a file which asks for the platform', () => {
  const [reads] = languageOf('a.js').repairs;
  const guarded = "readFileSync(process.platform === 'linux' ? '/dev/stdin' : 'input.txt')";
  const lines = [
    describeRepair(reads, guarded, macosNative),
    describeRepair(reads, "readFileSync('input.txt')", macosNative),
  ].map(({ line }) => line);
  expect(lines).toEqual([undefined, 1]);
});
