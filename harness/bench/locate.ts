// How well `--locate` does in Python and Java, on the mistakes of the usual problems that small inputs show.

import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { diffLines } from 'diff';
import { groupBy } from '../base/collections.js';
import type { Result } from '../model/result.js';
import { jsonOf, median, printTargets, scratch, start, type Target } from './tools.js';
import { PROBLEMS } from './usual/mistakes/all.js';
import { IN_JAVA } from './usual/mistakes/java.js';
import { PROJECT, type Program, programsOf } from './usual/programs.js';

interface Located {
  readonly extension: string;
  /** The place of a faulty line in the ranking, or -1. */
  readonly rank: number;
  readonly edit: 'none' | 'right' | 'wrong';
  readonly seconds: number;
}

/** Where lines are missing, those on both sides of the gap count. */
function faultyLines(wrong: string, right: string): number[] {
  const parts = diffLines(wrong, right);
  let line = 1;
  return parts.flatMap(({ added, removed, count }, at) => {
    if (added) return parts[at - 1]?.removed ? [] : [line - 1, line];
    line += count;
    return removed ? Array.from({ length: count }, (_, back) => line - 1 - back) : [];
  });
}

async function measure(right: Program, { problem, name, extension, source }: Program): Promise<Located> {
  const project = scratch();
  cpSync(PROJECT, project, { recursive: true });
  mkdirSync(path.join(project, 'solvers', problem), { recursive: true });
  writeFileSync(path.join(project, 'solvers', problem, `reference${extension}`), right.source);
  writeFileSync(path.join(project, `Main${extension}`), source);
  const check = (...words: string[]): Promise<Result> =>
    jsonOf(start(['check', problem, `Main${extension}`, ...words], project));
  await check('--seed', '1');
  const began = performance.now();
  const { counterexample } = await check('--seed', '1', '--locate');
  const seconds = (performance.now() - began) / 1000;
  const faulty = faultyLines(source, right.source);
  const rank = counterexample?.lines?.findIndex((line) => faulty.includes(line)) ?? -1;
  let edit: Located['edit'] = 'none';
  if (counterexample?.edit && counterexample.patch) {
    execFileSync('git', ['apply', counterexample.patch], { cwd: project });
    edit = (await check('--seed', '2')).verdict === 'OK' ? 'right' : 'wrong';
  }
  const shown = counterexample?.edit?.after.trim() ?? '';
  console.log(`${name}${extension}  rank ${rank + 1 || '-'}  ${seconds.toFixed(1)} s  edit: ${edit}  ${shown}`);
  return { extension, rank, edit, seconds };
}

function targetsOf(language: string, all: readonly Located[]): Target[] {
  const share = (what: string, of: readonly Located[], least: number, holds: (one: Located) => boolean): Target => {
    const count = of.filter(holds).length;
    return [`${language} ${what}`, `${count} of ${of.length}`, `≥ ${least}%`, 100 * count >= least * of.length];
  };
  const shown = all.filter(({ edit }) => edit !== 'none');
  const seconds = median(all.map((one) => one.seconds));
  return [
    share('the line is first', all, 35, ({ rank }) => rank === 0),
    share('the line is among five', all, 60, ({ rank }) => rank >= 0),
    share('a right edit is shown', all, 30, ({ edit }) => edit === 'right'),
    share('shown edits that are right', shown, 85, ({ edit }) => edit === 'right'),
    [`${language} median time`, `${seconds.toFixed(1)} s`, '< 15 s', seconds < 15],
  ];
}

/** `words` may be parts of names to keep. */
export async function benchLocate(words: string[]): Promise<boolean> {
  const sets = [...PROBLEMS.map((each) => programsOf(each)), ...IN_JAVA.map((each) => programsOf(each, 'java'))];
  const all: Located[] = [];
  for (const [right, ...wrong] of sets.filter(([{ extension }]) => extension !== '.cpp'))
    for (const program of wrong)
      if (program.kind === 'small' && (words.length === 0 || words.some((word) => program.name.includes(word))))
        all.push(await measure(right, program));
  return printTargets([...groupBy(all, ({ extension }) => extension)].flatMap((group) => targetsOf(...group)));
}
