import type { Shell, Token } from '../shell.js';
import { batchLine } from './batch.js';
import { quoted } from './command-line.js';

const winget = (name: string): string => `winget install ${name}, and then open a new terminal`;
const MINGW = winget('BrechtSanders.WinLibs.POSIX.UCRT');

/** A backslash is part of a path, unless it stands before a quotation mark that opens nothing. */
const split = (text: string): Token[] =>
  [...text.matchAll(/(&&|[&|<>])|(?:\\"|"[^"]*"|'[^']*'|[^\s&|<>])+/g)].map(([word, operator]) =>
    operator
      ? { operator }
      : word.replace(/\\(")|"([^"]*)"|'([^']*)'/g, (_, mark, double, single) => mark ?? double ?? single),
  );

export const windowsShell: Shell = {
  install: {
    c: MINGW,
    cpp: MINGW,
    go: winget('GoLang.Go'),
    java: winget('EclipseAdoptium.Temurin.21.JDK'),
    kotlin: 'install a JDK, and put the bin folder of Kotlin’s command-line compiler (kotlinlang.org) on your PATH',
    pypy: winget('PyPy.PyPy.3.11'),
    python: winget('Python.Python.3.13'),
    rust: winget('Rustlang.Rustup'),
  },
  quote: quoted,
  line: batchLine,
  split,
};
