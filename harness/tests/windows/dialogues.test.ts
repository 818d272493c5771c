import { expect, it } from 'vitest';
import { interactor } from '../guessing-game.js';
import { WindowsProject } from './project.js';

const solution = ({ flush = 'True', middle = '(low + high) // 2' } = {}) => `import sys
low, high = 1, int(sys.stdin.readline())
while low < high:
    middle = ${middle}
    print('?', middle, flush=${flush})
    if sys.stdin.readline() == 'yes\\n': high = middle
    else: low = middle + 1
print('!', low)
`;

const check = (files, ...words) =>
  new WindowsProject(files).json([
    'check',
    'a.py',
    '--interactor',
    'i.py',
    '--jobs',
    '1',
    '--seed',
    '1',
    '--shrink-time',
    '0',
    ...words,
  ]);

it('keeps a wrong program’s dialogue with a judge’s line ends', async () => {
  const files = { 'i.py': interactor(), 'a.py': solution({ middle: 'low' }) };
  const { verdict, error, counterexample } = await check(files, '--format', 'n:9..10 x:9..9', '--cases', '1');
  expect(error ?? verdict).toBe('WA');
  expect(counterexample.detail).toContain('too many queries');
  expect(counterexample.dialogue.turns.slice(0, 3).map(({ text }) => text)).toEqual(['9\n', '? 1\n', 'no\n']);
});

it('names a missing flush', async () => {
  const files = { 'i.py': interactor(), 'a.py': solution({ flush: 'False' }) };
  const { verdict, counterexample } = await check(files, '--format', 'n:2..3 x:1..1', '--cases', '1');
  expect(verdict).toBe('TLE');
  expect(counterexample.detail).toContain('flush');
});

it('passes more than a pipe holds both ways, and has the result checked', async () => {
  const files = {
    'i.py': `import sys
sys.stdout.write(('1' * 1000 + '\\n') * 100)
sys.stdout.flush()
open(sys.argv[2], 'w').write(str(sys.stdin.buffer.read() == (b'2' * 1000 + b'\\n') * 100))`,
    'a.py': 'for _ in range(100): print(2 * int(input()))',
    'c.py': "import sys\nsys.exit(open(sys.argv[2]).read().strip() != 'True')",
  };
  const words = ['--format', 'n:1..2', '--checker', 'c.py', '--oracle', 'a.py', '--time-limit', '20', '--cases', '1'];
  expect(await check(files, ...words)).toMatchObject({ status: 0, verdict: 'OK' });
});
