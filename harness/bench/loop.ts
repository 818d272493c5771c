// The shell loop that every speed is measured against.

import path from 'node:path';
import { languageOf, toolchainOf } from '../build/languages/index.js';
import { sh } from '../exec/system/posix/tool.js';
import { programPath, scratch, secondsOf } from './tools.js';

const LOOP_SECONDS = 3;

/** The source of each program of a stress test. */
export interface StressTest {
  readonly generator: string;
  readonly brute: string;
  readonly solution: string;
  readonly validator?: string;
  readonly checker?: string;
  readonly include?: string;
}

/** Builds a source. An interpreter is named by its real path, since a version manager's shim would flatter us. */
export async function commandOf(file: string, include = '.'): Promise<string> {
  const folder = scratch();
  const $ = sh({ cwd: folder, nothrow: false });
  const language = languageOf(file);
  const tool = (await toolchainOf(language))?.command[0];
  if (language.id === 'cpp') await $`${tool} -O2 -I${include} ${file} -o main`;
  else if (language.id === 'rust') await $`${tool} -O --edition 2021 ${file} -o main`;
  else if (language.id === 'java') await $`javac -d . ${file}`;
  else return `${tool} ${file}`;
  return language.id === 'java' ? `${tool} -cp ${folder} Main` : path.join(folder, 'main');
}

/** The variables that loop.sh reads. */
export async function buildLoop({ include, ...sources }: StressTest): Promise<Record<string, string>> {
  const commands = Object.entries(sources).map(async ([role, file]) => [
    role.toUpperCase(),
    await commandOf(file, include),
  ]);
  return Object.fromEntries(await Promise.all(commands));
}

/** The exit status: 1 if the solution fails. */
export const runLoop = async (commands: Record<string, string>, cases: number): Promise<number | null> =>
  (await sh({ cwd: scratch(), env: { ...process.env, ...commands } })`sh ${programPath('loop/loop.sh')} ${cases}`)
    .exitCode;

/** Cases a second. */
export async function loopRate(test: StressTest): Promise<number> {
  const commands = await buildLoop(test);
  const secondsFor = (cases: number): Promise<number> =>
    secondsOf(async () => {
      if ((await runLoop(commands, cases)) !== 0) throw new Error(`the loop refuses ${test.solution}`);
    });
  const cases = Math.ceil(LOOP_SECONDS / ((await secondsFor(5)) / 5));
  return cases / (await secondsFor(cases));
}
