// A way to hold a program to itself, on a case that no one has an answer to.

import { endsWell } from '../../exec/program.js';
import { callsOf, outputsOf } from '../../exec/quickest.js';
import type { Runner } from '../../exec/runner.js';
import type { Inputs } from '../../format/inputs.js';
import type { Sample } from '../../model/problem.js';
import type { Outcome, SelfCheckName } from '../../model/verdict.js';

/** A case, and what the program printed on it. */
export interface Printed {
  readonly text: string;
  readonly output: string;
}

export type Difference = Pick<Outcome, 'detail' | 'line' | 'itself'> & { readonly actual?: string };

export interface SelfCheck {
  readonly name: SelfCheckName;
  /** Which runs seem to differ, by the quickest way. */
  suspects(runs: readonly Printed[]): Promise<boolean[]>;
  /** What fresh processes show. `unsound` says that this check cannot be trusted for this program. */
  verify(run: Printed): Promise<Difference | 'unsound' | undefined>;
}

/** The program on trial, and its problem. */
export interface Subject {
  readonly plain: Runner;
  readonly inputs: Inputs;
  readonly samples: readonly Sample[];
  /** Whether the source uses chance or the clock, so that it may choose among right answers. */
  readonly isRandom: boolean;
  /** Whether `actual` would be right if `expected` is. */
  agree(input: string, expected: string, actual: string): Promise<boolean>;
  /** Works something out once for each program. */
  once(key: string, work: () => Promise<boolean>): Promise<boolean>;
}

/** A copy is slower than the program, and gets this many times its limit. */
export const SLOWDOWN = 3;

export const quickOutputs = (runner: Runner, texts: readonly string[]): Promise<(string | undefined)[]> =>
  outputsOf(runner, callsOf(texts), { seconds: SLOWDOWN * runner.program.allowance.seconds });

/** What so many fresh runs all print. Undefined if one does not end well. */
export async function steadyOutput(
  runner: Runner,
  input: string,
  runs: number,
): Promise<string | undefined | { isUnsteady: true }> {
  const outputs = new Set<string>();
  for (let run = 0; run < runs; run++) {
    const ending = await runner.fresh({ input, cpuSeconds: SLOWDOWN * runner.program.allowance.seconds });
    if (!endsWell(ending)) return undefined;
    if (outputs.add(ending.stdout).size > 1) return { isUnsteady: true };
  }
  return [...outputs][0];
}

/** Which runs a copy ends well on, with another answer. */
export async function differing(copy: Runner, runs: readonly Printed[], { agree }: Subject): Promise<boolean[]> {
  const outputs = await quickOutputs(
    copy,
    runs.map(({ text }) => text),
  );
  const differs: boolean[] = [];
  for (const [at, { text, output }] of runs.entries()) {
    const other = outputs[at];
    differs.push(other !== undefined && !(await agree(text, other, output)));
  }
  return differs;
}
