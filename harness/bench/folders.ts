// Problem folders of testcase.ac: how many cases a short check compares, and how long a check from samples waits.

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Budget } from '../base/clock.js';
import { present, shareOut } from '../base/collections.js';
import { messageOf, UserError } from '../base/errors.js';
import { grouped } from '../base/text.js';
import { languageOf } from '../build/languages/index.js';
import { ask, findTool } from '../build/tools.js';
import { digest, packagePath } from '../bundle.js';
import { sh } from '../exec/system/posix/tool.js';
import { placesFrom } from '../format/schedule.js';
import type { Result } from '../model/result.js';
import { type Layout, readLayout, testlibFor } from '../problem/layout.js';
import { commandOf } from './loop.js';
import type { Target } from './tools.js';
import { jsonOf, median, optionOf, printTable, printTargets, programPath, scratch, secondsOf } from './tools.js';

const SEARCH_SECONDS = { folder: 3, samples: 1 };
const LOOP_SECONDS = 0.5;
const FIRST_LOOP_CASES = 4;
const HELPER_FLAGS = ['-O1', '-fwhole-program'];
const FEW_CASES = 100;
const TARGETS = { shareWithFew: 0.05, ratio: 60, secondsBeyondCompiles: 1 };

interface Folder extends Layout {
  readonly folder: string;
  /** The right program that is checked, and that judges too. */
  readonly solution: string;
}

interface Searched {
  readonly compared: number;
  readonly seconds: number;
  readonly loopRate: number;
  readonly ratio: number;
}

interface Waited {
  readonly beyond: number;
  readonly compiles: number;
}

interface Measured {
  readonly name: string;
  readonly searched?: Searched;
  readonly waited?: Waited;
  /** Why a figure is missing. */
  readonly remarks: readonly string[];
}

/** The words that keep a command on one core. There are none where taskset is missing. */
type Core = readonly string[];

/** Undefined unless it has what a shell loop and a check from samples both need. */
function usableFolder(folder: string): Folder | undefined {
  try {
    const layout = readLayout(folder);
    const [solution] = layout.solutions;
    const isUsable =
      languageOf(solution).id === 'cpp' &&
      layout.generators.length > 0 &&
      layout.samples.some(({ output }) => output !== undefined) &&
      !layout.interactor;
    return isUsable ? { ...layout, folder, solution } : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function chooseFolders(root: string, words: readonly string[]): Folder[] {
  const numberOf = (name: string, usual: number): number => Number(optionOf(words, name) ?? usual);
  const seed = optionOf(words, 'seed') ?? '1';
  const names =
    optionOf(words, 'only')?.split(',') ??
    readdirSync(root)
      .filter((name) => Number(name) % numberOf('modulus', 2) === numberOf('remainder', 0))
      .map((name) => ({ name, rank: digest(seed, name) }))
      .sort((a, b) => a.rank.localeCompare(b.rank))
      .map(({ name }) => name);
  const chosen: Folder[] = [];
  for (const name of names)
    if (chosen.length < numberOf('count', 60)) chosen.push(...present([usableFolder(path.resolve(root, name))]));
  return chosen;
}

/** For each core that this process may use, the words that keep a command on it. */
async function coresToUse(): Promise<Core[]> {
  const list = /list: (.*)/.exec((await ask([await findTool('taskset'), '-pc', String(process.pid)])) ?? '')?.[1];
  if (!list) return [[]];
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return placesFrom(first, last - first + 1).map((core) => ['taskset', '-c', String(core)]);
  });
}

function checkOn(core: Core, ...words: string[]): Promise<Result> {
  const usual = ['--jobs', '1', '--seed', '1', '--json'];
  const [command, ...rest] = [...core, process.execPath, packagePath('harness/banrye.js'), 'check', ...words, ...usual];
  return jsonOf(spawn(command, rest, { cwd: scratch(), stdio: ['ignore', 'pipe', 'ignore'] }));
}

async function compile(core: Core, file: string, flags: readonly string[]): Promise<string> {
  const binary = path.join(scratch(), 'main');
  if (!(await sh()`${core} g++ -w ${flags} ${file} -o ${binary}`).ok)
    throw new Error(`g++ refuses ${path.basename(file)}`);
  return binary;
}

const precompiledTestlibs = new Map<string, Promise<string>>();

/** A generator or a validator for the loop. With plain -O2, building these would take most of the benchmark's time. */
async function helperOf(core: Core, file: string): Promise<string> {
  const testlib = testlibFor(file, []);
  if (!testlib) return commandOf(file);
  const precompile = async (): Promise<string> => {
    const folder = scratch();
    await sh()`${core} g++ -w ${HELPER_FLAGS} -x c++-header ${testlib}/testlib.h -o ${folder}/testlib.h.gch`;
    return folder;
  };
  if (!precompiledTestlibs.has(testlib)) precompiledTestlibs.set(testlib, precompile());
  return compile(core, file, [...HELPER_FLAGS, `-I${await precompiledTestlibs.get(testlib)}`, `-I${testlib}`]);
}

/** Each generator gets the same number of cases, as it does in a check. */
async function loopRateOf(core: Core, { generators, validator }: Folder, solution: string): Promise<number> {
  // The solution is its own brute force, so the outputs agree and no checker is needed.
  const programs = { BRUTE: solution, SOLUTION: solution, VALIDATOR: validator ? await helperOf(core, validator) : '' };
  let secondsForRound = 0;
  for (const generator of generators) {
    const $ = sh({
      cwd: scratch(),
      env: { ...process.env, ...programs, GENERATOR: await helperOf(core, generator) },
    });
    const secondsEach = async (cases: number): Promise<number> =>
      (await secondsOf(async () => {
        const { ok } = await $`ulimit -s unlimited; ${core} sh ${programPath('loop/loop.sh')} ${cases}`;
        if (!ok) throw new Error(`the loop fails with ${path.basename(generator)}`);
      })) / cases;
    const first = await secondsEach(FIRST_LOOP_CASES);
    const cases = Math.floor(LOOP_SECONDS / generators.length / first);
    secondsForRound += cases > FIRST_LOOP_CASES ? await secondsEach(cases) : first;
  }
  return generators.length / secondsForRound;
}

async function search(core: Core, folder: Folder, solution: string): Promise<Searched> {
  const { verdict, tried, seconds } = await checkOn(
    core,
    folder.folder,
    folder.solution,
    '--time',
    `${SEARCH_SECONDS.folder}s`,
  );
  if (verdict !== 'OK') throw new Error(`a right program got ${verdict}`);
  const compared = Math.max(0, tried.passed - tried.knownCases);
  const loopRate = await loopRateOf(core, folder, solution);
  return { compared, seconds, loopRate, ratio: compared / seconds / loopRate };
}

/** Both files are new to the cache, which holds only what all programs share. */
async function waitFromSamples(core: Core, { solution, samples }: Folder): Promise<number> {
  const place = scratch();
  const [file, oracle] = ['a.cpp', 'b.cpp'].map((name) => path.join(place, name));
  for (const each of [file, oracle])
    writeFileSync(each, `${readFileSync(solution, 'latin1')}\n// ${randomUUID()}\n`, 'latin1');
  mkdirSync(path.join(place, 'test'));
  for (const [at, { input, output }] of samples.filter((each) => each.output !== undefined).entries()) {
    writeFileSync(path.join(place, 'test', `${at + 1}.in`), input);
    writeFileSync(path.join(place, 'test', `${at + 1}.out`), output ?? '');
  }
  let searched = 0;
  const whole = await secondsOf(async () => {
    const { seconds } = await checkOn(core, file, '--oracle', oracle, '--time', `${SEARCH_SECONDS.samples}s`);
    // What a search takes past its time is a wait too.
    searched = Math.min(seconds, SEARCH_SECONDS.samples);
  });
  return whole - searched;
}

async function measure(core: Core, folder: Folder, wants: { search: boolean; samples: boolean }): Promise<Measured> {
  const remarks: string[] = [];
  const noted = <T>(work: Promise<T>): Promise<T | undefined> =>
    work.catch((error) => void remarks.push(messageOf(error).split('\n')[0].slice(0, 80)));
  const compiling = new Budget();
  const solution = await noted(compile(core, folder.solution, ['-O2']));
  const compiles = 2 * compiling.used;
  const searched = solution && wants.search ? await noted(search(core, folder, solution)) : undefined;
  const beyond = solution && wants.samples ? await noted(waitFromSamples(core, folder)) : undefined;
  return {
    name: path.basename(folder.folder),
    searched,
    waited: beyond === undefined ? undefined : { beyond, compiles },
    remarks,
  };
}

const rowOf = ({ name, searched, waited, remarks }: Measured): string[] => [
  name,
  ...(searched
    ? [
        grouped(searched.compared),
        searched.seconds.toFixed(1),
        searched.loopRate.toFixed(1),
        `${searched.ratio.toFixed(1)}×`,
      ]
    : ['', '', '', '']),
  ...(waited ? [waited.beyond.toFixed(2), waited.compiles.toFixed(2)] : ['', '']),
  remarks.join('; '),
];

function searchTargets(searched: readonly Searched[]): Target[] {
  const few = searched.filter(({ compared }) => compared < FEW_CASES).length;
  const mostFew = Math.floor(TARGETS.shareWithFew * searched.length);
  const ratio = median(searched.map((each) => each.ratio));
  return [
    [`folders that compare under ${FEW_CASES} cases`, `${few} of ${searched.length}`, `≤ ${mostFew}`, few <= mostFew],
    ['median against the shell loop', `${ratio.toFixed(0)}×`, `≥ ${TARGETS.ratio}×`, ratio >= TARGETS.ratio],
  ];
}

function waitTargets(waited: readonly Waited[]): Target[] {
  const beyond = median(waited.map((each) => each.beyond));
  const most = median(waited.map(({ compiles }) => compiles)) + TARGETS.secondsBeyondCompiles;
  const title = `median time beyond the search, from the samples of ${waited.length} folders`;
  return [[title, `${beyond.toFixed(2)} s`, `≤ ${most.toFixed(2)} s`, beyond <= most]];
}

/**
 * `words` begin with the folder of the problems, and may name one of: search, samples. `--count=60` folders are drawn by
 * `--seed=1` from those whose number leaves `--remainder=0` by `--modulus=2`, or `--only=1000,1004` names them. The
 * first `--sampled=30` are checked from their samples too. Each folder is kept on one core, and the cores work side by side.
 */
export async function benchFolders(words: string[]): Promise<boolean> {
  const [root, part] = words.filter((word) => !word.startsWith('--'));
  if (!root) throw new Error('Give the folder that holds the problems, such as testcase/boj.');
  const folders = chooseFolders(root, words);
  const sampled = part === 'search' ? [] : folders.slice(0, Number(optionOf(words, 'sampled') ?? 30));
  const all = await shareOut(await coresToUse(), part === 'samples' ? sampled : folders, async (folder, core) => {
    const measured = await measure(core, folder, { search: part !== 'samples', samples: sampled.includes(folder) });
    console.error(rowOf(measured).join('\t'));
    return measured;
  });
  await printTable([
    ['folder', 'compared', 'in s', 'loop a second', 'ratio', 'beyond the search', 'two compiles', ''],
    ...all.map(rowOf),
  ]);
  const [searched, waited] = [present(all.map((each) => each.searched)), present(all.map((each) => each.waited))];
  return printTargets([
    ...(searched.length > 0 ? searchTargets(searched) : []),
    ...(waited.length > 0 ? waitTargets(waited) : []),
  ]);
}
