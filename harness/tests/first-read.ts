// Programs whose prelude prints a stamp that differs in each run of it, so a test can count those runs.
import { expect, onTestFinished } from 'vitest';
import { build } from '../build/build.js';
import { prepareHost } from '../build/host.js';
import { languageOf } from '../build/languages/index.js';
import { Runner } from '../exec/runner.js';

export const { host } = await prepareHost('auto');
export const NUMBERS = Array.from({ length: 40 }, (_, at) => String(7 ** (at % 9) + at));

export async function runnerOf(name, source, { megabytes = 256, ...options } = {}) {
  const order = { host, language: languageOf(name), allowance: { seconds: 10, megabytes }, options };
  const runner = new Runner(host, (await build(source, order)).program);
  onTestFinished(() => runner.close());
  return runner;
}

/** Each case's output, or how it ended. */
export async function warmOutputs(runner, inputs = NUMBERS, patience = 20) {
  const results = [];
  while (results.length < inputs.length) results.push(...(await runner.warm(inputs.slice(results.length), patience)));
  expect(runner.isWarm).toBe(true);
  return results.map(({ kind, stdout }) => stdout ?? kind);
}

/** For a program that prints its stamp and then its input. Returns how often the prelude ran. */
export async function preludeRuns(runner) {
  const printed = (await warmOutputs(runner)).map((output) => output.trim().split(/\s+/));
  expect(printed.map((words) => words.slice(1).join())).toEqual(NUMBERS);
  return new Set(printed.map(([stamp]) => stamp)).size;
}

export const stampedC = (read, before = '') => `#define _GNU_SOURCE
${['fcntl', 'pthread', 'stdio', 'stdlib', 'string', 'time', 'unistd', 'sys/mman', 'sys/stat', 'sys/syscall'].map((name) => `#include <${name}.h>`).join('\n')}
char text[1 << 16];
struct stat file;
int main(void) {
  ${before}
  for (volatile int i = 0; i < 5000000; i++) {}
  printf("%llu ", __builtin_ia32_rdtsc()), fflush(stdout);
  ${read}
  puts(text);
}`;

export const stampedPython = (read, before = '') => `import datetime, io, mmap, os, random, sys, threading
${before}
def fill():
    print(datetime.datetime.now().isoformat(), flush=sum(range(5000000)))
${read}
`;
