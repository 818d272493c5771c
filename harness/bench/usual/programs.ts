// The right solutions of the usual problems, and copies of them with one mistake each.

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { packagePath } from '../../bundle.js';
import type { Mistake, UsualProblem } from './mistakes/types.js';

export const PROJECT = packagePath('harness/bench/usual');

export interface Program {
  readonly problem: string;
  readonly set: string;
  /** `problem/mistake`, or `problem/right`. */
  readonly name: string;
  readonly kind: 'right' | 'small' | 'large';
  readonly extension: string;
  readonly source: string;
}

function plant(right: Program, { name, large, replacements }: Mistake): Program {
  let { source } = right;
  for (const [from, to] of replacements) {
    const matches = source.split(from).length - 1;
    if (matches !== 1) throw new Error(`${right.problem}/${name}: ${from} is in the program ${matches} times`);
    source = source.replace(from, () => to);
  }
  return { ...right, name: `${right.problem}/${name}`, kind: large ? 'large' : 'small', source };
}

/** The right one comes first. */
export function programsOf({ name, set, mistakes }: UsualProblem, solutions = 'right'): Program[] {
  const folder = path.join(PROJECT, solutions);
  const file = readdirSync(folder).find((each) => path.parse(each).name === name);
  if (!file) throw new Error(`${name} has no solution in ${folder}`);
  const source = readFileSync(path.join(folder, file), 'utf8');
  const extension = path.extname(file);
  const right: Program = { problem: name, set, name: `${name}/right`, kind: 'right', extension, source };
  return [right, ...mistakes.map((mistake) => plant(right, mistake))];
}
