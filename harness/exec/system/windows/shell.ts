import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { runtimePath } from '../../runtimes.js';
import type { Shell, Started, Step } from '../shell.js';
import { CloseHandle, OpenProcess } from './api.js';
import { expanded, meant, split } from './arguments.js';
import { JobObject } from './job.js';
import { cmdQuote, quoteFor, shellIn } from './quote.js';

const SCRIPT = 'repeat.cjs';
/** PROCESS_SET_QUOTA and PROCESS_TERMINATE */
const MAY_JOIN_JOB = 0x101;

const winget = (name: string): string => `winget install ${name}, and then open a new terminal`;
const MINGW = winget('BrechtSanders.WinLibs.POSIX.UCRT');

function stepLine({ words: [program, ...rest], environment = {} }: Step): string {
  const settings = Object.entries(environment).map(([name, value]) => `set "${name}=${value}"`);
  return [...settings, [program.replaceAll('/', '\\'), ...rest].map(cmdQuote).join(' ')].join(' && ');
}

/** cmd and PowerShell share no way to chain commands or to read a file, and a batch file cannot hold a Korean path. */
const repeat: Shell['repeat'] = (...given) => {
  const call = `module.exports.repeat(${given.map((each) => JSON.stringify(each, null, 2)).join(', ')});`;
  return { command: `node ${SCRIPT}`, files: { [SCRIPT]: `${readFileSync(runtimePath(SCRIPT), 'utf8')}\n${call}\n` } };
};

/** The job stays open after the command's end, so a server that it has started lasts as long as banrye does. */
function start(line: string, folder: string): Started {
  const job = new JobObject({});
  // Many such commands are in Python, which would read the request in the machine's code page.
  const child = spawn(line, { shell: true, cwd: folder, env: { PYTHONUTF8: '1', ...process.env } });
  const handle = child.pid && OpenProcess(MAY_JOIN_JOB, 0, child.pid);
  if (handle) {
    job.take(handle);
    CloseHandle(handle);
  }
  let isEnded = false;
  const end = (): void => {
    if (!isEnded) job.close();
    isEnded = true;
  };
  return { child, end };
}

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
  quote: (word) => quoteFor(shellIn(process.env), word),
  passesQuotes: false,
  passesNpmWords: false,
  line: (steps) => steps.map(stepLine).join(' && '),
  split,
  meant,
  expanded,
  repeat,
  start,
};
