import { spawn } from 'node:child_process';
import { parse } from 'shell-quote';
import { codeOf } from '../../../base/errors.js';
import type { Shell, Started, Step } from '../shell.js';
import { quote } from './quote.js';
import { repeat } from './repeat.js';

/** The command leads a process group, so that it can be ended with all that it has started. */
function start(line: string, folder: string): Started {
  const child = spawn(line, { shell: true, cwd: folder, detached: true });
  const end = (): void => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
    } catch (error) {
      if (codeOf(error) !== 'ESRCH' && codeOf(error) !== 'EPERM') throw error;
    }
  };
  return { child, end };
}

const stepLine = ({ words, environment = {} }: Step): string =>
  [...Object.entries(environment).map(([name, value]) => `${name}=${quote(value)}`), ...words.map(quote)].join(' ');

export const posixShell: Shell = {
  install: {
    c: 'apt install gcc (macOS: xcode-select --install)',
    cpp: 'apt install g++ (macOS: xcode-select --install)',
    go: 'apt install golang-go (macOS: brew install go)',
    java: 'apt install default-jdk-headless (macOS: brew install openjdk)',
    kotlin: 'install a JDK, and kotlinc from conda-forge, SDKMAN or Homebrew',
    pypy: 'apt install pypy3 (macOS: brew install pypy3)',
    python: 'apt install python3 (macOS: brew install python)',
    rust: 'apt install rustc, or use rustup',
  },
  quote,
  passesQuotes: true,
  passesNpmWords: true,
  line: (steps) => steps.map(stepLine).join(' && '),
  split: (text) =>
    parse(text, (name) => `$${name}`).map((part) => {
      if (typeof part === 'string') return part;
      return 'pattern' in part ? part.pattern : { operator: 'op' in part ? part.op : '#' };
    }),
  meant: (words) => [...words],
  expanded: (word) => [word],
  repeat,
  start,
};
