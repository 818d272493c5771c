// Problems of the usual kinds, set up as a contestant would: true bounds, a brute force, and no hints.

import { cpSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { groupBy, shareOut } from '../base/collections.js';
import { messageOf } from '../base/errors.js';
import type { Result } from '../model/result.js';
import { jsonOf, optionOf, printTargets, scratch, start } from './tools.js';
import { PROBLEMS } from './usual/mistakes/all.js';
import { PROJECT, type Program, programsOf } from './usual/programs.js';

const OPTION = /^--(set=.+|seed=.+|right-only|wrong-only|large-only)$/;

interface CheckedProgram extends Program {
  /** Absent if the check ended with an error. */
  readonly result?: Result;
}

async function measure(program: Program, project: string, seed: string, nameWidth: number): Promise<CheckedProgram> {
  const file = path.join(scratch(), `Main${program.extension}`);
  writeFileSync(file, program.source);
  const options = ['--jobs', '1', '--shrink-time', '0.1s', '--seed', seed, '--reports', scratch()];
  const label = `${program.name.padEnd(nameWidth)}  ${program.kind}`;
  try {
    const result = await jsonOf<Result>(start(['check', program.problem, file, ...options], project));
    const { verdict, seconds, cases, evidence = '-', warnings, compileError } = result;
    if (compileError) throw new Error(`it does not compile: ${compileError}`);
    const figures = `${seconds.toFixed(2).padStart(6)} s ${String(cases).padStart(7)} cases`;
    const codes = [...new Set(warnings.map(({ code }) => code))].join(' ');
    console.log(`${label}  ${verdict.padEnd(3)} ${figures}  ${evidence.padEnd(7)}  ${codes}`.trimEnd());
    return { ...program, result };
  } catch (error) {
    console.log(`${label}  error: ${messageOf(error).split('\n')[0]}`);
    return program;
  }
}

const isAccused = ({ result }: CheckedProgram): boolean => result !== undefined && result.verdict !== 'OK';
const isFound = (outcome: CheckedProgram): boolean =>
  isAccused(outcome) || (outcome.result?.warnings.some(({ code }) => code === 'sanitizer') ?? false);
const claimsTooMuch = ({ result }: CheckedProgram): boolean =>
  result?.evidence === 'full' && (result.tried.unanswered ?? 0) > 0;

function printNames(title: string, outcomes: readonly CheckedProgram[]): void {
  if (outcomes.length > 0) console.log(`${title}: ${outcomes.map(({ name }) => name).join(', ')}\n`);
}

function summarize(set: string, outcomes: readonly CheckedProgram[]): Promise<boolean> {
  const right = outcomes.filter(({ kind }) => kind === 'right');
  const wrong = outcomes.filter(({ kind }) => kind !== 'right');
  const large = wrong.filter(({ kind }) => kind === 'large');
  const failed = large.filter(isAccused);
  const found = wrong.filter(isFound);
  const missed = wrong.filter((each) => !isFound(each));
  const accused = right.filter(isAccused);
  const errors = outcomes.filter(({ result }) => !result);
  const unchecked = right.filter(({ result }) => !result).length;
  console.log(`\n### ${set}\n`);
  printNames('Not found', missed);
  printNames('Accused', accused);
  printNames('Ended with an error', errors);
  printNames('Full evidence, though some cases had no answer', right.filter(claimsTooMuch));
  console.log(`Found only by a sanitizer's warning: ${found.filter((each) => !isAccused(each)).length}.\n`);
  return printTargets([
    ['mistakes found', `${found.length} of ${wrong.length}`, '≥ 95%', found.length >= 0.95 * wrong.length],
    [
      'large mistakes with a failing verdict',
      `${failed.length} of ${large.length}`,
      '≥ 95%',
      failed.length >= 0.95 * large.length,
    ],
    ['right programs accused', `${accused.length} of ${right.length}`, 'none', accused.length === 0],
    ['right programs left unchecked by an error', `${unchecked}`, 'none', unchecked === 0],
  ]);
}

/** `words` may be parts of names to keep, `--set=NAME`, `--seed=N` (default 1), and `--right-only`, `--wrong-only` or `--large-only`. */
export async function benchUsual(words: string[]): Promise<boolean> {
  const unknown = words.find((word) => word.startsWith('--') && !OPTION.test(word));
  if (unknown) {
    console.error(
      `There is no option ${unknown}. Use --set=NAME, --seed=N, --right-only, --wrong-only or --large-only.`,
    );
    return false;
  }
  const filters = words.filter((word) => !word.startsWith('--'));
  const isChosen = ({ name, set, kind }: Program): boolean =>
    set === (optionOf(words, 'set') ?? set) &&
    !words.includes(kind === 'right' ? '--wrong-only' : '--right-only') &&
    (kind === 'large' || !words.includes('--large-only')) &&
    (filters.length === 0 || filters.some((filter) => name.includes(filter)));
  const programs = PROBLEMS.flatMap((problem) => programsOf(problem)).filter(isChosen);
  if (programs.length === 0) {
    console.error(`No program matches ${words.join(' ')}.`);
    return false;
  }
  // Anywhere inside a checkout, banrye takes the checkout as its project.
  const project = scratch();
  cpSync(PROJECT, project, { recursive: true });
  const nameWidth = Math.max(...programs.map(({ name }) => name.length));
  const outcomes = await shareOut(Array.from({ length: availableParallelism() }), programs, (program) =>
    measure(program, project, optionOf(words, 'seed') ?? '1', nameWidth),
  );
  let met = true;
  for (const [set, ofSet] of groupBy(outcomes, (each) => each.set)) met = (await summarize(set, ofSet)) && met;
  return met;
}
