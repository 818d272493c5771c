// Any other language, run by a command that the user gives. The language's id holds that command, so a finding
// or a checked-in candidate can be run again: `command FILE WORDS…`.

import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { present } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { isFolder } from '../../base/files.js';
import { stampsOf } from '../../exec/stamps.js';
import { NO_COMPANIONS, type Reference } from '../companions.js';
import type { Language, Toolchain } from '../language.js';
import { scriptReferences } from '../script-references.js';
import { findTool, prefixOf, shellQuote, wordsOf } from '../tools.js';

const PREFIX = 'command ';
const MISSING_MODULE =
  /(?:No module named|cannot load such file --|Could not find or load main class|Cannot find module|Can't locate) '?([\w./-]+)/;
const THEN = '&&';
/** Nothing is known of the compiler, so it gets what the hungriest of ours does. */
const COMPILER_LIMITS = { cpuSeconds: 120, dataMegabytes: undefined };

const joined = (words: readonly string[]): string =>
  words.map((word) => (word === THEN ? word : shellQuote(word))).join(' ');

const runIn = (folder: string, words: string[]): string[] =>
  folder === '.' ? words : ['/bin/sh', '-c', 'cd "$0" && exec "$@"', folder, ...words];

/** Paths are made relative to the file. With no `{file}` and no other file in it, the command gets the file last. */
export function commandId(text: string, file: string, here: string): string {
  const name = path.basename(file);
  const isFile = (word: string): boolean => existsSync(path.resolve(here, word)) && !isFolder(path.resolve(here, word));
  const beside = (word: string): string | undefined => {
    const relative = path.relative(path.dirname(file), path.resolve(here, word));
    return isFile(word) && !relative.startsWith('..') ? `./${relative}` : undefined;
  };
  const given = wordsOf(text, '--command');
  if (given.length === 0 || given[0] === THEN || given.at(-1) === THEN)
    throw new UserError("--command: give a program, as in 'ruby {file}'");
  const namesFile = given.some((word) => word.includes('{file}') || beside(word));
  const words = [...given, ...(namesFile ? [] : ['{file}'])].map(
    (word) => beside(word) ?? word.replaceAll('{file}', `./${name}`),
  );
  return PREFIX + joined([name, ...words]);
}

/** The id of the language that builds and runs `file` by these steps. */
export const commandOf = (file: string, steps: readonly (readonly string[])[]): string =>
  PREFIX + joined([path.basename(file), ...steps.flatMap((step, at) => (at > 0 ? [THEN, ...step] : step))]);

function stepsOf(words: readonly string[]): string[][] {
  const steps: string[][] = [[]];
  for (const word of words) word === THEN ? steps.push([]) : steps[steps.length - 1].push(word);
  return steps;
}

/** Undefined unless `id` is a command's. Every step but the last builds the program, once. */
export function commandLanguage(id: string): Language | undefined {
  if (!id.startsWith(PREFIX)) return undefined;
  const [given = '', ...words] = wordsOf(id.slice(PREFIX.length), 'the command');
  const file = path.basename(given);
  const steps = stepsOf(words);
  const tools = [...new Set(steps.map(([tool]) => tool ?? '').filter((tool) => !tool.startsWith('./')))];
  const withTool = ([tool, ...rest]: readonly string[], { command }: Toolchain): string[] => [
    command[tools.indexOf(tool)] ?? tool,
    ...rest,
  ];
  const environmentOf = ({ command }: Toolchain): Record<string, string> => ({
    PATH: [...command.map((tool) => path.dirname(tool)), '/usr/local/bin', '/usr/bin', '/bin'].join(path.delimiter),
  });
  return {
    id,
    title: tools.join(' and ') || file,
    extensions: [],
    install: `${tools.join(' and ')} must be on your PATH`,
    repairs: [],
    crash: {
      what: /\b(\w+(?:Error|Exception))\b/,
      line: /\.\w+:(?:line )?(\d+)/,
      outOfMemory: /NoMemoryError|OutOfMemory/,
      missingModule: MISSING_MODULE,
    },
    references: (text, name) => [
      ...words.filter((word) => word.startsWith('./')).map((word): Reference => ({ path: word, from: 'home' })),
      ...scriptReferences(text, name, words),
    ],
    // The most that any of our languages gets, so that no one is accused for using a slow one.
    allow: ({ seconds, megabytes }) => ({ seconds: 3 * seconds + 2, megabytes: 2 * megabytes + 512 }),

    async find() {
      const command = present(await Promise.all(tools.map((tool) => findTool(tool))));
      if (command.length < tools.length) return undefined;
      const roots = command.flatMap((tool) => [path.dirname(tool), prefixOf(tool)]);
      return { command, version: Object.values(stampsOf(command)).join(' '), roots };
    },

    async compile(text, buildFolder, { companions = NO_COMPANIONS, include = [] }) {
      const { toolchain, folder } = buildFolder;
      const { files, home } = companions;
      const entry = path.join(home, file);
      mkdirSync(path.join(folder, home), { recursive: true });
      // A companion may be a program that was built elsewhere, so each is taken byte for byte.
      for (const [name, bytes] of files) {
        mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        writeFileSync(path.join(folder, name), bytes);
        chmodSync(path.join(folder, name), 0o755);
      }
      if (!text.includes('\0')) buildFolder.write(entry, text);
      for (const step of steps.slice(0, -1))
        await buildFolder.run(runIn(home, withTool(step, toolchain)), {
          ...COMPILER_LIMITS,
          environment: environmentOf(toolchain),
          readable: include,
        });
      const shell = joined([...(home === '.' ? [] : ['cd', home, THEN]), ...words]);
      return { file: entry, text, flags: [], adaptations: [], entry, shell };
    },

    launch({ entry }, folder, toolchain, _allowance, { include }) {
      const home = path.join(folder, path.dirname(entry));
      const run = withTool(steps[steps.length - 1], toolchain);
      if (!existsSync(path.resolve(home, run[0])))
        throw new UserError(`--command: there is no ${run[0]} beside ${file}, and no step builds it`);
      return {
        command: runIn(home, run),
        environment: environmentOf(toolchain),
        readable: include,
      };
    },
  };
}
