import { expect, it } from 'vitest';
import { framesIn } from './frames.js';

const placesIn = (text: string, mainLine: RegExp, modules: string[]): string[] =>
  framesIn(text, mainLine, modules).map(({ module = 'main', line }) => `${module} ${line}`);

it('tells a module from the main file, from another of its name and from a library', () => {
  const trace = ['_main.py', 'main.py', 'a/util.py', 'util.py', '/usr/lib/python3/util.py']
    .map((file, at) => `  File "${file}", line ${at + 1}, in f`)
    .join('\n');
  expect(placesIn(trace, /main\.py", line (\d+)/, ['main.py', 'util.py', 'a/util.py'])).toEqual([
    'main 1',
    'main.py 2',
    'a/util.py 3',
    'util.py 4',
  ]);
});

it('finds a Java class that is named without its folder', () => {
  const trace = '\tat pkg.Util.f(Util.java:7)\n\tat Main.main(Main.java:3)';
  expect(placesIn(trace, /^\s+at .*\.java:(\d+)\)/m, ['pkg/Util.java'])).toEqual(['pkg/Util.java 7', 'main 3']);
});

it('reads the paths of Windows', () => {
  const trace = ['a\\util.py', 'C:\\Program Files\\Python\\util.py', 'util.py']
    .map((file, at) => `  File "${file}", line ${at + 1}, in f`)
    .join('\n');
  expect(placesIn(trace, /main\.py", line (\d+)/, ['util.py', 'a/util.py'])).toEqual(['a/util.py 1', 'util.py 3']);
});
