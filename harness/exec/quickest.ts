// The one way to run many calls by the quickest means: warm where the program can be, and otherwise fresh.

import { type Call, type Ending, endsWell } from './program.js';
import type { Runner } from './runner.js';
import type { WarmFault, WarmResult } from './warm.js';

/** It has an `ending` if it came from a fresh process. */
export type QuickRun = WarmResult & { readonly ending?: Ending };

export interface Patience {
  readonly seconds: number;
  /** What a fresh process gets instead, since it also pays for starting its runtime. */
  readonly freshSeconds?: number;
  /** Whether this warm crash is put to a fresh process. If that ends well, the warm runner is given up. */
  retries?(fault: WarmFault): boolean;
}

export async function runFresh(runner: Runner, call: Call, cpuSeconds: number): Promise<QuickRun> {
  const ending = await runner.fresh({ ...call, cpuSeconds });
  const { stop, stdout, seconds } = ending;
  if (stop === 'time' || stop === 'asleep') return { kind: 'stuck', ending };
  return endsWell(ending) ? { kind: 'output', stdout, seconds, ending } : { kind: 'fault', ending };
}

/** Runs the first calls: at least one. */
export async function runSome(runner: Runner, calls: readonly Call[], patience: Patience): Promise<QuickRun[]> {
  const { seconds, freshSeconds = seconds, retries } = patience;
  const runs: QuickRun[] = await runner.warmCalls(calls, seconds);
  if (runs.length === 0) return [await runFresh(runner, calls[0], freshSeconds)];
  for (const [at, run] of runs.entries()) {
    if (run.kind !== 'fault' || !retries?.(run)) continue;
    runs[at] = await runFresh(runner, calls[at], freshSeconds);
    if (runs[at].kind !== 'output') return runs.slice(0, at + 1);
    runner.stepDown();
  }
  return runs;
}

/** What the program prints for each call, or undefined where it does not end well. It ends early if `stopped`. */
export async function outputsOf(
  runner: Runner,
  calls: readonly Call[],
  patience: Patience,
  stopped = (): boolean => false,
): Promise<(string | undefined)[]> {
  const outputs: (string | undefined)[] = [];
  while (outputs.length < calls.length && !stopped())
    for (const run of await runSome(runner, calls.slice(outputs.length), patience))
      outputs.push(run.kind === 'output' ? run.stdout : undefined);
  return outputs;
}

export const callsOf = (inputs: readonly string[]): Call[] => inputs.map((input) => ({ input }));
