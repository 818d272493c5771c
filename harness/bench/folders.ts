// Problem folders of testcase.ac: how many cases a short check compares, and how long a check from samples waits.

import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { present } from '../base/collections.js';
import { messageOf, UserError } from '../base/errors.js';
import { grouped } from '../base/text.js';
import { languageOf } from '../build/languages/index.js';
import { shell } from '../build/tools.js';
import { digest } from '../bundle.js';
import type { Result } from '../model/result.js';
import { type Layout, readLayout, testlibFor } from '../problem/layout.js';
import { commandOf } from './loop.js';
import type { Target } from './tools.js';
import { check, median, optionOf, printTable, printTargets, programPath, scratch, secondsOf } from './tools.js';

const SEARCH = { folder: '3s', samples: '1s' };
const LOOP_SECONDS = 0.5;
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

/** The loop runs the generators in turn. Each gets the same number of cases, as it does in a check. */
async function loopRateOf({ generators, validator }: Folder, solution: string): Promise<number> {
  const built = (file: string): Promise<string> => commandOf(file, testlibFor(file, []));
  const programs = { BRUTE: solution, SOLUTION: solution, VALIDATOR: validator ? await built(validator) : '' };
  let secondsForRound = 0;
  for (const generator of generators) {
    const $ = shell({ cwd: scratch(), env: { ...process.env, ...programs, GENERATOR: await built(generator) } });
    const secondsEach = async (cases: number): Promise<number> =>
      (await secondsOf(async () => {
        const { ok } = await $`ulimit -s unlimited; sh ${programPath('loop/loop.sh')} ${cases}`;
        if (!ok) throw new Error(`the loop fails with ${path.basename(generator)}`);
      })) / cases;
    const first = await secondsEach(2);
    const cases = Math.floor(LOOP_SECONDS / generators.length / first);
    secondsForRound += cases > 2 ? await secondsEach(cases) : first;
  }
  return generators.length / secondsForRound;
}

function requireOk(result: Result): Result {
  if (result.verdict !== 'OK') throw new Error(`a right program got ${result.verdict}`);
  return result;
}

async function search(folder: Folder, solution: string): Promise<Searched> {
  const { tried, seconds } = requireOk(
    await check(folder.folder, folder.solution, '--time', SEARCH.folder, '--jobs', '1', '--seed', '1'),
  );
  const compared = Math.max(0, tried.passed - tried.knownCases);
  const loopRate = await loopRateOf(folder, solution);
  return { compared, seconds, loopRate, ratio: compared / seconds / loopRate };
}

/** Both files are new to the cache, which holds only what all programs share. */
async function waitFromSamples({ solution, samples }: Folder, compileSeconds: number): Promise<Waited> {
  const place = scratch();
  const [file, oracle] = ['a.cpp', 'b.cpp'].map((name) => path.join(place, name));
  for (const each of [file, oracle])
    writeFileSync(each, `${readFileSync(solution, 'latin1')}\n// ${randomUUID()}\n`, 'latin1');
  for (const [at, { input, output }] of samples.filter((each) => each.output !== undefined).entries()) {
    writeFileSync(path.join(place, `${at + 1}.in`), input);
    writeFileSync(path.join(place, `${at + 1}.out`), output ?? '');
  }
  let searched = 0;
  const whole = await secondsOf(async () => {
    const words = ['--oracle', oracle, '--samples', place, '--time', SEARCH.samples, '--jobs', '1', '--seed', '1'];
    const { seconds, verdict } = await check(file, ...words);
    // What a search takes past its time is a wait too.
    searched = verdict === 'OK' ? Math.min(seconds, Number.parseFloat(SEARCH.samples)) : seconds;
  });
  return { beyond: whole - searched, compiles: 2 * compileSeconds };
}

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
 * `--seed=1` from those whose number leaves `--remainder=0` by `--modulus=2`. `--only=1000,1004` names them instead.
 */
export async function benchFolders(words: string[]): Promise<boolean> {
  const [root, part] = words.filter((word) => !word.startsWith('--'));
  if (!root) throw new Error('Give the folder that holds the problems, such as testcase/boj.');
  const [searched, waited]: [Searched[], Waited[]] = [[], []];
  const rows = [['folder', 'compared', 'in s', 'loop a second', 'ratio', 'beyond the search', 'two compiles', '']];
  for (const folder of chooseFolders(root, words)) {
    const remarks: string[] = [];
    const noted = <T>(work: Promise<T>): Promise<T | undefined> =>
      work.catch((error) => void remarks.push(messageOf(error).split('\n')[0].slice(0, 80)));
    let solution: string | undefined;
    const compileSeconds = await secondsOf(async () => {
      solution = await noted(commandOf(folder.solution));
    });
    const ours = solution && part !== 'samples' ? await noted(search(folder, solution)) : undefined;
    const wait = solution && part !== 'search' ? await noted(waitFromSamples(folder, compileSeconds)) : undefined;
    searched.push(...present([ours]));
    waited.push(...present([wait]));
    rows.push([
      path.basename(folder.folder),
      ...(ours
        ? [grouped(ours.compared), ours.seconds.toFixed(1), ours.loopRate.toFixed(1), `${ours.ratio.toFixed(1)}×`]
        : ['', '', '', '']),
      ...(wait ? [wait.beyond.toFixed(2), wait.compiles.toFixed(2)] : ['', '']),
      remarks.join('; '),
    ]);
    console.error(rows.at(-1)?.join('\t'));
  }
  await printTable(rows);
  return printTargets([
    ...(searched.length > 0 ? searchTargets(searched) : []),
    ...(waited.length > 0 ? waitTargets(waited) : []),
  ]);
}
