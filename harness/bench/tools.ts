import { type ChildProcess, execFileSync, type SpawnOptions, spawn } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { remove } from '../base/files.js';
import { type BatchTimes, TIME_LOG, timesIn } from '../base/time-log.js';
import { packagePath } from '../bundle.js';
import type { Result } from '../model/result.js';
import { Terminal } from '../report/terminal.js';

export const programPath = (name: string): string => packagePath('harness/bench/programs', name);

let scratchRoot: string | undefined;

export function scratch(): string {
  if (!scratchRoot) {
    const root = mkdtempSync(path.join(tmpdir(), 'banrye-bench-'));
    process.once('exit', () => remove(root));
    scratchRoot = root;
  }
  return mkdtempSync(path.join(scratchRoot, 'part-'));
}

export const start = (words: readonly string[], cwd: string, options?: SpawnOptions): ChildProcess =>
  spawn(process.execPath, [packagePath('harness/banrye.js'), ...words, '--json'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
    ...options,
  });

export async function jsonOf<T>(child: ChildProcess): Promise<T> {
  let printed = '';
  for await (const chunk of child.stdout?.setEncoding('utf8') ?? []) printed += chunk;
  const value = JSON.parse(printed);
  if (value.error) throw new Error(value.error);
  return value;
}

/** `check` as a user runs it, with no saved findings. */
export const check = (...words: string[]): Promise<Result> => jsonOf(start(['check', ...words], scratch()));

/** The same, with where the time of each batch went. */
export async function timedCheck(...words: string[]): Promise<{ result: Result; times: BatchTimes[] }> {
  const child = start(['check', ...words], scratch(), {
    env: { ...process.env, NODE_DEBUG: TIME_LOG },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [result, printed] = await Promise.all([jsonOf<Result>(child), text(child.stderr as Readable)]);
  return { result, times: timesIn(printed) };
}

export const rateOf = ({ cases, seconds }: Result): number => cases / seconds;

/** The resident memory of one process in MB, or 0 once it has gone. */
export function megabytesOf({ pid }: ChildProcess): number {
  try {
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
  } catch {
    return 0;
  }
}

export async function secondsOf(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export const printTable = async (rows: readonly (readonly string[])[]): Promise<void> =>
  console.log(`${(await new Terminal(false, '').table(rows)).join('\n')}\n`);

export type Target = readonly [what: string, measured: string, target: string, met: boolean];

export async function printTargets(targets: readonly Target[]): Promise<boolean> {
  await printTable([
    ['', 'measured', 'target', ''],
    ...targets.map(([what, measured, target, met]) => [what, measured, target, met ? 'met' : 'MISSED']),
  ]);
  return targets.every(([, , , met]) => met);
}

/** The value of `--name=value` among a benchmark's words. */
export const optionOf = (words: readonly string[], name: string): string | undefined =>
  words.find((word) => word.startsWith(`--${name}=`))?.slice(name.length + 3);
