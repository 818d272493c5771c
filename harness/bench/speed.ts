import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { present } from '../base/collections.js';
import { grouped } from '../base/text.js';
import type { BatchTimes } from '../base/time-log.js';
import { packagePath } from '../bundle.js';
import type { Result } from '../model/result.js';
import { dialogueTargets } from './dialogues.js';
import { buildLoop, commandOf, loopRate, runLoop, type StressTest } from './loop.js';
import {
  check,
  jsonOf,
  median,
  megabytesOf,
  optionOf,
  printTable,
  printTargets,
  programPath,
  rateOf,
  scratch,
  secondsOf,
  start,
  type Target,
  timedCheck,
} from './tools.js';

const PROBLEM = 'zigzag-rabbit';
const CPP = programPath(`${PROBLEM}.cpp`);
const MEMORY_CASES = 200_000;

const ZIGZAG = {
  generator: programPath('loop/zigzag-rabbit.cpp'),
  brute: programPath('loop/brute.cpp'),
  solution: CPP,
};
const PYTHON_GENERATOR = programPath('loop/zigzag-rabbit.py');

/** One way of use. With no `problem` it is a classic stress test. */
interface Way {
  readonly title: string;
  readonly test: StressTest;
  readonly problem?: string;
  readonly target: number;
}

/** A copy of the C++ solution with one change. It is a new source each time, so that no build of it is cached. */
function changedSolution(from: string | RegExp, to: string): string {
  const file = path.join(scratch(), 'changed.cpp');
  const source = readFileSync(CPP, 'utf8').replace(/(#include .*\n)+/, '#include <bits/stdc++.h>\n');
  if (source.search(from) < 0) throw new Error(`${CPP} has no ${from}`);
  writeFileSync(file, `${source.replace(from, to)}// ${randomUUID()}\n`);
  return file;
}

const wrongSolution = (): string => changedSolution('d < n', 'd <= n + 1');

function waysOfUse(testlib: string | undefined): Way[] {
  const zigzag = (title: string, solution: string): Way => ({
    title: `${PROBLEM}, ${title}`,
    problem: PROBLEM,
    test: { ...ZIGZAG, solution },
    target: 200,
  });
  // On cases this small a brute force is no slower, so the loop runs the solution twice.
  const builtIn = (problem: string): Way => {
    const solution = programPath(`${problem}.cpp`);
    return {
      title: `${problem}, C++`,
      problem,
      test: { generator: programPath(`loop/${problem}.cpp`), brute: solution, solution },
      target: 100,
    };
  };
  // The space makes every output differ from the answer, so that the checker sees them all.
  const checkedBy = (folder: string): StressTest => ({
    ...ZIGZAG,
    solution: changedSolution(/\\n/, ' \\n'),
    validator: programPath(`${folder}/validator.cpp`),
    checker: programPath(`${folder}/checker.cpp`),
  });
  const withTestlib = { ...checkedBy('testlib'), generator: programPath('testlib/generator.cpp'), include: testlib };
  return [
    zigzag('C++', CPP),
    zigzag('Python', packagePath('solvers', PROBLEM, 'right.py')),
    zigzag('Java', programPath('Main.java')),
    zigzag('JavaScript', programPath(`${PROBLEM}.cjs`)),
    zigzag('Rust', programPath(`${PROBLEM}.rs`)),
    builtIn('rabbit-race'),
    builtIn('fishing-king'),
    { title: 'classic, Python generator', test: { ...ZIGZAG, generator: PYTHON_GENERATOR }, target: 50 },
    { title: 'classic, C++ generator', test: ZIGZAG, target: 30 },
    { title: 'classic, C++ generator, validator and checker', test: checkedBy('loop'), target: 30 },
    ...(testlib ? [{ title: 'classic, all three with testlib', test: withTestlib, target: 30 }] : []),
  ];
}

function classicWords({ generator, brute, solution, validator, checker, include }: StressTest): string[] {
  const flags = Object.entries({ gen: generator, oracle: brute, validator, checker, include });
  return [solution, ...flags.flatMap(([flag, value]) => (value ? [`--${flag}`, value] : []))];
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;

const PARTS = ['own', 'making', 'checks'] as const;
const PARTS_HEADER = [
  '',
  'distinct a second',
  'the candidate',
  'drawing and answering',
  'sanitizers and repeats',
  'hand-over and the rest',
];

/** Where the search's time went. The candidate's own share is the part that no tuning of ours can save. */
function partsOf({ seconds, tried }: Result, times: readonly BatchTimes[]): string[] {
  const shares = PARTS.map((part) => times.reduce((sum, batch) => sum + batch[part], 0) / seconds);
  const rest = shares.reduce((left, share) => left - share, 1);
  return [grouped(tried.distinctCases / seconds), ...[...shares, rest].map(percent)];
}

async function againstLoop(ways: readonly Way[]): Promise<Target[]> {
  const targets: Target[] = [];
  const parts = [PARTS_HEADER];
  for (const { title, test, problem, target } of ways) {
    const loop = await loopRate(test);
    const words = problem ? [problem, test.solution] : classicWords(test);
    const { result, times } = await timedCheck(...words, '--jobs', '1');
    parts.push([title, ...partsOf(result, times)]);
    const [ratio, share] = [rateOf(result) / loop, result.tried.checkShare];
    const measured = `${ratio.toFixed(0)}× (${grouped(rateOf(result))} and ${grouped(loop)} a second), ${percent(share)} in checks`;
    targets.push([
      title,
      measured,
      `≥ ${target}×, a third in checks`,
      ratio >= target && share >= 1 / 3 && result.verdict === 'OK',
    ]);
  }
  await printTable(parts);
  return targets;
}

/** The median of five tries, after one that fills the cache. */
async function medianRatio(ratioOf: (wrong: string) => Promise<number>): Promise<number> {
  const ratios: number[] = [];
  for (let tries = 0; tries < 6; tries++) ratios.push(await ratioOf(wrongSolution()));
  return median(ratios.slice(1));
}

const commandToSmallest = (): Promise<number> =>
  medianRatio(async (file) => {
    const plain = await secondsOf(() => commandOf(file));
    const ours = await secondsOf(async () => {
      if ((await check(PROBLEM, file)).counterexample?.shrinking !== 'finished')
        throw new Error('the wrong file was not caught');
    });
    return ours / plain;
  });

async function secondsUntilShown(words: readonly string[]): Promise<number> {
  const began = performance.now();
  const child = spawn(process.execPath, [packagePath('harness/banrye.js'), 'check', ...words], { cwd: scratch() });
  let shown: number | undefined;
  for await (const printed of child.stdout) if (/expected/.test(printed)) shown ??= (performance.now() - began) / 1000;
  if (shown === undefined) throw new Error('the wrong file was not caught');
  return shown;
}

async function commandToFirst(): Promise<number> {
  const test = { ...ZIGZAG, generator: PYTHON_GENERATOR };
  const commands = await buildLoop(test);
  return medianRatio(async (solution) => {
    const loop = await secondsOf(async () => runLoop({ ...commands, SOLUTION: await commandOf(solution) }, 1e6));
    return (await secondsUntilShown(classicWords({ ...test, solution }))) / loop;
  });
}

/** From the command to its end, for a hang and for a quadratic loop. */
async function secondsForTle(): Promise<number[]> {
  const slowdowns = [
    'for (volatile int i = 0; n > 5; i = 0) {}',
    'for (volatile long long i = 0; i < 1LL * n * n; i = i + 1) {}',
  ];
  const seconds: number[] = [];
  for (const slowdown of slowdowns)
    seconds.push(
      await secondsOf(async () => {
        const { verdict } = await check(PROBLEM, changedSolution(/(?=printf|std::cout)/, slowdown));
        if (verdict !== 'TLE') throw new Error(`a slow program got ${verdict}`);
      }),
    );
  return seconds;
}

/** By how many cases a search passes its time, when the generator and the oracle are both slow. */
async function overrunInCases(): Promise<number> {
  const [pause, limit] = [0.3, 3];
  const sleeping = (source: string): string => {
    const file = path.join(scratch(), 'slow.py');
    writeFileSync(file, `import time\ntime.sleep(${pause})\n${readFileSync(source, 'utf8')}`);
    return file;
  };
  const test = {
    ...ZIGZAG,
    generator: sleeping(PYTHON_GENERATOR),
    brute: sleeping(packagePath('solvers', PROBLEM, 'right.py')),
  };
  return ((await check(...classicWords(test), '--time', `${limit}s`)).seconds - limit) * (await loopRate(test));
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

const SECTIONS = ['loop', 'dialogues', 'jobs', 'latency', 'tle', 'overrun', 'memory'];

/**
 * `words` may name some of the sections. Any other word, or `--only=TEXT`, is a part of the titles of the loop's rows
 * to keep. `--testlib=DIR` adds a row, and `--time=10s` is the length of each search of `dialogues`.
 */
export async function benchSpeed(words: string[]): Promise<boolean> {
  const plain = words.filter((word) => !word.startsWith('--'));
  const rows = plain.filter((word) => !SECTIONS.includes(word));
  const wants = (section: string): boolean =>
    plain.length === 0 || plain.includes(section) || (section === 'loop' && rows.length > 0);
  const targets: Target[] = [];
  const testlib = optionOf(words, 'testlib');
  const names = present([...rows, optionOf(words, 'only')]);
  const all = waysOfUse(testlib && path.resolve(testlib));
  const unknown = names.find((name) => !all.some(({ title }) => title.includes(name)));
  if (unknown) throw new Error(`there is no section or row named ${unknown}`);
  const ways = all.filter(({ title }) => names.length === 0 || names.some((name) => title.includes(name)));
  if (wants('loop')) targets.push(...(await againstLoop(ways)));
  if (wants('dialogues')) targets.push(...(await dialogueTargets(optionOf(words, 'time'))));
  if (wants('jobs')) {
    const [one, two] = [await check(PROBLEM, CPP, '--jobs', '1'), await check(PROBLEM, CPP, '--jobs', '2')].map(rateOf);
    targets.push(['--jobs 2 against --jobs 1', `${(two / one).toFixed(2)}×`, '≥ 1.6×', two / one >= 1.6]);
  }
  if (wants('latency')) {
    const [smallest, first] = [await commandToSmallest(), await commandToFirst()];
    targets.push([
      'command to smallest counterexample, against g++ -O2',
      `${smallest.toFixed(2)}×`,
      '≤ 1.5×',
      smallest <= 1.5,
    ]);
    targets.push([
      'classic, command to first one, against g++ and the loop',
      `${first.toFixed(2)}×`,
      '≤ 1×',
      first <= 1,
    ]);
  }
  if (wants('tle')) {
    const seconds = await secondsForTle();
    targets.push([
      'a whole check of a hang, and of a slow loop, in time limits',
      seconds.map((each) => each.toFixed(1)).join(', '),
      '< 20',
      Math.max(...seconds) < 20,
    ]);
  }
  if (wants('overrun')) {
    const cases = await overrunInCases();
    targets.push(['overrun of --time, in cases', cases.toFixed(2), '≤ 1', cases <= 1]);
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
