// A search on the warm runners against the same search in fresh processes. It needs no shell, so it runs on Windows too.

import { grouped } from '../base/text.js';
import { packagePath } from '../bundle.js';
import { check, optionOf, printTargets, programPath, rateOf, type Target } from './tools.js';

const PROBLEM = 'zigzag-rabbit';
const LEAST_RATIO = 50;

const SOLUTIONS: Record<string, string> = {
  cpp: programPath(`${PROBLEM}.cpp`),
  python: packagePath('solvers', PROBLEM, 'right.py'),
  javascript: programPath(`${PROBLEM}.cjs`),
  java: programPath('Main.java'),
};

/** `words` may name some of the languages, and `--time=10s` is the length of each search. */
export async function benchWarm(words: string[]): Promise<boolean> {
  const named = words.filter((word) => !word.startsWith('--'));
  const unknown = named.find((language) => !SOLUTIONS[language]);
  if (unknown) throw new Error(`there is no language named ${unknown}`);
  const targets: Target[] = [];
  for (const language of named.length > 0 ? named : Object.keys(SOLUTIONS)) {
    const search = [PROBLEM, SOLUTIONS[language], '--jobs', '1', '--time', optionOf(words, 'time') ?? '10s'];
    const fresh = await check(...search, '--runner', 'fresh');
    const warm = await check(...search);
    const ratio = rateOf(warm) / rateOf(fresh);
    targets.push([
      `${language}, ${warm.runner} against fresh`,
      `${ratio.toFixed(0)}× (${grouped(rateOf(warm))} and ${rateOf(fresh).toFixed(1)} a second)`,
      `≥ ${LEAST_RATIO}×`,
      ratio >= LEAST_RATIO && warm.verdict === 'OK' && fresh.verdict === 'OK',
    ]);
  }
  return printTargets(targets);
}
