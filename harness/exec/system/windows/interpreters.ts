import path from 'node:path';
import { runtimePath } from '../../runtimes.js';
import type { Interpreters } from '../interpreters.js';
import { pathInCodePage } from './code-page.js';

/** Enough for ten million calls. All of it counts against the memory that Windows can promise. */
const MOST_NODE_STACK_MB = 1024;
const HOME_VARIABLES: Partial<Record<string, [variable: string, file: string]>> = {
  javac: ['JAVA_HOME', 'bin/javac.exe'],
  kotlinc: ['KOTLIN_HOME', 'bin/kotlinc.bat'],
};
const READ_STDIN =
  "data:text/javascript,import fs from 'fs';const read=fs.readFileSync;" +
  "fs.readFileSync=function(f,o){if(f=='/dev/stdin')f=0;return read(f,o)}";

function otherPlacesOf(tool: string): string[] {
  const [variable, file] = HOME_VARIABLES[tool] ?? [];
  const home = variable && process.env[variable];
  return home && file ? [path.join(home, file)] : [];
}

/** A dialogue's pipes have no files, so there the names stay, and lead nowhere; see run-folder.ts. */
const withStreamNames = (source: string): string =>
  source
    // Kotlin's constants cannot hold a call.
    .replace(/\bconst(?= +val .*"\/dev\/std(in|out)")/g, '')
    .replace(/"\/dev\/(stderr|null)"/g, '"NUL"')
    .replace(
      /"\/dev\/(stdin|stdout)"/g,
      (literal, name: string) => `java.lang.System.getenv().getOrDefault("BANRYE_${name.toUpperCase()}", ${literal})`,
    );

export const windowsInterpreters: Interpreters = {
  // `python` is that of an active virtual environment, which `py -3` would pass over.
  pythonCommands: (name) => (name === 'python3' ? [['python'], ['py', '-3'], ['python3']] : [[name], ['pypy']]),
  otherPlacesOf,
  pythonRunners: ['reuse'],
  beforePythonScript: (megabytes, frameFactor) => [
    runtimePath('windows', 'as_on_linux.py'),
    String(Math.ceil(megabytes)),
    String(frameFactor),
  ],
  // A call through lru_cache takes 1,000 bytes in Python 3.11 and 2,800 in 3.14. On Linux, 3.11 takes 680.
  pythonFrameFactor: 5,
  extraNodeMegabytes: 16,
  beforeNodeScript: (megabytes) => [
    ...['--require', runtimePath('windows', 'as-on-linux.cjs')],
    ...[runtimePath('windows', 'large-stack.cjs'), String(Math.ceil(Math.min(megabytes, MOST_NODE_STACK_MB)))],
  ],
  typedNodeFlags: (source) => (source.includes('/dev/stdin') ? ['--import', READ_STDIN] : []),
  environment: { TZ: 'UTC' },
  jvm: {
    // A JVM takes these from the user's settings, where a decimal point may be a comma.
    flags: [
      ...['file', 'stdout', 'stderr', 'sun.stdout', 'sun.stderr'].map((name) => `-D${name}.encoding=UTF-8`),
      ...['-Duser.language=en', '-Duser.country=US', '-Duser.timezone=UTC'],
    ],
    runFlags: ['-Dline.separator=\n'],
    suits: (architecture) => architecture !== 'x86',
    pathOf: pathInCodePage,
    withStreamNames,
  },
};
