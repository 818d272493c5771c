import { parse } from 'shell-quote';
import type { Shell, Step } from '../shell.js';

const quote = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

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
  line: (steps) => steps.map(stepLine).join(' && '),
  split: (text) =>
    parse(text, (name) => `$${name}`).map((part) => {
      if (typeof part === 'string') return part;
      return 'pattern' in part ? part.pattern : { operator: 'op' in part ? part.op : '#' };
    }),
};
