// Programs that fill a table before they read, searched warm and with --runner fresh.

import { grouped } from '../base/text.js';
import { check, optionOf, printTargets, programPath, type Target } from './tools.js';

const PROGRAMS: readonly (readonly [title: string, file: string, target: number])[] = [
  ['C, a sieve to 10^6 in globals', 'globals.c', 50],
  ['C++, a sieve to 10^7 in vectors of main', 'vector.cpp', 50],
  ['C++, a sieve to 3·10^6 in a constructor', 'constructor.cpp', 50],
  ['C++, no table, but a few pages of 200 MB', 'huge.cpp', 10],
  ['Rust, a sieve to 5·10^6 in vectors of main', 'vector.rs', 50],
  ['Python, a sieve to 10^6 in lists', 'lists.py', 50],
  ['Java, a sieve to 5·10^6 in a static initializer', 'Main.java', 5],
];

const pathOf = (file: string): string => programPath(`tables/${file}`);

/** `--only=TEXT` narrows the programs, and `--time=10s` is the length of each search. */
export async function benchTables(words: string[]): Promise<boolean> {
  const problem = ['--gen', pathOf('generator.cpp'), '--oracle', pathOf('brute.cpp')];
  const search = ['--jobs', '1', '--time', optionOf(words, 'time') ?? '10s'];
  const targets: Target[] = [];
  for (const [title, file, target] of PROGRAMS) {
    if (!title.includes(optionOf(words, 'only') ?? '')) continue;
    const rateWith = async (runner: string): Promise<number> => {
      const { verdict, cases, seconds } = await check(pathOf(file), ...problem, ...search, '--runner', runner);
      if (verdict !== 'OK') throw new Error(`${file} got ${verdict}`);
      return cases / seconds;
    };
    const [fresh, warm] = [await rateWith('fresh'), await rateWith('auto')];
    const measured = `${(warm / fresh).toFixed(0)}× (${grouped(warm)} and ${grouped(fresh)} a second)`;
    targets.push([title, measured, `≥ ${target}×`, warm / fresh >= target]);
  }
  return printTargets(targets);
}
