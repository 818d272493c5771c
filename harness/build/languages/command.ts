// Any other language, run by a command that the user gives. The language's id holds that command, so a finding
// or a checked-in candidate can be run again: `command FILE WORDS…`.

import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { present } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { isFile, isWithin, slashed } from '../../base/files.js';
import { patiently } from '../../bundle.js';
import { stampsOf } from '../../exec/stamps.js';
import { system } from '../../exec/system/index.js';
import { NO_COMPANIONS, type Reference } from '../companions.js';
import type { Language, Toolchain } from '../language.js';
import { codeOnly, SLASH_SYNTAX } from '../repair.js';
import { scriptReferences } from '../script-references.js';
import { findTool, prefixOf, storedQuote, storedWordsOf, wordsOf } from '../tools.js';

const PREFIX = 'command ';
const MISSING_MODULE =
  /(?:No module named|cannot load such file --|Could not find or load main class|Cannot find module|Can't locate) '?([\w./-]+)/;
const THEN = '&&';
/** Nothing is known of the compiler, so it gets what the hungriest of ours does. */
const COMPILER_LIMITS = { cpuSeconds: 120, dataMegabytes: undefined };

/** A step with this tool only names files, so that they are copied into the build. */
const NAMING = 'true';
/** A command with one of these runs a script. The `bash` on the PATH of Windows starts another system. */
const SCRIPT_TOOLS = ['chmod', 'sh', 'bash'];
const C_COMPILER = /^(gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(\.exe)?$/;
const C_SOURCE = /\.(c|cc|cpp|cxx|h|hh|hpp)$/i;
const LONE_LONG = /(?<!\blong\s+)\blong\b(?!\s+(long|double)\b)/;
const { suffix, longBits } = system.native;

const joined = (words: readonly string[]): string =>
  words.map((word) => (word === THEN ? word : storedQuote(word))).join(' ');

/** A program may be named without its suffix. */
const programFile = (file: string): string => (isFile(file + suffix) ? file + suffix : file);

/** The program of a step, written with `./` if it is no tool. In cmd, one that was just built needs no folder. */
function programWord(word: string, before: readonly string[], here: string): string {
  if (word !== path.basename(word)) {
    const isThere = isFile(programFile(path.resolve(here, word)));
    return slashed(word + (isThere && !isFile(path.resolve(here, word)) ? suffix : ''));
  }
  const built = ['a', ...before.filter((_, at) => before[at - 1] === '-o')];
  const isBuilt = suffix && before.length > 0 && built.some((name) => [name, name + suffix].includes(word));
  return isBuilt ? `./${word}` : word;
}

/** Paths are made relative to the file. With no `{file}` and no other file in it, the command gets the file last. */
export function commandId(text: string, file: string, here: string): string {
  const name = path.basename(file);
  const beside = (word: string): string | undefined => {
    const place = path.resolve(here, word);
    const isBeside = isFile(place) && isWithin(path.dirname(file), place);
    return isBeside ? `./${slashed(path.relative(path.dirname(file), place))}` : undefined;
  };
  const given = wordsOf(text, '--command').map((word, at, all) =>
    at === 0 || all[at - 1] === THEN ? programWord(word, all.slice(0, at), here) : word,
  );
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

/** A command's compiler gets the sources as they are, so nothing gives their `long` a judge's width. */
function refuseNarrowLong(sources: readonly (readonly [string, string | Buffer])[]): void {
  if (longBits === 64) return;
  const [name] =
    sources.find(
      ([each, text]) =>
        path.basename(each) !== 'testlib.h' &&
        !text.includes('\0') &&
        LONE_LONG.test(codeOnly(String(text), SLASH_SYNTAX)),
    ) ?? [];
  if (name)
    throw new UserError(
      `${name} uses long, which has ${longBits} bits here and 64 on a judge. Only a program that banrye builds by itself, from one source, gets the judge's. Write long long.`,
    );
}

/** Undefined unless `id` is a command's. Every step but the last builds the program, once. */
export function commandLanguage(id: string): Language | undefined {
  if (!id.startsWith(PREFIX)) return undefined;
  const [given = '', ...words] = storedWordsOf(id.slice(PREFIX.length), 'the command');
  const file = path.basename(given);
  const steps = stepsOf(words).filter(([tool], at, all) => tool !== NAMING || at === all.length - 1);
  const tools = [...new Set(steps.map(([tool]) => tool ?? '').filter((tool) => !tool.startsWith('./')))];
  const whyNot = tools.some((tool) => SCRIPT_TOOLS.includes(tool)) ? system.processes.whyNoScripts : undefined;
  const withTool = ([tool = '', ...rest]: readonly string[], { command }: Toolchain, home: string): string[] => [
    command[tools.indexOf(tool)] ?? programFile(path.join(home, tool)),
    ...rest,
  ];
  const environmentOf = ({ command }: Toolchain): Record<string, string> => ({
    PATH: [...command.map((tool) => path.dirname(tool)), ...system.processes.programFolders].join(path.delimiter),
  });
  return {
    id,
    title: whyNot ? 'shell script' : tools.join(' and ') || file,
    extensions: [],
    install: whyNot ?? `${tools.join(' and ')} must be on your PATH`,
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
      if (whyNot) return undefined;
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
      if (tools.some((tool) => C_COMPILER.test(path.basename(tool))))
        refuseNarrowLong([[file, text], ...[...files].filter(([name]) => C_SOURCE.test(name))]);
      const startsIn = path.join(folder, home);
      for (const step of steps.slice(0, -1))
        await buildFolder.run(withTool(step, toolchain, startsIn), {
          ...COMPILER_LIMITS,
          startsIn,
          environment: environmentOf(toolchain),
          readable: include,
        });
      const [program] = withTool(steps[steps.length - 1], toolchain, startsIn);
      if (isWithin(folder, program) && isFile(program)) patiently(() => system.processes.enlargeStack?.(program));
      const shell = system.shell.line(
        [...(home === '.' ? [] : [['cd', home]]), ...steps].map((step) => ({ words: step })),
      );
      return { file: entry, text, flags: [], adaptations: [], entry, shell };
    },

    launch({ entry }, folder, toolchain, _allowance, { include }) {
      const home = path.join(folder, path.dirname(entry));
      const last = steps[steps.length - 1];
      const command = withTool(last, toolchain, home);
      if (!existsSync(command[0]))
        throw new UserError(`--command: there is no ${last[0]} beside ${file}, and no step builds it`);
      return {
        command,
        startsIn: home,
        environment: environmentOf(toolchain),
        readable: include,
      };
    },
  };
}
