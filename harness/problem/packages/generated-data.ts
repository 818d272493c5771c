// An ICPC package's data/ as `bt generate` would leave it. A clone holds only what generators.yaml says of it.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.js';
import { isFile, isFolder } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { commandOf } from '../../build/languages/command.js';
import { readUserFile } from '../../build/source.js';
import { SEED, seeded } from '../../inputs/programs/seeded-calls.js';
import type { GeneratorOutputs, PackageContents, PackageProgram, PackageTest } from './contents.js';
import type { DescribedCall, DescribedTest, GeneratorsYaml } from './generators-yaml.js';
import { readGeneratorsYaml } from './generators-yaml.js';
import { type Constants, fillConstants } from './icpc-constants.js';
import { followed, linkTo } from './icpc-links.js';
import { icpcProgram } from './icpc-program.js';
import { filesUnder, stagedFolder } from './package.js';

/** What `{name}` stands for. */
const NAME = 'testcase';
const COPIED = ['in', 'ans', 'out', 'yaml'];

export interface GeneratedData {
  /** Laid out as data/ is, with links that must be `followed`. A test that a generator prints has an empty `.in` there. */
  readonly data: string;
  readonly described?: GeneratorsYaml;
  readonly generators: readonly PackageProgram[];
  readonly contents: Pick<PackageContents, 'generatorCalls' | 'generatorOutputs'>;
  /** The input of the test whose `.in` is this file of `data`. */
  inputOf(file: string): PackageTest['input'];
}

/** As Python's shlex splits: with quotes and backslashes, and nothing else of a shell. */
const shellWordsOf = (command: string): string[] =>
  (command.match(/(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|\S)+/gs) ?? []).map((word) =>
    word.replace(
      /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs,
      (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\])/g, '$1'),
    ),
  );

const wordsIn = ({ command }: DescribedCall): string[] =>
  shellWordsOf(command).map((word) => word.replaceAll('{name}', NAME).replace(/\{seed:\d+\}/g, SEED));

const sourceOf = (file: string): Buffer => readUserFile(file, LIMITS.sourceBytes);

/** A generator that cannot be read is given as it is, so that its build says what is amiss. */
function generatorOf(name: string, described: GeneratorsYaml, constants: Constants): PackageProgram {
  const inFolder = (file: string): string => path.join(path.dirname(described.file), file);
  const listed = described.generators.get(name);
  try {
    const files = listed?.map((file) => [path.basename(file), sourceOf(inFolder(file))] as const);
    const place = files ? stagedFolder(new Map(files)) : inFolder(name);
    const program = icpcProgram(place, { constants, entrypoint: files?.at(0)?.[0] });
    if (program.language || sourceOf(program.file).toString('latin1', 0, 2) !== '#!') return program;
    const script = `./${path.basename(program.file)}`;
    return { ...program, language: commandOf(program.file, [['chmod', '+x', script], [script]]) };
  } catch (error) {
    if (error instanceof UserError) return { file: inFolder(name) };
    throw error;
  }
}

/** A generator that writes answers has to run before any test does, so only one that names such a file is taken to. */
function outputsOf({ file }: PackageProgram): GeneratorOutputs {
  const namesAnswer = isFile(file) && /\.ans\b/.test(readFileSync(file, 'latin1'));
  return { input: `${NAME}.in`, answer: namesAnswer ? `${NAME}.ans` : undefined };
}

/** A test that is renumbered is still the same test. */
const unnumbered = (name: string): string => name.replace(/(^|\/)\d+-/g, '$1');

/** A test that data/ has under another number is not made again. */
function missingTests(data: string, { tests }: GeneratorsYaml): DescribedTest[] {
  const present = filesUnder(data).flatMap((file) => /^(.*)\.in$/.exec(file)?.[1] ?? []);
  const described = new Set(tests.map(({ name }) => name));
  const others = present.filter((name) => !described.has(name)).map(unnumbered);
  const isThere = (name: string): boolean => {
    const at = others.indexOf(unnumbered(name));
    return present.includes(name) || (at >= 0 && others.splice(at, 1).length > 0);
  };
  return tests.filter(
    ({ name, texts, copy, call }) => ('in' in texts || call || isFile(`${copy}.in`)) && !isThere(name),
  );
}

const isPrinted = ({ texts, copy, call }: DescribedTest): boolean =>
  !!call && !('in' in texts) && !isFile(`${copy}.in`);

/** Links to the package's own files, and beside them what generators.yaml adds. */
function stagedData(data: string, described: GeneratorsYaml, missing: readonly DescribedTest[]): string {
  const links = new Map(filesUnder(data).map((name) => [name, path.resolve(data, name)]));
  const texts = new Map<string, string>();
  const add = (name: string, text: string): unknown => links.has(name) || texts.set(name, text);
  const withTests = (group: string): boolean =>
    isFolder(path.join(data, group)) ||
    missing.some(({ name }) => `/${name}`.startsWith(path.posix.join('/', group, '/')));
  for (const { name, settings } of described.groups.filter((group) => withTests(group.name)))
    for (const [file, text] of Object.entries(settings)) add(path.posix.join(name, file), text);
  for (const test of missing) {
    // An answer that was left without its input may belong to another input.
    links.delete(`${test.name}.ans`);
    for (const extension of COPIED) {
      const [name, copied] = [`${test.name}.${extension}`, `${test.copy}.${extension}`];
      if (extension in test.texts) add(name, test.texts[extension]);
      else if (test.copy && isFile(copied)) links.set(name, path.resolve(copied));
    }
    if (isPrinted(test)) add(`${test.name}.in`, '');
  }
  for (const test of described.tests)
    if (test.texts.yaml && links.has(`${test.name}.in`)) add(`${test.name}.yaml`, test.texts.yaml);
  if (texts.size + missing.length === 0) return data;
  for (const [name, target] of links) if (!texts.has(name)) texts.set(name, linkTo(target));
  return path.join(stagedFolder(new Map([...texts].map(([name, text]) => [`data/${name}`, text]))), 'data');
}

export function readGeneratedData(folder: string, constants: Constants): GeneratedData {
  const own = path.join(folder, 'data');
  const described = readGeneratorsYaml(folder, (command) => fillConstants(command, constants));
  if (!described) return { data: own, generators: [], contents: {}, inputOf: (file) => ({ file }) };
  const programs = new Map<string, PackageProgram>();
  const generatorOutputs: Record<string, GeneratorOutputs> = {};
  const callOf = (call: DescribedCall): { name: string; generator: string; words: string[] } => {
    const [name = '', ...words] = wordsIn(call);
    const program = programs.get(name) ?? generatorOf(name, described, constants);
    programs.set(name, program);
    generatorOutputs[program.file] ??= outputsOf(program);
    return { name, generator: program.file, words };
  };
  const missing = missingTests(own, described);
  const data = stagedData(own, described, missing);
  const printed = new Map(
    missing.flatMap((test) => {
      if (!test.call || !isPrinted(test)) return [];
      const { generator, words } = callOf(test.call);
      const [first, ...retries] = test.call.seeds.map((seed) => seeded(words, seed));
      return [[followed(path.join(data, `${test.name}.in`)), { generator, words: first, retries }]];
    }),
  );
  const generatorCalls = described.tests
    .flatMap(({ name, call }) => (call && /^(sample|secret)\//.test(name) ? [callOf(call)] : []))
    .filter(({ words }) => words.some((word) => word.includes(SEED)))
    .map(({ words, ...call }) => ({ ...call, wordings: [words] }));
  return {
    data,
    described,
    generators: [...programs.values()],
    contents: { generatorCalls, generatorOutputs },
    inputOf: (file) => printed.get(file) ?? { file },
  };
}
