import { symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { TestProject } from '../tests/project.js';
import { companionsOf } from './companions.js';
import { commandId, commandLanguage } from './languages/command.js';

function takenWith(project, source, command = 'run {file}') {
  const language = commandLanguage(commandId(command, project.path(source), project.root));
  const { sources } = companionsOf(project.path(source), language);
  return sources.map((file) => file.slice(project.root.length + 1)).filter((name) => name !== source);
}

it.each([
  ['a.sh', '. ./lib.sh', 'lib.sh'],
  ['a.sh', 'source "$(dirname "$0")/lib/sum.sh"', 'lib/sum.sh'],
  ['a.sh', 'source $HERE/lib.sh', 'lib.sh'],
  ['a.sh', 'awk -f sum.awk', 'sum.awk'],
  ['a.rb', "require_relative 'heap'", 'heap.rb'],
  ['day/a.rb', "require_relative '../lib/heap'", 'lib/heap.rb'],
  ['a.rb', "$LOAD_PATH << 'lib'\nrequire 'heap'", 'lib/heap.rb'],
  ['a.pl', "require './sum.pl';", 'sum.pl'],
  ['a.pl', 'use lib "$FindBin::Bin/lib";\nuse Graph::Heap;', 'lib/Graph/Heap.pm'],
  ['a.lua', 'local heap = require("ds.heap")', 'ds/heap.lua'],
  ['a.php', "require_once __DIR__ . '/heap.php';", 'heap.php'],
  ['a.hs', 'import qualified Data.Heap as H', 'Data/Heap.hs'],
])('takes what %s names in %j', (source, text, named) => {
  const project = new TestProject({ [source]: text, [named]: '', 'other.sh': '', 'other.rb': '' });
  expect(takenWith(project, source)).toEqual([named]);
});

it('follows modules through one another, in the folders that the command names', () => {
  const project = new TestProject({ 'a.pl': 'use A::One;', 'x/A/One.pm': 'use B::Two;', 'x/B/Two.pm': 'use A::One;' });
  expect(takenWith(project, 'a.pl', 'perl -Ix {file}')).toEqual(['x/A/One.pm', 'x/B/Two.pm']);
});

it('takes no data, under its own name or behind a link', () => {
  const project = new TestProject({ 'a.sh': 'cat input.txt key; . ./link.sh', 'input.txt': '1', key: 'secret' });
  symlinkSync(project.path('key'), project.path('link.sh'));
  expect(takenWith(project, 'a.sh')).toEqual([]);
});
