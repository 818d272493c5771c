import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { grouped } from '../base/text.js';
import { languageOf, toolchainOf } from '../build/languages/index.js';
import { shell } from '../build/tools.js';
import { packagePath } from '../bundle.js';
import type { Result } from '../model/result.js';
import {
  check,
  jsonOf,
  median,
  megabytesOf,
  printTable,
  printTargets,
  programPath,
  scratch,
  secondsOf,
  start,
  type Target,
} from './tools.js';

const PROBLEM = 'zigzag-rabbit';
const CPP = programPath(`${PROBLEM}.cpp`);
const LOOP_SECONDS = 5;
const MEMORY_CASES = 200_000;

const SOLUTIONS = [
  { title: 'C++', file: CPP, floor: 50 },
  { title: 'Python', file: packagePath('solvers', PROBLEM, 'right.py'), floor: 50 },
  { title: 'Java', file: programPath('Main.java'), floor: 70 },
  { title: 'JavaScript', file: programPath(`${PROBLEM}.cjs`), floor: 70 },
];

const rateOf = ({ cases, seconds }: Result): number => cases / seconds;

/** Cases a second in a shell loop. It is given the real interpreter, since a version manager's shim would flatter us. */
async function loopRate(file: string): Promise<number> {
  const $ = shell({ cwd: scratch(), nothrow: false });
  const language = languageOf(file);
  const tool = (await toolchainOf(language))?.command[0];
  await Promise.all(['generator', 'brute'].map((name) => $`g++ -O2 ${programPath(`loop/${name}.cpp`)} -o ${name}`));
  if (language.id === 'cpp') await $`g++ -O2 ${file} -o solution`;
  if (language.id === 'java') await $`javac -d . ${file}`;
  const command = { cpp: ['./solution'], java: [tool, 'Main'] }[language.id] ?? [tool, file];
  const loop = (cases: number): Promise<number> =>
    secondsOf(() => $`sh ${programPath('loop/loop.sh')} ${cases} ${command}`);
  const cases = Math.ceil(LOOP_SECONDS / ((await loop(10)) / 10));
  return cases / (await loop(cases));
}

/** Each try is a new source, so that only the header comes from the cache. */
async function commandToCounterexample(): Promise<number> {
  const right = readFileSync(CPP, 'utf8');
  const wrong = right.replace(/(#include .*\n)+/, '#include <bits/stdc++.h>\n').replace('d < n', 'd <= n + 1');
  const ratios: number[] = [];
  for (let tries = 0; tries < 6; tries++) {
    const file = path.join(scratch(), 'wrong.cpp');
    writeFileSync(file, `${wrong}// ${randomUUID()}\n`);
    const plain = await secondsOf(() => shell({ nothrow: false })`g++ -O2 ${file} -o ${file}.out`);
    const ours = await secondsOf(async () => {
      if ((await check(PROBLEM, file)).counterexample?.shrinking !== 'finished')
        throw new Error('the wrong file was not caught');
    });
    if (tries > 0) ratios.push(ours / plain);
  }
  return median(ratios);
}

/** The harness's resident memory, four times a second. */
async function megabytesDuring(cases: number): Promise<number[]> {
  const child = start(['check', PROBLEM, CPP, '--cases', String(cases)], scratch());
  const samples: number[] = [];
  const timer = setInterval(() => samples.push(megabytesOf(child)), 250);
  await jsonOf(child);
  clearInterval(timer);
  return samples;
}

/** `words` may name some of: loop, jobs, latency, memory. */
export async function benchSpeed(words: string[]): Promise<boolean> {
  const wants = (part: string): boolean => words.length === 0 || words.includes(part);
  const targets: Target[] = [];
  const rows = [['', 'shell loop, cases/s', 'check --jobs 1', 'runner', 'time in checks']];
  for (const { title, file, floor } of wants('loop') ? SOLUTIONS : []) {
    const loop = await loopRate(file);
    const result = await check(PROBLEM, file, '--jobs', '1');
    const [ratio, share] = [rateOf(result) / loop, result.tried.checkShare];
    rows.push([title, grouped(loop), grouped(rateOf(result)), result.runner, `${Math.round(100 * share)}%`]);
    targets.push([
      `${title} against the loop`,
      `${ratio.toFixed(0)}×`,
      `≥ ${floor}×, a third in checks`,
      ratio >= floor && share >= 1 / 3 && result.verdict === 'OK',
    ]);
  }
  if (wants('loop')) await printTable(rows);
  if (wants('jobs')) {
    const [one, two] = [await check(PROBLEM, CPP, '--jobs', '1'), await check(PROBLEM, CPP, '--jobs', '2')].map(rateOf);
    targets.push(['--jobs 2 against --jobs 1', `${(two / one).toFixed(2)}×`, '≥ 1.6×', two / one >= 1.6]);
  }
  if (wants('latency')) {
    const ratio = await commandToCounterexample();
    targets.push(['command to counterexample, against g++ -O2', `${ratio.toFixed(2)}×`, '≤ 1.5×', ratio <= 1.5]);
  }
  if (wants('memory')) {
    const runs = [await megabytesDuring(MEMORY_CASES), await megabytesDuring(10 * MEMORY_CASES)];
    const shown = (values: number[]): string => values.map((value) => `${value.toFixed(0)} MB`).join(', ');
    const peaks = runs.map((samples) => Math.max(...samples));
    // The highest of ten times as many samples is higher with no growth at all, so sameness is judged by the median.
    const [few, many] = runs.map(median);
    const when = `at ${grouped(MEMORY_CASES)} cases, and at ten times that`;
    targets.push([`peak memory ${when}`, shown(peaks), '< 400 MB', Math.max(...peaks) < 400]);
    targets.push([`median memory ${when}`, shown([few, many]), 'within 15%', many < 1.15 * few]);
  }
  return printTargets(targets);
}
